"""The economy, the replay, and the truth of what Endless tells a player."""

from random import Random

import numpy as np
import pytest

from qgame.base.limits import InputError
from qgame.endless import maze as mazes
from qgame.endless import upgrades
from qgame.endless.changes import DETOUR_AT, FIRST_CHANCE, TICKS_A_SECOND, WARNING, WAVE
from qgame.endless.ledger import LATELY, Ledger, Lesson
from qgame.endless.maze import GEMS, HOME_GEM, SIZE, SLOTS, TRAP, WALL
from qgame.endless.run import AGENTS, BATTERY, FALL, LIGHT, STEPS_A_TICK, Act, Input, Run
from qgame.endless.situation import Remark, dangers, situation_of
from qgame.endless.upgrades import Card, Kit, Upgrade
from qgame.world.tiles import Event

SEEDS = range(12)
SECOND = TICKS_A_SECOND


def wait(run, ticks):
    """Takes the first of each offer. Returns the mean income."""
    incomes = []
    while len(incomes) < ticks and not run.over:
        if run.offer:
            run.do(Act.PICK)
        run.advance()
        incomes.append(run.income)
    return np.mean(incomes)


def at_the_first_door(seed, *kit):
    run = Run(seed)
    wait(run, FIRST_CHANCE + WARNING)
    for upgrade in kit:
        run.offer = (Card(upgrade),)
        run.do(Act.PICK)
    return run, run.chances[0].cell


def near_side(run, door):
    return min(SLOTS[door], key=run.route.index)


def until(run, found):
    """Keeps the battery full."""
    while not (thing := found()):
        assert run.tick < 20 * WAVE
        run.charge = BATTERY
        wait(run, 1)
    return thing


def play_at_random(seed):
    run, luck = Run(seed), Random(seed)
    while not run.over:
        if run.offer:
            run.do(Act.PICK, luck.randrange(3))
        if run.tick % 8 == 0:
            cell = luck.choice([c.cell for c in run.chances] or range(SIZE))
            acts = [act for act in Act if run.can(act)]
            run.do(Act.DARK if run.lantern else luck.choice(acts), cell)
        run.advance()
    return run


@pytest.mark.parametrize("seed", range(4))
def test_a_run_replays_exactly_from_its_seed_and_inputs(seed):
    run = play_at_random(seed)
    again = Run.replayed(seed, run.inputs, run.tick)
    assert run.wave > 1 and again.over and again.ledger == run.ledger
    assert np.array_equal(again.squad.q, run.squad.q)


@pytest.mark.parametrize(
    ("inputs", "ticks", "cause"),
    [
        ([Input(5, Act.LIGHT, SIZE)], 9, "on tick 5, light 299"),
        ([Input(5, Act.SPARK, 30)], 9, "spark 30 is not possible"),
        ([Input(5, Act.PICK)], 9, "pick 0 is not possible"),
        ([Input(5, Act.DARK), Input(4, Act.DARK)], 9, "never comes to tick 4"),
        ([], WAVE + 1, "never comes to tick 401"),
    ],
)
def test_inputs_that_no_run_could_have_had_are_refused(inputs, ticks, cause):
    with pytest.raises(InputError, match=cause):
        Run.replayed(0, inputs, ticks)


def test_a_seed_gives_the_same_maze_whatever_the_player_does():
    played = play_at_random(5)
    idle = Run(5)
    until(idle, lambda: idle.tick == played.tick)
    assert (idle.maze, idle.coming) == (played.maze, played.coming)


def test_points_and_charge_are_what_the_agents_earned():
    run, door = at_the_first_door(0)
    run.do(Act.LIGHT, door)
    squad, gems, charge, costs = run.squad, run.ledger.gems, run.charge, 0
    trips, steps = squad.count(Event.GOAL).sum(), squad.steps
    for _ in range(3 * SECOND):
        run.advance()
        costs += (run.drain + LIGHT) / SECOND
    trips, steps = squad.count(Event.GOAL).sum() - trips, squad.steps - steps
    earned = trips * GEMS[HOME_GEM] / AGENTS
    assert run.ledger.gems - gems == pytest.approx(earned)
    walking = (steps - trips) * mazes.STEP_REWARD / AGENTS
    assert run.charge - charge == pytest.approx(earned + walking - costs)


def test_no_agent_is_held_back_in_a_long_run():
    run = Run(2)
    before = run.squad.steps_by_agent
    until(run, lambda: run.tick == 15 * WAVE)
    assert set(run.squad.steps_by_agent - before) == {run.tick * STEPS_A_TICK}


def test_doing_nothing_ends_in_about_a_minute():
    runs = [Run(seed) for seed in range(7)]
    for run in runs:
        wait(run, 10 * WAVE)
    assert 50 < np.median([run.seconds for run in runs]) < 75
    assert {run.ledger.lesson for run in runs} == {Lesson.NEVER_LIT}


def test_the_first_door_is_a_shortcut_that_only_light_shows():
    for seed in SEEDS:
        run, door = at_the_first_door(seed)
        before = wait(run, 5 * SECOND)
        assert not run.routes.through(door) and situation_of(run) == (Remark.FIRST_DOOR, door)
        run.do(Act.LIGHT, door)
        wait(run, 3 * SECOND)
        assert run.routes.through(door) == AGENTS and run.ledger.taken
        lit = wait(run, SECOND)
        run.do(Act.DARK)
        wait(run, 3)
        assert wait(run, SECOND) > 1.1 * max(before, lit)


