"""Asking why a try won, and reading the squad's values off the board."""

from dataclasses import replace

import pygame
from playing import aim, at_episode, play
from test_campaign_screen import open_level
from test_level_board import HAIRPIN, LIT, level_text, opened, point_at

from qgame.levels.stages import Stage
from qgame.scenes.level.callouts import Callouts
from qgame.scenes.level.why import Why
from qgame.scripted.scene_paths import cell_pixel

WARM = level_text(HAIRPIN, tiles="D = { opens_at = 150 }\nG = { reward = 30 }")
TRAIL = [("sparks", [(0, 0), (1, 0)])]


def asked(game):
    game.press(pygame.K_w)
    game.wait(0.3, pace=0.1)
    assert isinstance(game.app.scene, Why)
    return game.app.scene


def test_why_is_offered_only_after_a_win_and_leads_back_to_it(game):
    scene = opened(game, WARM)
    play(game, [])
    assert "Why?" not in game.app.ui.widgets
    assert play(game, TRAIL).stars == 3
    asked(game)
    assert game.shows("Without the marked sparks") and game.shows("the door, taken for a wall")
    assert not game.shows("Failed try")  # It is the same as leaving the sparks out.
    game.press(pygame.K_ESCAPE)
    assert game.app.scene is scene and scene.result.passed and scene.record.count == 2


def test_a_spare_spark_and_the_last_failed_try_each_have_a_tab(game):
    opened(game, WARM)
    play(game, [("sparks", [(2, 9)])])
    play(game, [("sparks", [(0, 0), (1, 0), (0, 9)])])
    asked(game)
    game.press(pygame.K_2)
    assert game.shows("it was not needed")
    game.press(pygame.K_w)
    assert game.shows("Your last failed try")


def test_many_tabs_show_figures_and_keep_their_words_for_a_tip(launch):
    game = launch((960, 560))
    opened(game, WARM)
    play(game, TRAIL)
    why = asked(game)
    why._job.result.extend(why._job.result * 21)
    why.panes = []
    game.frame()
    game.hover(game.widget("Part 1").box.centre)
    assert "22" in game.app.ui.written and not game.shows("without → ")
    game.wait(1, pace=0.1)
    assert game.shows("Sparks A, without → ")


def test_both_tries_replay_in_step_and_end_as_they_did(game):
    opened(game, LIT)
    assert play(game, [("lantern", [(160, 1, 0), (200,)])]).stars == 3
    why = asked(game)
    game.press(pygame.K_SPACE)
    game.wait_until(lambda: why.panes[0].run.lantern, pace=0.2)
    game.click("Pause")
    assert why.panes[1].run.lantern is None and why.panes[1].episode == why.panes[0].episode
    game.press(pygame.K_SPACE)
    game.wait_until(lambda: why.panes[0].episode > 220, pace=0.2)
    game.click("Pause")
    assert [pane.board.snapshot.marks[-1].on_best > 0.9 for pane in why.panes] == [True, False]
    game.click("Timeline: Your try")
    game.wait(0.3, pace=0.1)
    assert game.shows("Episode 150 of 300") and [pane.episode for pane in why.panes] == [150] * 2
    game.press(pygame.K_SPACE)
    game.wait_until(lambda: not why.panes[0].run, pace=0.25)
    assert [pane.board.snapshot for pane in why.panes] == [p.side.result.last for p in why.panes]


def test_a_replay_that_is_sent_back_on_its_way_ends_where_it_was_sent(game):
    opened(game, WARM)
    play(game, TRAIL)
    pane = asked(game).panes[0]
    pane.go_to(200)
    pane.go_to(100)
    game.wait(0.3, pace=0.1)
    assert pane.episode == 100


def test_a_try_that_has_just_been_taken_apart_is_not_said_to_need_nothing(game):
    scene = opened(game, WARM)
    play(game, TRAIL)
    game.app.stack.append(Why(game.services, scene.result, None, "plain"))
    game.services.jobs.wait()
    game.frame(seconds=0)
    assert game.shows("Taking your try apart")


def test_a_card_keeps_off_its_own_cell_on_a_large_board(game, monkeypatch):
    cards, card = [], Callouts.card

    def placed(callouts, cell, *more):
        cards.append((card(callouts, cell, *more), callouts._centre(cell)))
        return cards[-1][0].inset(0)

    monkeypatch.setattr(Callouts, "card", placed)
    rows = [row.ljust(128, "#") for row in HAIRPIN.split()]
    opened(game, level_text("\n".join(["#" * 128] * 9 + rows + ["#" * 128] * 116)))
    play(game, [("sparks", [(9, 9)])])
    assert cards and not any(box.holds(centre) for box, centre in cards)


