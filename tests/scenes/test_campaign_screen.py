"""The campaign and the drills, driven as a player drives them."""

import json
import shutil
from dataclasses import replace
from itertools import compress
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from playing import aim, at_episode, drop, finish, pad, paste, play, set_knobs, steer
from pygame.event import Event

from qgame import cli
from qgame.levels.judge import attempt, best_after
from qgame.scenes.level.course import Course
from qgame.scripted.scene_paths import cell_pixel
from qgame.solving.routes import optimal_route
from qgame.storage import catalog
from qgame.storage.writer import as_toml
from qgame.text.debrief import advice_words
from qgame.text.settings import PIECE_NAMES, flag_value
from qgame.ui.inputs import ARROW_KEYS, CTRL, PAD_KEYS


def open_level(game, name):
    game.services.profile.set_preferences(unlock_all=True)
    game.click("Campaign")
    if name in catalog.drills():
        game.click("Drills")
    game.click(name)
    game.send()
    return game.app.scene


def placed(scene):
    return scene.plan.settings.sparks


@pytest.mark.parametrize("pack", ["Campaign", "Drills"])
@pytest.mark.slow
def test_every_level_is_won_from_an_empty_profile_to_the_end(launch, pack):
    game, names = (
        launch((1024, 640)),
        catalog.campaign() if pack == "Campaign" else catalog.drills(),
    )
    for label in ("Campaign", pack, "Play level 1"):
        game.click(label)
    for name in names:
        level = catalog.built_in(name)
        if level.rules.warm_up:
            game.click("Skip this")
        assert game.shows(level.rules.brief) and not game.app.ui.shortened, name
        assert play(game, level.rules.solution).stars == 3, name
        assert game.shows(level.rules.lesson) and not game.app.ui.shortened, name
        game.click("Next")
    assert game.shows("The squad graduates") == (pack == "Campaign")
    game.close()
    later = launch()
    later.click("Campaign")
    later.click(pack)
    assert later.shows(f"{3 * len(names)} of {3 * len(names)}")


def test_a_pass_opens_the_next_level_and_one_may_be_left_for_later(game):
    def open_levels():
        return [game.widget(name).enabled for name in catalog.campaign()[:4]]

    game.click("Campaign")
    assert open_levels() == [True, False, False, False]
    game.click("Play level 1")
    play(game, [("epsilon", 0.55)])
    game.click("Back")
    assert open_levels() == [True, True, True, False]


def test_a_player_of_the_first_release_keeps_their_stars_and_every_drill_is_open(launch, tmp_path):
    home = shutil.copytree(Path(__file__).parents[1] / "fixtures/format-1", tmp_path / "home")
    progress = json.loads((home / "progress.json").read_text())
    progress["levels"]["casino"] = {"stars": 3}
    (home / "progress.json").write_text(json.dumps(progress))
    (home / "settings.json").unlink()
    game = launch()
    game.click("Campaign")
    assert game.shows("2 of ") and game.widget(catalog.campaign()[1]).enabled
    game.click("Drills")
    assert game.shows(f"3 of {3 * len(catalog.drills())}")
    assert all(game.widget(name).enabled for name in catalog.drills())


def test_stars_on_levels_that_moved_to_the_drills_still_open_the_campaign(launch, tmp_path):
    names = catalog.campaign()[:-1]
    earned = {catalog.lineage(name)[-1]: {"stars": 3} for name in names}
    (tmp_path / "home").mkdir(exist_ok=True)
    (tmp_path / "home/progress.json").write_text(json.dumps({"format": 1, "levels": earned}))
    game, moved = launch(), set(earned) & set(catalog.drills())
    game.click("Campaign")
    assert len(moved) > 5 and all(game.widget(name).enabled for name in catalog.campaign())
    game.click("Drills")
    assert game.shows(f"{3 * len(moved)} of ")


def test_whatever_an_earlier_campaign_had_opened_is_still_open():
    released = json.loads((Path(__file__).parents[1] / "fixtures/campaign-2.4.json").read_text())
    before = Course((), tuple(released), (), is_campaign=True)
    now = Course.built_in("campaign")
    for skipped in range(1, len(released)):
        stars = {}
        profile = SimpleNamespace(
            record=lambda key, stars=stars: SimpleNamespace(stars=stars.get(key, 0)),
            preferences=SimpleNamespace(unlock_all=False),
        )
        for name in released[:skipped] + released[skipped + 1 :]:
            stars[name] = 3
            was_open = set(compress(released, before.are_open(profile))) & set(now.keys)
            assert was_open <= set(compress(now.keys, now.are_open(profile))), (skipped, name)


