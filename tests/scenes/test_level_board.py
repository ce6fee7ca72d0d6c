"""What a level's board says of a try's causes, and going back to earlier tries."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
from playing import aim, finish, paste, play

from qgame.base.cancellable import Work
from qgame.board.flow import lane_colours
from qgame.levels.judge import attempt
from qgame.levels.run import Run, at_once
from qgame.scripted.scene_paths import cell_pixel
from qgame.storage.reader import parse
from qgame.ui import text, theme
from qgame.ui.inputs import CTRL, SHIFT

# The long way round is so long that the start is cold, until the door's shortcut is learned.
HAIRPIN = """
S..................
D#################.
G..................
"""
TUNNEL = """
S....................
D###################.
.###################.
.###################.
.###################.
G....................
"""


def level_text(rows, knob="sparks", world="", tiles="D = { opens_at = 150 }", agent="", rules=""):
    return f"""format = 2
name = "Test"
map = '''{rows}'''
[world]
max_steps = 300
{world}
[tiles]
{tiles}
[agent]
alpha = 1.0
epsilon = 0.0
decay = 1.0
{agent}
[challenge]
episodes = 300
knobs = ["{knob}"]
{rules}
"""


LIT = level_text(HAIRPIN, "lantern", rules="stock = { lantern = 60 }\nepisodes_per_second = 20")


def opened(game, source):
    paste(game, source)
    game.wait(1, pace=0.1)
    return game.app.scene


def point_at(game, place):
    game.hover(cell_pixel(game, place))
    game.wait(1, pace=0.1)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("prize", "cold"), [(1, True), (30, False)])
def test_one_spark_carries_a_squad_through_a_tunnel_only_from_cold_ground(seed, prize, cold):
    tiles = f"D = {{ opens_at = 150 }}\nG = {{ reward = {prize} }}"
    level = parse(level_text(TUNNEL, tiles=tiles, rules=f"seed = {seed}"), "test")
    assert at_once(level, level.settings, Work(1)).last.cold[0, level.world.start] == cold
    share = attempt(level, replace(level.settings, sparks=((0, 0),))).share
    assert share > 0.9 if cold else share < 0.1


def test_frost_lies_on_cold_ground_and_thaws_when_the_shortcut_is_learned(game):
    scene = opened(game, LIT)
    world, frost = scene.level.world, scene.board.frost
    assert world.start in frost.cells and world.cell((2, 1)) not in frost.cells
    point_at(game, (0, 3))
    assert game.shows("Cold: the value is below 0")
    assert play(game, [("lantern", [(150, 0, 0)])]).stars == 3
    stale = world.cell((0, 9))
    assert scene.board.snapshot.opinion.values[stale] < 0 and not frost.cells


def test_a_level_with_nothing_new_to_find_has_no_frost(game):
    scene = opened(game, level_text(HAIRPIN.replace("D", "#"), tiles=""))
    assert scene.board.snapshot.cold.any() and not game.shows("Cold")


def test_the_way_to_a_key_and_the_way_back_have_a_lane_and_values_each(game):
    scene = opened(game, level_text("\nGLS...K\n", tiles=""))
    x, top = cell_pixel(game, (0, 4))[0], scene.board.live_board.camera.board.top
    seen = set()
    for _ in range(5):  # A robot may be in the way.
        game.wait(0.1)
        column = pygame.surfarray.array3d(game.surface)[x, top : top + 150]
        seen |= set(map(tuple, column.tolist()))
    assert set(lane_colours(scene.level.world)) <= seen
    for label, arrow in (("Values: no key", 1), ("Values: with key", 3)):
        game.press(pygame.K_v)
        opinion = scene.board.snapshot.opinions[scene.board.values_with]
        assert game.shows(label) and opinion.arrows[4] == arrow
        assert game.shows(theme.figure(opinion.values[4]))
    game.press(pygame.K_v)
    assert scene.board.values_with is None


def test_pointing_at_a_cell_holds_the_patrols_where_the_squad_would_meet_them(game):
    patrol = "[[patrols]]\npath = [[2, 2], [2, 1], [2, 2], [2, 2]]"
    scene = opened(game, level_text("\nS....G\n##.###\n#..###\n", world=patrol, tiles=""))
    point_at(game, (2, 2))
    assert game.shows("here on step 4") and game.shows("is away only on steps 1, 5, 9")
    assert scene.board.live_board.tick == 4


def test_door_stops_at_the_door_and_burns_no_light_until_the_player_acts(game):
    scene = opened(game, LIT)
    game.click("Run")
    game.click("Door")
    game.wait(1, pace=0.1)
    assert scene.run.episode == 150 and game.shows("Time stands at episode 150")
    game.drag(cell_pixel(game, (0, 0)))
    assert finish(game).stars == 3
    assert scene.result.settings.lantern == ((150, 0, 0), (210,))
    assert game.shows("of 60 lit episodes used")


def test_a_second_click_on_skip_starts_nothing(game):
    opened(game, level_text(HAIRPIN))
    for stars in (3, 0):
        game.drag(cell_pixel(game, (0, 0)))
        game.click("Run")
        skip = game.widget("Skip").box
        assert finish(game).stars == stars
        assert game.widget("Brief").box.within(skip) == skip


def test_earlier_tries_come_back_with_their_pieces_and_results_another_day(game, launch):
    scene = opened(game, level_text(HAIRPIN))
    for sparks in ([(0, 0)], [(0, 5)], [(0, 5)]):
        game.press(pygame.K_DELETE)
        play(game, [("sparks", sparks)])
    game.close()
    game = launch()
    scene = opened(game, level_text(HAIRPIN))
    assert game.shows("2 steps") and "Try 2" not in game.app.ui.widgets
    game.click("Try 1")
    assert scene.plan.settings.sparks == ((0, 0),) and game.shows("Passed!")
    game.press(CTRL + pygame.K_z)
    assert scene.plan.settings.sparks == ((0, 5),)
    for sparks in ((0, 5), (0, 0)):
        game.press(pygame.K_t)
        assert scene.result.settings.sparks == scene.plan.settings.sparks == (sparks,)
    assert scene.record.count == 3


@pytest.mark.parametrize("by", ["button", "click", "keys"])
def test_a_failed_lantern_try_is_taken_up_at_its_door_with_the_same_light_before(game, by):
    scene = opened(game, LIT)
    assert play(game, [("lantern", [(5, 0, 9), (15,)])]).stars == 0
    before = scene.result.settings.lantern
    if by == "button":
        game.press(pygame.K_b)
    elif by == "click":
        game.click("Timeline")  # The door is half way.
    else:
        while not (game.widget("Timeline").focused and game.app.ui.by_keys):
            game.press(pygame.K_TAB)
        for key in (SHIFT + pygame.K_RIGHT, SHIFT + pygame.K_RIGHT, pygame.K_RETURN):
            game.press(key)
    game.wait(4, pace=0.2)
    assert scene.run.episode == 150 and scene.run.light_left == 60 - before[1][0] + before[0][0]
    aim(game, [(150, 0, 0)])
    verdict, played = finish(game), scene.result.settings
    assert played.lantern[:3] == (*before, (150, 0, 0)) and scene.record.count == 2
    assert verdict.earned.tolist() == attempt(scene.level, played).earned.tolist()


@pytest.mark.parametrize("seed", range(6))
def test_a_rewound_run_keeps_all_before_its_episode_and_nothing_after(seed):
    level, luck = parse(LIT, "test"), np.random.default_rng(seed)
    (on, off), back = sorted(luck.choice(60, 2, replace=False).tolist()), int(luck.integers(70))
    run = Run.rewound(level, replace(level.settings, lantern=((on, 0, 1), (off,))), back)
    run.controls = run.controls._replace(lantern=None)
    run.skip()
    while not run.result:
        run.tick(0.1)
        run.received(run.next_stretch()(Work(1)))
    assert np.flatnonzero(run.snapshot.lit).tolist() == list(range(on, min(off, back)))
    assert run.result.verdict.earned.tolist() == attempt(level, run.result.settings).earned.tolist()


def test_a_long_brief_fits_the_smallest_window(launch):
    game, brief = launch((1024, 560)), "The squad has a long way to go. " * 10
    opened(game, level_text(HAIRPIN, rules=f'brief = "{brief}"'))
    words = game.app.scene.memory.scrolls["messages"]
    assert 84 < words.height <= game.widget("Brief").box.bottom - game.widget("Spark").box.y


def test_the_pixel_fonts_eight_is_the_same_both_ways_up():
    eight = text.render("8", theme.TITLE.file, 16, theme.TEXT)
    dots = pygame.surfarray.array_alpha(eight.subsurface(eight.get_bounding_rect(128))) > 128
    assert (dots == dots[::-1]).all() and (dots == dots[:, ::-1]).all()