def test_light_that_nobody_walks_through_teaches_nothing():
    for seed in SEEDS:
        (run, _), (dark, _) = at_the_first_door(seed), at_the_first_door(seed)
        run.do(Act.LIGHT, next(c for c in range(SIZE) if not {*mazes.square(c, 1)} & {*run.route}))
        assert wait(run, 2 * SECOND) == wait(dark, 2 * SECOND)
        assert situation_of(run).remark == Remark.EMPTY_LIGHT
        assert run.ledger.lesson == Lesson.EMPTY_LIGHT


def test_light_that_is_left_on_is_named_at_the_end():
    run, door = at_the_first_door(3)
    run.do(Act.LIGHT, door)
    wait(run, 4 * SECOND)
    assert situation_of(run).remark == Remark.LEARNED
    wait(run, 10 * WAVE)
    assert run.over and run.ledger.lesson == Lesson.LONG_LIGHT


def test_a_squad_that_was_lost_at_the_end_is_told_so_before_any_other_fault():
    ledger = Ledger(lit_ticks=10, stale_ticks=10)
    ledger.lost.extend([True] * LATELY + [False] * (LATELY // 2))
    assert ledger.lesson == Lesson.LONG_LIGHT
    ledger.lost.extend([True] * (LATELY // 2 + 1))
    assert ledger.lesson == Lesson.LOST


def test_agents_turn_back_in_a_dark_doorway_and_a_second_spark_carries_them_through():
    one, two = [], []
    for seed in SEEDS:
        run, door = at_the_first_door(seed, Upgrade.SPARK, Upgrade.SPARK)
        for cell, users in ((near_side(run, door), one), (door, two)):
            run.do(Act.SPARK, cell)
            wait(run, 3 * SECOND)
            users.append(run.routes.through(door) / AGENTS)
        assert run.ledger.light == 0
    assert 0.3 < np.mean(one) < 0.8 and np.mean(two) > 0.95


def test_light_that_stops_short_of_the_doorway_is_remarked_on():
    run, door = at_the_first_door(2027)
    run.do(Act.LIGHT, 2 * near_side(run, door) - door)
    wait(run, 3 * SECOND)
    assert situation_of(run).remark == Remark.TURNING_BACK


def test_a_trap_costs_charge_only_in_the_light_and_a_pad_stops_the_falls():
    for seed in range(6):
        run = Run(seed)
        run.kit[Upgrade.PAD] = 9
        (cell, *_) = until(run, lambda run=run: dangers(run, [*run.route]))
        wait(run, SECOND)
        assert run.ledger.fallen == 0
        run.do(Act.LIGHT, cell)
        wait(run, SECOND)
        assert run.ledger.fallen > AGENTS and situation_of(run).remark == Remark.TRAP_IN_LIGHT
        assert run.ledger.falls == pytest.approx(run.ledger.fallen * FALL / AGENTS)
        for risky in dangers(run, run.lit):
            run.do(Act.PAD, risky)
        fallen = run.ledger.fallen
        wait(run, SECOND)
        assert run.ledger.fallen == fallen and TRAP in run.maze


def test_the_squad_finds_its_own_way_round_a_gate():
    for seed in range(2, 8):
        run = Run(seed)
        until(run, lambda run=run: run.tick == DETOUR_AT + WARNING + 5 * SECOND + 1)
        assert not run.lost and all(run.maze[cell] != WALL for cell in run.route)


@pytest.mark.parametrize("upgrade", [Upgrade.ALPHA, Upgrade.TRACES, Upgrade.REPLAY])
def test_a_better_learner_unlearns_a_shut_door_sooner(upgrade):
    def ticks_lost(seed, *kit):
        run, door = at_the_first_door(seed, *kit)
        run.do(Act.LIGHT, door)
        wait(run, 2 * SECOND)
        run.do(Act.DARK)
        until(run, lambda: door not in run.passing)
        return sum(wait(run, 1) < 40 for _ in range(5 * SECOND))

    plain = sum(ticks_lost(seed) for seed in range(8))
    assert sum(ticks_lost(seed, upgrade, upgrade) for seed in range(8)) < 0.9 * plain


def test_the_wide_lantern_a_charged_card_and_moving_a_piece():
    run, door = at_the_first_door(0, Upgrade.WIDE, Upgrade.SPARK)
    run.do(Act.WIDE_LIGHT, door)
    assert run.squad.lantern_reach == 2 and set(run.lit) == set(mazes.square(door, 2))
    for cell, placed in ((24, [24]), (26, [26]), (26, [])):
        run.do(Act.SPARK, cell)
        assert run.pieces[Act.SPARK] == placed and len(run.squad.settings.sparks) == len(placed)
    for before, after in ((0.5, 0.5 + upgrades.RECHARGE), (0.9, 1)):
        run.charge, run.offer = before * BATTERY, (Card(Upgrade.PAD, charged=True),)
        run.do(Act.PICK)
        assert run.charge == pytest.approx(after * BATTERY)


def test_every_offer_has_three_upgrades_that_can_be_taken():
    for seed in range(20):
        kit, luck = Kit(), Random(seed)
        for wave in range(40):
            offer = upgrades.offer(seed, wave, kit)
            assert not (kit[Upgrade.REPLAY] and Upgrade.TRACES in dict(offer))
            kit[luck.choice(offer).upgrade] += 1
            assert len(dict(offer)) == 3 and sum(card.charged for card in offer) == 1
            assert upgrades.learner_of(kit).epsilon == 0
