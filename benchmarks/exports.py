"""The longest frame during an export or a save, in a real window of 1920 × 1080.

Usage: python benchmarks/exports.py [BUTTON ...]
"""

import sys
import time
from dataclasses import replace

import numpy as np
import pygame
from common import fresh_world, heading, row
from frames import FULL_HD, opened, sandbox_on
from pygame.event import Event

from qgame.learning.scenario import Scenario
from qgame.storage import catalog
from qgame.window import Window, open_display
from qgame.world.world import World

EXPORTS = ("Board PNG", "Chart PNG", "Run GIF", "Q-table CSV", "Curve CSV")
REPEATS = 3


def most_states() -> Scenario:
    """127 × 127 cells and a patrol with a beat of four ticks: 64,516 states."""
    rows = ("S" + "." * 126, *["." * 127] * 125, "." * 126 + "G")
    patrol = ((60, 60), (60, 61), (61, 61), (61, 60))
    return Scenario(replace(World(rows), patrols=(patrol,)), name="64,516 states")


def longest_frame(window: Window, label: str) -> float:
    """From a click on `label` until all that it started is done, in milliseconds."""
    app, starts = window.app, []
    app.scene.memory.reveal = label
    for _ in range(3):
        window.step()
    place = [app.ui.scale * length for length in app.ui.widgets[label].box.centre]
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(Event(kind, pos=place, button=pygame.BUTTON_LEFT))
    while len(starts) < 8 or app.services.jobs.busy:
        starts.append(time.perf_counter())
        pygame.event.post(Event(pygame.USEREVENT))  # Keeps a still scene from resting.
        window.step()
    return 1000 * np.diff([*starts, time.perf_counter()]).max()


def time_button(scenario: Scenario, label: str) -> str:
    trained = (*sandbox_on(scenario, False), "Play", "+50", 1.0)
    saving = ("Edit", "Save", 0.2, "Save", 0.2) if label == "Save" else ("Lab", "Odds")
    times = []
    for _ in range(REPEATS):
        with opened((*trained, *saving), FULL_HD) as window:
            times.append(longest_frame(window, label))
    return f"{np.median(times):.0f}"


def main(labels: list[str]) -> None:
    open_display()
    worlds = (catalog.built_in(catalog.DEFAULT_WORLD), fresh_world(32), most_states())
    heading("The longest frame, in ms", "", *(scenario.name for scenario in worlds))
    for label in labels or (*EXPORTS, "Save"):
        row(label, *(time_button(scenario, label) for scenario in worlds))


if __name__ == "__main__":
    main(sys.argv[1:])