def test_the_board_opens_on_what_the_squad_does_unaided(game):
    scene = open_level(game, "upstream")
    assert game.shows("Unaided") and game.shows("50 steps") and game.shows("22 steps")
    assert scene.record.count == 0


def test_pieces_come_from_a_stock_and_go_back_to_it(game):
    scene = open_level(game, "first-spark")
    world, stock = scene.level.world, dict(scene.rules.stock)["sparks"]
    floor = [world.place(cell) for cell, letter in enumerate(world.letters) if letter == "."]
    game.drag(cell_pixel(game, world.place(world.letters.index("T"))))
    assert not placed(scene) and game.shows("only where a robot can stand")
    set_knobs(game, [("sparks", floor[: stock + 1])])
    assert placed(scene) == tuple(floor[:stock]) and game.shows("None left")
    game.drag(cell_pixel(game, floor[0]))
    game.right_click(cell_pixel(game, floor[1]))
    assert placed(scene) == tuple(floor[2:stock])
    game.click("Take all back")
    for _ in range(3):
        game.press(CTRL + pygame.K_z)
    assert placed(scene) == tuple(floor[:stock])


def test_a_drag_lays_a_trail_that_is_one_step_to_undo(game):
    scene = open_level(game, "upstream")
    game.drag(cell_pixel(game, (1, 6)), cell_pixel(game, (4, 6)))
    assert placed(scene) == ((1, 6), (2, 6), (3, 6), (4, 6))
    game.click("Undo")
    assert not placed(scene)


def test_a_drag_that_starts_on_a_wall_is_a_step_of_its_own(game):
    scene = open_level(game, "upstream")
    game.drag(cell_pixel(game, (1, 1)))
    game.drag(cell_pixel(game, (0, 6)), cell_pixel(game, (2, 6)))
    game.click("Undo")
    assert placed(scene) == ((1, 1),)


def test_a_failed_try_shows_its_cause_and_is_there_another_day(game, launch):
    sparks = ((1, 6),)
    open_level(game, "upstream")
    assert play(game, [("sparks", sparks)]).stars == 0
    assert game.shows("turned back") and game.shows("50 steps where 22 would do")
    game.close()
    assert placed(open_level(launch(), "upstream")) == sparks


def test_a_win_shows_the_route_shrinking_and_keeps_the_best_of_each_measure(game):
    scene = open_level(game, "foot-in-the-door")
    play(game, scene.rules.solution)
    assert game.shows("29 → 15") and game.shows("Pieces 3")
    assert play(game, [("sparks", [(4, 6)])]).stars == 3
    assert game.shows("Pieces 4 · your best 3") and scene.record.bests["pieces"] == 3


def test_a_level_may_offer_the_way_of_exploring(game, tmp_path):
    agent = "[agent]\nepsilon = 0.0\ndecay = 1.0\n"
    rules = '[challenge]\nepisodes = 300\nknobs = ["exploration"]\n'
    (path := tmp_path / "ways.toml").write_text(f'format = 2\nmap = "BS...G"\n{agent}{rules}')
    drop(game, path)
    game.click("UCB")
    assert play(game, []).stars == 3
    game.click("Success curve")
    assert game.shows("Success by way of exploring")


def test_hints_come_after_failed_tries_and_the_success_curve_after_a_pass(game):
    first, second = open_level(game, "first-steps").rules.hints
    assert not game.shows("Hint")
    for epsilon, earned in ((0, False), (1, True)):
        play(game, [("epsilon", epsilon)])
        assert not game.shows("Success curve")
        game.press(pygame.K_h)
        game.click("Show a hint")
        assert "Show a hint" not in game.app.ui.widgets
        assert game.shows(first) and game.shows(second) == earned
        game.click("OK")
    play(game, [("epsilon", 0.55)])
    game.click("Success curve")
    assert game.shows("Success by ε")


def test_a_watched_run_can_be_paused_ends_by_itself_and_is_retried_with_one_key(game):
    scene = open_level(game, "hairpin")
    game.slide("Exploration ε", 0.2)
    game.click("Run")
    game.wait(2, pace=0.1)
    game.click("Pause")
    episode = scene.run.episode
    game.wait(3, pace=0.1)
    assert 0 < scene.run.episode == episode
    game.click("Go on")
    game.wait(8, pace=0.1)
    expected = attempt(scene.level, replace(scene.level.settings, epsilon=0.2))
    assert not scene.run and scene.result.verdict.passed.tolist() == expected.passed.tolist()
    game.press(pygame.K_r)
    assert scene.run


def test_a_run_ends_when_nobody_is_left(game):
    scene = open_level(game, "tightrope")
    game.slide("Exploration ε", 1)
    game.click("Run")
    game.wait(3.5, pace=0.1)
    assert not scene.run and game.shows("100 ran out of lives")


