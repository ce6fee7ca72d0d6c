"""What the board draws of keys, portals, wind, patrols, pieces and skins."""

from dataclasses import replace
from itertools import combinations
from random import Random
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from mixed_worlds import mixed_world

from qgame.board import glyphs, pieces, shading
from qgame.board.camera import Camera
from qgame.board.grid import Grid
from qgame.board.live_board import LiveBoard
from qgame.board.picture import board_pixels, picture
from qgame.board.skins import PLAIN, SKINS
from qgame.board.tile_art import ARTS, face_art, face_of
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.learning.views import walk
from qgame.storage.paths import bundled
from qgame.text.tiles import TILE_WORDS
from qgame.ui.widgets import Ui
from qgame.world.tiles import Kind, Tile
from qgame.world.world import State, World

SIDE = 60
RIGHT = 1


def drawn(look):
    return picture(look, (SIDE * look.world.width, SIDE * look.world.height))


def by_cell(surface):
    """By `[row, column, y, x, channel]`."""
    pixels = pygame.surfarray.array3d(surface).astype(int)
    return pixels.reshape(-1, SIDE, surface.height // SIDE, SIDE, 3).transpose(2, 0, 3, 1, 4)


def changed(before, after):
    return {*map(tuple, np.argwhere((by_cell(before) != by_cell(after)).any(axis=(2, 3, 4))))}


def camera_on(surface):
    camera = Camera()
    camera.frame(surface.get_rect(), surface.width // SIDE, surface.height // SIDE, 2)
    return camera


def test_every_kind_has_its_words_and_art_and_every_sound_exists():
    assert set(ARTS) == set(TILE_WORDS) == set(Kind)
    sounds = {path.stem for path in (bundled("assets") / "sounds").iterdir()}
    assert {art.sound for art in ARTS.values()} - sounds == {""}


def test_different_tiles_look_different_even_without_their_labels():
    tiles = {
        **{letter: Tile(Kind.GOAL, n) for letter, n in zip("abcd", (1, 1.5, 3, 10), strict=True)},
        "2": Tile(Kind.WIND, strength=2),
        "P": Tile(Kind.PORTAL, to=(0, 0)),
        "Q": Tile(Kind.PORTAL, to=(0, 1)),
        "k": Tile(Kind.KEY, pair="red"),
    }
    world = World(("S.#TBCDKLk^>v<2PQabcd",), tuple(tiles.items()))
    arts = [face_art(face_of(world, world.legend[letter]), SIDE) for letter in world.letters[1:]]
    assert len({pygame.image.tobytes(art, "RGBA") for art in arts}) == len(arts)


def test_pairs_differ_in_shape_as_well_as_in_colour():
    keys = [Tile(Kind.KEY, pair=name) for name in ("", "blue", "cellar")]
    world = World(("Sabc",), tuple(zip("abc", keys, strict=True)))
    shapes = [pygame.surfarray.array_alpha(face_art(face_of(world, k), SIDE)) > 250 for k in keys]
    assert all((a != b).sum() > 30 for a, b in combinations(shapes, 2))


def test_the_state_shows_as_a_taken_key_an_open_lock_and_a_patrol_that_has_moved():
    world = World(("SK.L.", "....."), patrols=(((1, 0), (1, 1), (1, 2), (1, 1)),))
    first, keyed, later = (
        drawn(shading.bare(world, 0, world.encode(state)))
        for state in (State(0), State(0, keys=1), State(0, tick=2))
    )
    assert changed(first, keyed) == {(0, 1), (0, 3)}
    assert changed(first, later) == {(1, 0), (1, 2)}
    frames = [board_pixels(world, world.encode(State(2, keys)), 0) for keys in (0, 1)]
    assert (frames[0] != frames[1]).any()


def test_a_portal_marks_its_exit_and_fog_keeps_it_secret():
    near, far = (World(("SP....",), (("P", Tile(Kind.PORTAL, to=(0, n))),)) for n in (3, 5))
    looks = [shading.bare(world) for world in (near, far)]
    assert (0, 5) in changed(*map(drawn, looks))
    assert not changed(*(drawn(replace(look, hidden=np.arange(6) > 1)) for look in looks))


def test_only_the_labels_of_traps_can_be_dropped():
    look = shading.bare(World(("STtG",), (("t", Tile(Kind.TRAP, -5)),)))
    assert changed(drawn(look), drawn(replace(look, labels=False))) == {(0, 1), (0, 2)}


def test_a_door_says_when_it_next_moves():
    world = World(("SD",), (("D", Tile(Kind.DOOR, opens_at=40, closes_at=90)),))
    labels = [glyphs.stamp_of(world, "D", episode, 0, True).label for episode in (0, 40, 90)]
    assert labels == ["opens 40", "till 90", ""]


@pytest.mark.parametrize("skin", [name for name, skin in SKINS.items() if skin.scenery])
def test_in_a_skin_every_floor_cell_is_lighter_than_every_wall(skin):
    world = World(("#########", "S...#...#", "###...#.#", "#########"))
    light = (by_cell(drawn(shading.bare(world, skin=skin))) @ (0.3, 0.6, 0.1)).mean(axis=(2, 3))
    floor = shading.floor_of(world, 0)
    assert light.ravel()[floor].min() > light.ravel()[~floor].max() + 20
    assert light.max() < 130


@pytest.mark.parametrize("reach", [1, 2])
def test_the_lantern_lights_exactly_its_cells(reach):
    dark = drawn(shading.bare(World(("S......", *["......."] * 4))))
    lit = dark.copy()
    pieces.draw_lantern(lit, camera_on(lit), (1, 3), reach, True, 0)
    columns = range(3 - reach, 4 + reach)
    assert changed(dark, lit) == {(row, column) for row in range(2 + reach) for column in columns}


def test_a_spark_moves_and_a_pad_is_still():
    frames = [drawn(shading.bare(World(("S..",)))) for _ in range(3)]
    for frame, clock in zip(frames[1:], (0, 0.3), strict=True):
        pieces.draw_pieces(frame, camera_on(frame), [(0, 1)], [(0, 2)], clock)
    assert changed(*frames[:2]) == {(0, 1), (0, 2)}
    assert changed(*frames[1:]) == {(0, 1)}


def test_each_new_tile_moves():
    look = shading.bare(World(("SKLP>.T",), (("P", Tile(Kind.PORTAL, to=(0, 4))),)))
    frames, grid = [drawn(look), drawn(look)], Grid()
    for frame, clock in zip(frames, (0, 0.3), strict=True):
        grid.draw(frame, camera_on(frame), look, clock)
    assert changed(*frames) == {(0, 1), (0, 2), (0, 3), (0, 4)}


def test_a_grid_that_is_reused_draws_what_a_new_one_would():
    luck, grid = Random(0), Grid()
    for seed in range(12):
        world = mixed_world(seed)
        table = Squad(world, Settings(), log=1).run(20).table()
        for _ in range(4):
            shade = luck.choice([shading.learned, shading.wedges, shading.visits])
            look = shade(world, luck.choice([0, 9]), table, luck.randrange(world.states))
            look = replace(look, skin=luck.choice([PLAIN, "meadow", "lagoon"]))
            reused, fresh = drawn(look), drawn(look)
            grid.draw(reused, camera_on(reused), look)
            Grid().draw(fresh, camera_on(fresh), look)
            assert not changed(reused, fresh)


def test_the_hero_takes_a_key_rides_wind_leaps_and_is_caught_with_the_sounds():
    portal = ("P", Tile(Kind.PORTAL, to=(0, 7)))
    world = World(("SK>.P##..",), (portal,), patrols=(((0, 8),),))
    heard, ui = [], Ui()
    board = LiveBoard(world.start, SimpleNamespace(play=heard.append))
    ui.use(pygame.Surface((1152, 720)))
    board.hero.act_out(walk(world, np.full(world.states, RIGHT), Random(0)), 10, world.start)
    cells = []
    while board.hero.busy:
        board.draw(ui, ui.screen, shading.bare(world, 0, board.hero.state))
        cells.append(world.decode(board.hero.state).cell)
        board.update(0.045)
    assert heard == ["key", "step", "wind", "portal", "patrol"]
    assert list(dict.fromkeys(cells)) == [0, 1, 2, 4, 7, 8]
