"""Frame times, idle load and memory, in a real window. Needs a 2000 × 1200 display, such as Xvfb.

Usage: python benchmarks/frames.py [--turbo-minutes M] [--endless-minutes M] [SCENE ...]

Work is a frame's input, update, drawing and flip, without what turbo adds. A whole frame is from
the start of one to the start of the next, which is 16.7 ms at 60 frames a second.
"""

import argparse
import itertools
import os
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pygame
from common import SIDES, fresh_world, heading, resident_megabytes, row
from endless_players import Planner

from qgame.app import App
from qgame.endless.inputs import Act
from qgame.endless.run import Run
from qgame.learning.scenario import Scenario
from qgame.scenes.endless.start import EndlessStart
from qgame.scenes.menu import Menu
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared.services import Services
from qgame.scripted import scene_paths
from qgame.scripted.player import Player
from qgame.window import Window, open_display

FULL_HD = (1920, 1080)
SECONDS = 3.0
FIGURES = ("Work, median", "Work, 99 %", "Whole, 99 %", "Whole, longest")
Moves = tuple[scene_paths.Move, ...]


@contextmanager
def opened(moves: Moves, size: tuple[int, int], last: str | None = None) -> Iterator[Window]:
    """A window on the scene that `moves` reach. What a click on `last` starts is not waited for."""
    with tempfile.TemporaryDirectory() as folder:
        player = Player(Path(folder), size)
        scene_paths.perform(player, moves)
        window = Window(player.app, size)
        if window.window.size != size:
            sys.exit(
                f"The display has no room for a window of {size[0]} × {size[1]} and its frame."
            )
        pygame.event.clear()  # The last window's loss of focus would pause a run.
        window.step()
        player.patience = 0
        if last:
            player.click(last)
        try:
            yield window
        finally:
            player.close()
            player.services.jobs.wait()
            window.window.destroy()


def measure(
    window: Window, seconds: float = SECONDS, between: Callable[[], None] = lambda: None
) -> list[str]:
    works, starts = [], []

    def note(work: float) -> None:
        works.append(work * 1000)
        starts.append((time.perf_counter() - work) * 1000)

    window.on_frame, end = note, time.perf_counter() + seconds
    while time.perf_counter() < end:
        pygame.event.post(pygame.event.Event(pygame.USEREVENT))  # Keeps a still scene from resting.
        window.step()
        between()
    wholes = np.diff(starts)
    figures = (np.median(works), np.quantile(works, 0.99), np.quantile(wholes, 0.99), wholes.max())
    return [f"{figure:.1f}" for figure in figures]


def sandbox_on(scenario: Scenario, turbo: bool) -> Moves:
    def enter(player: Player) -> None:
        player.app.scene.push(Sandbox(player.services, scenario))

    faster = (lambda player: player.slide("Speed", 1),) * turbo
    return (enter, 0.5, "Look around first", *faster, "Play")


def time_memory(minutes: float) -> None:
    heading(
        f"Memory over {minutes:g} minutes of turbo, in MB", "After 10 s", "Halfway", "At the end"
    )
    with opened(sandbox_on(fresh_world(10), turbo=True), (1280, 720)) as window:
        readings = []
        for seconds in (10, minutes * 30 - 10, minutes * 30):
            end = time.perf_counter() + seconds
            while time.perf_counter() < end:
                window.step()
            readings.append(f"{resident_megabytes():.0f}")
        row(*readings)


def time_rest() -> None:
    heading("A paused game at 1920 × 1080", "", "Share of a core")
    with opened(scene_paths.SCENES["sandbox"], FULL_HD) as window:
        measure(window, 1)
        time.sleep(1)
        began, used = time.perf_counter(), time.process_time()
        while time.perf_counter() < began + 5:
            window.step()
        row("Sandbox", f"{(time.process_time() - used) / (time.perf_counter() - began):.1%}")


def time_first_run() -> None:
    """In a process whose cache of compiled code is empty."""
    with tempfile.TemporaryDirectory() as folder:
        services = Services(Path(folder))
        window = Window(App(services, [Menu(services)]), FULL_HD)
        window.step()
        row("menu, while the first run compiles", *measure(window, 4))


def time_frames(scenes: list[str]) -> None:
    heading("Frames, in ms", "", *FIGURES)
    for name in scenes or scene_paths.SCENES:
        with opened(scene_paths.SCENES[name], FULL_HD) as window:
            row(name, *measure(window))
    if scenes:
        return
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        code = "import frames; frames.time_first_run()"
        subprocess.run([sys.executable, "-c", code], env=environment, cwd=Path(__file__).parent)
    with opened(("Sandbox", "Play"), (1280, 720)) as window:
        row("default world, playing, 1280 × 720", *measure(window, 10))
    for side in SIDES:
        for turbo in (False, True):
            with opened(sandbox_on(fresh_world(side, 0.1), turbo), FULL_HD) as window:
                row(
                    f"{side} × {side} with slip, {'turbo' if turbo else 'playing'}",
                    *measure(window, 5),
                )
        with opened(
            (*sandbox_on(fresh_world(side), False), lambda p: setattr(p, "patience", 0), "Lab"),
            FULL_HD,
            "Map",
        ) as window:
            row(f"{side} × {side}, while the map is computed", *measure(window))


def time_endless(minutes: float) -> None:
    """The planner's inputs, worked out beforehand, are played back in a window."""
    runs = (Planner(Run(seed)).play() for seed in itertools.count(secrets.randbelow(10**9)))
    played = next(run for run in runs if run.seconds > 60 * minutes + 10)
    moves = (lambda player: player.app.scene.push(EndlessStart(player.services, played.seed)), 0.2)
    with opened((*moves, "Start", 0.2), FULL_HD) as window:
        run, readings = window.app.scene.run, []

        def play_back() -> None:
            scene = window.app.scene
            if scene.OVERLAY and not scene.busy:
                if (choice := played.inputs[len(run.inputs)]).act == Act.WAVE:
                    run.do(choice.act, choice.at)
                key = pygame.K_1 + played.inputs[len(run.inputs)].at
                for kind in (pygame.KEYDOWN, pygame.KEYUP):
                    pygame.event.post(pygame.event.Event(kind, key=key, mod=0))
            for tick, act, at in played.inputs[len(run.inputs) :]:
                if tick > run.tick or run.offer:
                    break
                run.do(act, at)
            if run.seconds >= len(readings) * minutes * 15 + 10:
                readings.append(f"{resident_megabytes():.0f}")

        heading(f"Endless for {minutes:g} minutes, in ms", "", *FIGURES, "MB, along the way")
        row("Endless", *measure(window, 60 * minutes, play_back), ", ".join(readings))


def main(scenes: list[str], turbo_minutes: float, endless_minutes: float) -> None:
    open_display()
    if not scenes:
        time_memory(turbo_minutes)  # First, before the other scenes have used any.
        time_rest()
    if not scenes or "endless" in scenes:
        time_endless(endless_minutes)
    time_frames(scenes)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*")
    parser.add_argument("--turbo-minutes", type=float, default=10)
    parser.add_argument("--endless-minutes", type=float, default=5)
    main(**vars(parser.parse_args()))