def test_changing_a_piece_stops_the_run_and_counts_no_try(game):
    scene = open_level(game, "upstream")
    game.click("Run")
    game.drag(cell_pixel(game, (1, 6)))
    assert not scene.run and placed(scene) == ((1, 6),) and scene.record.count == 0


@pytest.mark.parametrize("name", ["throttle", "lamplighter"])
def test_a_live_run_replays_exactly_in_the_window_and_on_the_command_line(game, capsys, name):
    scene = open_level(game, name)
    (knob,) = scene.rules.knobs
    press, *_ = getattr(scene.level.solved, knob)
    verdict = play(game, [(knob, (press, (press[0] + 4, 0.0)[: 1 + (knob == "schedule")]))])
    assert 0 < verdict.share < 1
    flag = flag_value(knob, scene.record.tries[-1].settings[knob])
    assert cli.main(["attempt", name, f"--{knob}", flag, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["share"] == verdict.share
    game.click("Replay")
    assert finish(game).earned.tolist() == verdict.earned.tolist() and scene.record.count == 1


def test_the_lantern_goes_out_when_its_light_is_spent(game):
    scene = open_level(game, "lamplighter")
    play(game, [("lantern", ((0, 1, 1),))])
    (lit, *_), (out,) = scene.result.settings.lantern
    assert out - lit == dict(scene.rules.stock)["lantern"]


def test_time_can_run_only_while_a_key_is_held(game):
    scene = open_level(game, "lamplighter")
    game.click("Time runs only while I hold Space")
    game.click("Run")
    for episode, *place in scene.level.solved.lantern:
        game.hold(pygame.K_SPACE, True)
        at_episode(game, episode)
        game.hold(pygame.K_SPACE, False)
        game.wait(0.2)
        reached = scene.run.episode
        game.wait(2, pace=0.1)
        assert scene.run.episode == reached
        aim(game, [(reached, *place)])
    assert finish(game).stars == 3


def test_the_mouse_alone_steers(game):
    scene = open_level(game, "throttle")
    game.click("Run")
    place = game.widget("Explore").box.centre
    kinds = {True: pygame.MOUSEBUTTONDOWN, False: pygame.MOUSEBUTTONUP}
    steer(
        game,
        scene.level.solved.schedule,
        lambda on: game.frame(Event(kinds[on], pos=place, button=1)),
    )
    assert finish(game).stars == 3


def test_losing_the_window_pauses_a_live_run(game):
    scene = open_level(game, "throttle")
    game.click("Run")
    game.send(Event(pygame.WINDOWFOCUSLOST))
    assert scene.paused


@pytest.mark.parametrize("device", ["keyboard", "gamepad"])
@pytest.mark.parametrize("name", ["first-steps", "old-road", "lamplighter", "throttle", "daydream"])
@pytest.mark.slow
def test_keys_or_a_gamepad_alone_play_each_kind_of_level(game, device, name):
    buttons = {key: button for button, key in PAD_KEYS.items()}
    scene = open_level(game, name)
    cursor = list(scene.level.world.place(scene.level.world.start))

    def press(key):
        game.press(key) if device == "keyboard" else pad(game, buttons[key])

    def reach(label):
        for _ in range(40):
            if game.widget(label).focused and game.app.ui.by_keys:
                return
            press(pygame.K_TAB)
        pytest.fail(f"{label} cannot be reached")

    def choose(label):
        reach(label)
        press(pygame.K_RETURN)

    def point_at(place):
        reach("Board")
        for axis, (less, more) in enumerate((ARROW_KEYS[::2], ARROW_KEYS[:0:-2])):
            for _ in range(abs(place[axis] - cursor[axis])):
                press(more if place[axis] > cursor[axis] else less)
        cursor[:] = place

    def trigger(down):
        axis = pygame.CONTROLLER_AXIS_TRIGGERRIGHT
        game.frame(Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=32767 * down))

    solved = scene.level.solved
    for _ in range(55 * (name == "first-steps")):
        press(pygame.K_RIGHT)
    if name == "daydream":
        choose("Dyna-Q")
    for piece in scene.plan.tools:
        choose(PIECE_NAMES[piece].capitalize())
        for place in solved.places[piece]:
            point_at(place)
            press(pygame.K_RETURN)
    press(pygame.K_r)
    if solved.schedule:
        steer(game, solved.schedule, trigger if device == "gamepad" else None)
    for episode, *place in solved.lantern:
        point_at(place or cursor[:])
        at_episode(game, episode)
        press(pygame.K_RETURN)
    choose("Skip")
    assert finish(game).stars == 3
    press(pygame.K_RETURN)
    assert game.app.scene is not scene


def test_in_fog_the_player_sees_only_what_they_have_touched_until_the_gem(game):
    level = catalog.built_in("the-long-walk")
    scene, best = open_level(game, "the-long-walk"), best_after(level, 1)
    for step, state in enumerate(optimal_route(best).states[:-1]):
        assert (~scene.walk.hidden).sum() == step + 1 and game.shows("Skip this")
        game.press(ARROW_KEYS[best.policy[state]])
    assert game.shows("Found, in 1 episode")
    game.press(pygame.K_RETURN)
    assert game.shows(level.rules.brief)


def test_the_cell_that_lights_next_is_one_further_back_each_trip(game):
    scene = open_level(game, "word-of-mouth")
    route = scene.game.route.cells
    for guess, right in ((route[-1], False), (route[-3], True), (route[-4], True)):
        game.drag(scene.live_board.camera.rect_of(guess).center)
        game.wait_until(lambda: not scene.live_board.hero.busy or scene.game.understood)
        assert scene.game.guesses[-1] == right
    game.wait_until(lambda: scene.game.all_lit)
    assert scene.game.lit == set(route[:-1]) and scene.game.squad.episode == len(route) - 1


def test_a_level_opens_in_the_sandbox_with_the_tried_settings(game):
    game.services.profile.set_preferences(seen_intro=True)
    scene = open_level(game, "first-steps")
    play(game, [("epsilon", 0.2)])
    game.click("Sandbox")
    session = game.app.scene.session
    assert (session.world, session.settings.epsilon) == (scene.level.world, 0.2)


def test_a_pasted_level_plays_and_joins_my_levels_once(game):
    level = replace(catalog.built_in("first-steps"), name="From a friend")
    for _ in range(2):
        paste(game, as_toml(level))
        assert play(game, level.rules.solution).stars == 3
        game.click("Finish")
    game.click("My levels")
    assert game.shows("From a friend") and game.shows("3 of 3 stars")


def test_a_dropped_folder_plays_as_a_pack(game, tmp_path):
    (pack := tmp_path / "Homework").mkdir()
    for file, name in (("2.toml", "hairpin"), ("10.toml", "gloom")):
        (pack / file).write_text(as_toml(catalog.built_in(name)), encoding="utf-8")
    (pack / "broken.toml").write_text("map =")
    drop(game, pack)
    game.click("Hairpin")
    play(game, catalog.built_in("hairpin").rules.solution)
    game.click("Next level")
    assert game.shows("2 Gloom")


def test_settings_are_kept(launch):
    game = launch()
    game.click("Settings")
    game.slide("Music", 0)
    game.click("Reduced motion")
    game.click("1.2×")
    preferences = launch().services.profile.preferences
    assert (preferences.music_volume, preferences.reduced_motion) == (0, True)
    assert preferences.text_size == 1.2


def test_even_a_first_miss_late_in_the_campaign_is_told_its_cause(game):
    scene = open_level(game, "the-underpass")
    play(game, [("lantern", ((120, 2, 2),))])
    assert game.shows(advice_words(scene.result.advice, scene.result)) and game.shows("on purpose")


def test_a_late_click_on_skip_opens_the_brief_and_no_hint(game):
    scene = open_level(game, "first-spark")
    play(game, [("sparks", scene.level.solved.sparks[:1])])
    assert not game.shows(scene.rules.brief)
    game.click("Brief")
    assert game.shows(scene.rules.brief) and not game.shows(scene.rules.hints[0])


def test_a_miss_says_when_the_light_ran_out_and_that_no_route_was_left(game):
    open_level(game, "the-underpass")
    result = play(game, [("lantern", ((120, 2, 2),))])
    assert not result.stars and game.shows("Your light ran out at episode 220")
    assert "77 steps" in game.app.ui.written and game.app.ui.written.count("no route") >= 3


def test_a_try_s_card_gives_no_steps_for_a_short_route_that_earns_less(game):
    open_level(game, "the-palace")
    play(game, [("lantern", catalog.tempting("the-palace").lantern)])
    assert "earns less" in game.app.ui.written


def test_a_win_still_shows_the_way_that_most_trips_are_thrown_down(game):
    scene = open_level(game, "the-lagoon")
    assert play(game, scene.rules.solution).stars == 3
    game.wait(1, pace=0.1)
    ends = [pygame.Vector2(cell_pixel(game, (11, column))) for column in (3, 4)]
    red, green, blue, _ = game.surface.get_at(ends[0].lerp(ends[1], 0.45))
    assert blue > red > green  # Violet, on a brown floor.
