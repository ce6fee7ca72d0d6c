"""How a try is going: the figures in the header, the timeline, and a win's bests against par."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from qgame.learning.scenario import Scenario
from qgame.levels.judge import SQUAD_SIZE, STAR_SHARES
from qgame.levels.snapshot import Snapshot
from qgame.solving.routes import Route
from qgame.text.basics import counted, whole
from qgame.text.levels import BEST_NAMES, BEST_TIPS, routes_words
from qgame.ui import theme
from qgame.ui.layout import Box, around
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

TIMELINE_HEIGHT = 22
SLICES = 160


class Figure(NamedTuple):
    title: str
    value: str
    tip: str
    colour: Colour
    width: float = 1.1


def draw_figures(
    ui: Ui, bar: Box, level: Scenario, now: Snapshot | None, best: Route | None, unaided: bool
) -> None:
    rules, mark = level.rules, now.marks[-1] if now else None
    out = round((1 - mark.alive) * SQUAD_SIZE) if mark else 0
    on_best = round(mark.on_best * SQUAD_SIZE) if mark else 0
    needed = round(STAR_SHARES[-1] * SQUAD_SIZE)
    figures = [
        Figure(
            "With no help" if unaided else "Their route",
            routes_words(now.routes) if now else "–",
            "The steps of the route that most of the squad has learned, and of those before it.",
            theme.AMBER,
            1.3,
        ),
        Figure("Best route", counted(best.steps, "step") if best else "–", "", theme.TEXT, 0.9),
        Figure(
            f"On it (pass {needed})",
            f"{on_best} of {SQUAD_SIZE}",
            "Robots that know the best route and have a life left. Each learns by itself.",
            theme.MINT if on_best >= needed else theme.TEXT,
        ),
    ]
    if rules.lives:
        lost = rules.lives if out == SQUAD_SIZE else min(rules.lives, now.falls) if now else 0
        figures.append(
            Figure(
                "Lives lost" + f" · {out} out" * bool(out),
                f"{lost:.0f} of {rules.lives:,}",
                f"Each robot starts every try with {rules.lives:,} lives, and a fall costs one. "
                "The heart on a trap is what it cost a robot, on average.",
                theme.RED if out else theme.TEXT,
                1.15,
            )
        )
    if rules.min_return is not None:
        words = f"{whole(now.earned if now else 0)}, need {whole(rules.min_return)}"
        figures.append(Figure("Score", words, "All of a robot's rewards.", theme.TEXT, 1.3))
    weights = [figure.width for figure in figures]
    room = bar.cut_right(min(bar.w, 112 * sum(weights)))
    for figure, place in zip(figures, room.columns(*weights, gap=4), strict=True):
        if place.holds(ui.input.mouse):
            ui.tip_at(figure.tip, place)
        ui.readout(place, figure.title, figure.value, figure.colour)


def draw_timeline(ui: Ui, box: Box, level: Scenario, now: Snapshot | None, caption: str) -> None:
    """Violet where they explored, green for those on the best route, and a post at each door."""
    episodes, style = level.rules.episodes, theme.LABEL.sized(13)
    ui.text(caption, box.cut_left(176), style, theme.MUTED)
    track = box.middle(height=14)
    ui.fill(track, theme.PANEL, 4)

    def x_of(episode: float) -> float:
        return track.x + track.w * episode / episodes

    if now:
        ui.fill(Box(track.x, track.y, x_of(now.episode) - track.x, track.h), theme.RAISED, 4)
        edges = np.unique(np.linspace(0, episodes, SLICES + 1).round().astype(int)).tolist()
        times, shares, _ = zip(*now.marks, strict=True)
        for first, end in pairwise(edges):
            if first >= now.episode:
                break
            width = x_of(min(end, now.episode)) - x_of(first)
            exploring = 1.0 if now.lit[first] else now.epsilons[first]
            on_best = float(np.interp(end, times, shares))
            for share, colour, top in (
                (exploring, theme.VIOLET, True),
                (on_best, theme.MINT, False),
            ):
                if (height := share * track.h / 2) >= 0.5:
                    y = track.y if top else track.bottom - height
                    ui.surface.fill(colour, ui.pixels(Box(x_of(first), y, width, height)))
    taken = -1e9
    for change in level.world.door_changes:
        if change < episodes:
            ui.fill(around((x_of(change), track.centre[1]), 3, box.h), theme.CYAN, 1)
            opens = any(tile.opens_at == change for tile in level.world.tiles_in_use.values())
            words = f"{'opens' if opens else 'shuts'} {change}"
            tag = Box(x_of(change) + 2, track.y, ui.measure(words, theme.SMALL_FIGURE) + 8, track.h)
            if taken < tag.x and tag.right < track.right:
                ui.fill(tag, theme.GROUND, 3)
                ui.text(words, tag, theme.SMALL_FIGURE, theme.CYAN, "centre")
                taken = tag.right


def draw_bests(
    ui: Ui, box: Box, now: Mapping[str, int], bests: Mapping[str, int], par: Mapping[str, int]
) -> None:
    chips = []
    for measure, figure in now.items():
        words = f"{BEST_NAMES[measure]} {figure}"
        words += f" · your best {bests[measure]}" if bests.get(measure, figure) < figure else ""
        words += f" · par {par[measure]}" if measure in par else ""
        chips.append((words, figure <= par.get(measure, -1), BEST_TIPS[measure]))
    style = theme.LABEL.sized(13)
    widths = [ui.measure(words, style) + 40 for words, *_ in chips]
    row = box.middle(min(box.w, sum(widths) + theme.GAP * (len(chips) - 1)))
    for (words, at_par, tip), place in zip(chips, row.columns(*widths), strict=True):
        if place.holds(ui.input.mouse):
            ui.tip_at(f"{tip} Match par to light the flag." if par else tip, place)
        ui.fill(place, theme.mix(theme.PANEL, theme.AMBER, 0.2 * at_par), 11)
        place = place.inset(10, 0)
        ui.icon("flag", place.cut_left(14, 5).centre, 13, theme.AMBER if at_par else theme.LINE)
        ui.text(words, place, style)
