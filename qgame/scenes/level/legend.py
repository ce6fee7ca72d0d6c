"""The key to what a level's board shows just now."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

import pygame

from qgame.board import belief_art, legend, patrols
from qgame.board.flow import RIVER, lane_colours
from qgame.board.frost import flake
from qgame.board.pieces import piece_art
from qgame.board.tile_art import face_art, face_of, tile_art
from qgame.learning.scenario import Scenario
from qgame.scenes.level.floor_marks import OLD_ROAD
from qgame.scenes.level.squad_board import SquadBoard
from qgame.scenes.level.tags import MOST_PIPS, cells_of, draw_pips
from qgame.text import levels as words
from qgame.text.tiles import TILE_WORDS
from qgame.ui import theme
from qgame.ui.canvas import CENTRE
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.states import PATROL_REWARD
from qgame.world.tiles import KINDS, Event

SWATCH, ROW, GAP = 20, 20, 4
NAME, NOTE = theme.LABEL.sized(12.5), theme.Style(theme.BODY.file, 12, 1.2)


class Entry(NamedTuple):
    swatch: Callable[[Box], None]
    name: str
    tip: str
    note: str = ""


def draw_legend(ui: Ui, box: Box, board: SquadBoard, level: Scenario, room: float) -> None:
    """From the bottom of `box`. What is plainest is the first to lose its note, or its place."""
    entries = list(_entries(ui, board, level))[: max(0, int(room // (ROW + GAP)))]
    room -= len(entries) * (ROW + GAP)
    for swatch, name, tip, note in entries:
        height = ui.paragraph_height(note, box.w - GAP, NOTE) + GAP if note else 0
        height *= height <= room
        room -= height
        place = box.cut_bottom(ROW + height, GAP)
        if place.holds(ui.input.mouse):
            ui.tip_at(tip, place.inset(0))
        row = place.cut_top(ROW, 0)
        swatch(row.cut_left(SWATCH, 4))
        ui.text(name, row, NAME)
        if height:
            ui.paragraph(note, place.cut_left(box.w - GAP), NOTE, theme.MUTED)


def _entries(ui: Ui, board: SquadBoard, level: Scenario) -> Iterator[Entry]:
    """What most needs explaining comes first."""
    world, now, size = level.world, board.snapshot, ui.px(SWATCH)

    def picture(art: pygame.Surface) -> Callable[[Box], None]:
        return lambda box: ui.picture(art, box.centre)

    def stream(colour: Colour, box: Box, height: float = 7) -> None:
        ui.fill(box.middle(height=height), colour)

    def fear(box: Box) -> None:
        ui.picture(belief_art.stripes(size), box.centre)
        ui.picture(belief_art.sign(ui.px(16), lane_colours(world)[board.fears[0][0]]), box.centre)

    def dots(box: Box) -> None:
        for third in box.columns(1, 1, 1, gap=0):
            ui.dot(third.centre, 2, OLD_ROAD)

    plain = board.values_with is None
    if board.walls and plain:
        yield Entry(picture(belief_art.bricks(size)), *words.FALSE_WALL_ENTRY)
    if board.fears:
        name, tip, note = words.FEAR_ENTRY
        yield Entry(fear, name, tip, note + words.FEAR_WITH_KEYS * bool(world.pairs))
    if board.out and plain:
        yield Entry(partial(stream, theme.RED), *words.out_entry(board.out))
    if now and board.frost.cells and plain:
        art = flake(size, centre=CENTRE, reach=0.36)
        yield Entry(
            picture(art),
            "Cold",
            words.frost_words(now.settings),
            words.frost_note(level.rules, now.settings),
        )
    for keys in reversed(board.lanes) if world.pairs else ():
        yield Entry(
            partial(stream, lane_colours(world)[keys]),
            words.lane_name(world, keys),
            words.lane_words(world, keys),
        )
    if world.patrols:
        if world.period <= MOST_PIPS:
            yield Entry(
                lambda box: draw_pips(ui, box.centre, 9, (False, True), None), *words.PIPS_ENTRY
            )
        name = f"Patrol {legend.span([PATROL_REWARD])}"
        yield Entry(picture(patrols.creature(size)), name, words.PATROL_TIP)
    if board.stays:
        yield Entry(picture(piece_art("lantern", size)), *words.STAYS_ENTRY)
    if now and now.hearts.any():
        hearts = words.LIVES_ENTRY if level.rules.lives else words.FALLS_ENTRY
        yield Entry(lambda box: ui.icon("heart", box.centre, 14, theme.RED), *hearts)
    for name, kind in KINDS.items():
        if kind.value.event == Event.FALL and (pays := legend.pays_of(world, kind)):
            said = TILE_WORDS[kind]
            title = f"{said.name} {legend.span(pays)}" if len(pays) == 1 else said.name
            note = "" if kind.value.ends else f"{said.tip}."
            yield Entry(picture(tile_art(name, size)), title, f"{said.tip}.", note)
    for kind in words.RIDE_NOTES:
        if cells := cells_of(world, kind):
            tiles = [world.tile(cell) for cell in cells]
            art, note = face_art(face_of(world, tiles[0]), size), words.ride_words(kind, tiles)
            yield Entry(picture(art), TILE_WORDS[kind].name, f"{TILE_WORDS[kind].tip}.", note)
    if board.lanes and plain and not world.pairs:
        yield Entry(partial(stream, RIVER), *words.ROUTE_ENTRY)
    if board.mills and plain:
        yield Entry(partial(stream, theme.VIOLET, height=11), *words.MILLING_ENTRY)
    if now and len(now.routes) > 1 and plain:
        yield Entry(dots, *words.OLD_ROAD_ENTRY)