def test_pointing_at_a_cell_shows_its_four_values(game):
    scene = opened(game, WARM)
    point_at(game, (0, 0))
    right = scene.board.snapshot.opinion.moves[0, 1]
    assert right > 0 and f"{right:.2f}" in game.app.ui.written


def test_a_failed_try_shows_the_two_values_at_the_fork_and_the_false_wall(game):
    opened(game, WARM)
    assert not game.shows("False wall")
    play(game, [("sparks", [(0, 9)])])
    assert game.shows("False wall") and game.shows("the door, taken for a wall")


def test_a_lantern_that_nobody_walks_through_says_so(game):
    opened(
        game,
        level_text("\nS.G###.\n######.\n", "lantern", tiles="", rules="stock = { lantern = 99 }"),
    )
    game.click("Run")
    for place, idle in (((0, 6), True), ((0, 0), False)):
        game.drag(cell_pixel(game, place))
        game.wait(1.5, pace=0.1)
        assert game.shows("Nobody is walking") == idle and game.app.scene.run.lantern == place


def test_a_lantern_try_that_is_started_over_is_kept_with_the_light_put_out(game):
    scene = opened(game, LIT)
    game.click("Run")
    aim(game, [(160, 2, 12)])
    at_episode(game, 170)
    game.press(pygame.K_r)
    ((lit, out),) = (one.settings["lantern"] for one in scene.record.tries)
    assert tuple(lit[1:]) == (2, 12) and len(out) == 1 and 170 <= out[0] < 180
    assert scene.run.episode < 20 and game.shows("Your tries")


def test_a_click_on_a_piece_chooses_its_part(game):
    opened(game, WARM)
    play(game, [("sparks", [(0, 0), (1, 0), (0, 9)])])
    why = asked(game)
    game.drag(why.panes[0].board.live_board.camera.rect_of(9).center)
    assert game.shows("it was not needed")


def test_zoom_brings_the_fork_of_both_boards_closer_and_keeps_its_card_in_view(game):
    opened(game, WARM.replace(HAIRPIN.strip(), "\n".join(r + "#" * 9 for r in HAIRPIN.split())))
    play(game, TRAIL)
    why = asked(game)
    cameras = [pane.board.live_board.camera for pane in why.panes]
    whole, fork = cameras[0].size, why.panes[1].side.fork_after(300).cell
    game.press(pygame.K_z)
    game.frame()
    assert all(one.size >= 2 * whole and one.board.contains(one.rect_of(fork)) for one in cameras)
    assert game.shows("the door, taken for a wall")
    game.click("Zoom")
    game.frame()
    assert [camera.size for camera in cameras] == [whole] * 2


def test_a_route_that_they_take_up_at_the_very_end_is_still_named(game):
    scene = opened(game, WARM)
    play(game, [("sparks", [(0, 9)])])
    last, short = scene.result.last, scene.result.best_route
    long = last.routes[0]
    stages = Stage(5, long), Stage(200, short), Stage(last.episode, long)
    scene.board.snapshot = replace(last, stages=stages)
    game.frame()
    assert game.shows(f"at the end, {long.steps} steps")


def test_a_door_shows_its_time_only_when_it_is_pointed_at(game):
    opened(game, WARM)
    play(game, TRAIL)
    why = asked(game)
    assert "150" not in game.app.ui.written
    door = why.panes[0].level.world.letters.index("D")
    game.hover(why.panes[0].board.live_board.camera.rect_of(door).center)
    assert "150" in game.app.ui.written


def test_a_win_at_the_first_try_is_held_against_the_plan_that_the_board_suggests(game):
    scene = open_level(game, "the-meander")
    assert play(game, scene.rules.solution).stars == 3
    asked(game)
    assert game.shows("Tempting plan") and game.shows("On the pad past the ring the way back")
    assert not game.app.ui.shortened


def test_each_piece_has_the_letter_of_its_tab_on_the_board(game):
    opened(game, WARM)
    play(game, [("sparks", [(0, 0), (1, 0), (0, 9)])])
    asked(game)
    assert {"A", "B"} <= set(game.app.ui.written) and game.shows("Spark B")
