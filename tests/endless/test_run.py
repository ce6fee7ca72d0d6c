"""The economy, the replay, and the truth of what Endless tells a player."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
from endless_runs import (
    SECOND,
    SEEDS,
    fresh,
    light,
    next_chance,
    next_gate,
    pick_no_charge,
    twin_of,
    until,
    wait,
)

from qgame.base.limits import InputError
from qgame.endless import maze as mazes
from qgame.endless import upgrades
from qgame.endless.changes import WAVE, Role
from qgame.endless.economy import (
    AGENTS,
    BATTERY,
    LEARNED,
    LIGHT,
    STEPS_A_TICK,
)
from qgame.endless.inputs import Act, Input
from qgame.endless.ledger import Fault
from qgame.endless.maze import GEMS, HOME_GEM, SIZE
from qgame.endless.rules import RULES
from qgame.endless.run import Run
from qgame.endless.situation import Remark, situation_of
from qgame.endless.sparks import BURNS
from qgame.endless.streak import Cause
from qgame.endless.trails import Trails
from qgame.endless.upgrades import Kit, Upgrade
from qgame.world.tiles import Event


def to_the_end(run, luck=None):
    while not run.over:
        pick_no_charge(run)
        if luck and run.tick % 12 == 0:
            cell = luck.choice([c.cell for c in run.chances] or range(SIZE))
            acts = [act for act in Act if run.can(act) and cell in run.targets(act)]
            run.do(Act.DARK if run.lantern else luck.choice(acts), cell)
        run.advance()
    return run


@pytest.mark.parametrize("seed", range(3))
def test_a_run_replays_exactly_from_its_seed_and_inputs(seed):
    run = to_the_end(fresh(seed), Random(seed))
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


def test_charge_is_what_the_agents_earned_and_points_are_that_times_the_streak():
    run = fresh(0)
    squad, charge, costs, run.streak.times = run.squad, run.charge, 0, 3
    run.do(Act.LIGHT, 0)
    trips, steps = squad.count(Event.GOAL).sum(), squad.steps
    for _ in range(3 * SECOND):
        run.advance()
        costs += (run.drain + LIGHT) / SECOND
    trips, steps = squad.count(Event.GOAL).sum() - trips, squad.steps - steps
    earned = trips * GEMS[HOME_GEM] / AGENTS
    assert run.ledger.points == pytest.approx(3 * earned)
    walking = (steps - trips) * mazes.STEP_REWARD / AGENTS
    assert run.charge - charge == pytest.approx(earned + walking - costs)


def test_a_full_battery_is_turned_into_points():
    run = fresh(0)
    run.charge, run.streak.times, run.offer = 0.9 * BATTERY, 2, (Upgrade.RECHARGE,)
    run.do(Act.PICK)
    assert run.advance().cashed == 2 * RULES.cashed <= run.points
    assert run.charge == pytest.approx((0.9 + 0.5) * BATTERY - RULES.cashed, abs=10)


def test_every_agent_takes_the_same_steps_and_haste_earns_nothing():
    run, hasty = fresh(2), 0
    for _ in range(3 * WAVE):
        before = run.squad.steps_by_agent
        income = wait(run, 1)
        assert set(run.squad.steps_by_agent - before) == {STEPS_A_TICK * run.haste}
        if run.haste > 1:
            hasty += 1
            ways = [
                mazes.way(run.maze, run.route[0], c) for c in range(SIZE) if run.maze[c] in GEMS
            ]
            assert income < 1.2 * max(map(run.pay_of, ways))
    assert hasty


def test_doing_nothing_ends_in_about_a_minute_and_is_told_what_it_missed():
    for seed in SEEDS:
        run = to_the_end(fresh(seed))
        assert 50 < run.seconds < 75 and run.ledger.passed > 4
        assert set(run.ledger.losses) <= {Fault.MISSED, Fault.CUT, Fault.UNDUG}
        moment = run.ledger.losses[Fault.MISSED].moment
        assert mazes.pay_of(moment.maze, moment.better) > mazes.pay_of(moment.maze, moment.river)


@pytest.mark.parametrize("role", [Role.SHORTCUT, Role.RICH])
def test_only_light_shows_a_chance_and_it_pays_best_once_the_light_is_out(role):
    for seed in SEEDS:
        run = fresh(seed)
        chance = next_chance(run, role)
        before = wait(run, 2 * SECOND)
        assert not run.routes.through(chance.cell)
        light(run, chance)
        wait(run, 4 * SECOND)
        assert run.routes.through(chance.cell) >= LEARNED and run.ledger.taken
        lit = wait(run, SECOND) - LIGHT
        run.do(Act.DARK)
        wait(run, 3)
        assert wait(run, SECOND) > 1.1 * max(before, lit)


def test_light_that_nobody_walks_through_teaches_nothing_and_is_named_at_the_end():
    for seed in SEEDS:
        run, dark = fresh(seed), fresh(seed)
        run.do(Act.LIGHT, next(c for c in range(SIZE) if not {*mazes.square(c, 1)} & {*run.route}))
        assert wait(run, 3 * SECOND) == wait(dark, 3 * SECOND)
        assert situation_of(run).remark == Remark.EMPTY_LIGHT
        run.do(Act.DARK)
        wait(run, 1)
        (loss,) = run.ledger.biggest()
        assert loss.fault == Fault.IDLE_LIGHT and loss.charge == pytest.approx(LIGHT, rel=0.15)


def test_light_on_a_door_to_come_is_called_early_but_not_idle_if_it_then_teaches_it():
    for seed in SEEDS:
        run = fresh(seed)
        door = until(
            run, lambda run=run: next((c for c in run.coming if c.role == Role.SHORTCUT), None)
        )
        light(run, door)
        wait(run, 2)
        if not run.lessons_in(run.lit):
            assert situation_of(run).remark in (Remark.TOO_SOON, Remark.TRAP_IN_LIGHT)
        until(run, lambda run=run, door=door: door in run.taken)
        run.do(Act.DARK)
        wait(run, 1)
        assert Fault.IDLE_LIGHT not in run.ledger.losses


def test_a_spare_taught_in_time_keeps_the_river_flowing_and_raises_the_streak():
    ticks_lost = {True: 0, False: 0}
    for seed in SEEDS:
        threat = next_gate(warned := fresh(seed))
        for taught in ticks_lost:
            run = twin_of(warned)
            run.streak.times = 9
            if taught:
                light(run, threat.spare)
            wait(run, threat.due - run.tick)
            run.do(Act.DARK)
            (turn,) = (turn for turn in run.streak.swings if turn.cause in (Cause.SPARE, Cause.CUT))
            assert turn.after - turn.before == (1 if taught else -RULES.cut_loss)
            assert (situation_of(run).remark == Remark.CUT) != taught
            for _ in range(3 * SECOND):
                wait(run, 1)
                ticks_lost[taught] += run.lost
            assert run.ledger.cuts == (not taught)
    assert ticks_lost[True] < ticks_lost[False] / 3


def test_a_spare_is_not_known_from_having_bumped_into_the_wall_that_was_there():
    for seed in SEEDS:
        run = fresh(seed)
        gem = next_chance(run, Role.RICH)
        light(run, gem)
        threat = until(run, lambda run=run: next(iter(run.threats), None))
        run.do(Act.DARK)
        wait(run, threat.spare.due - run.tick)
        assert run.spares.knowers(threat).sum() < LEARNED


def test_the_squad_takes_bait_that_is_lit_and_earns_less():
    for seed in range(4):
        run = fresh(seed)
        while not (bait := next((c for c in run.chances if c.role == Role.BAIT), None)):
            if rich := [c for c in run.chances if c.role == Role.RICH and c not in run.taken]:
                light(run, rich[0])
            elif run.lantern is not None:
                run.do(Act.DARK)
            wait(run, 1)
            assert run.tick < 10 * WAVE
        river, before = run.route, run.pay_of(run.route)
        light(run, bait)
        until(run, lambda run=run, bait=bait: bait in run.taken)
        run.do(Act.DARK)
        assert wait(run, SECOND) < before
        assert Fault.BAIT in run.ledger.losses or not run.pay_of(river)  # Theirs faded anyway.


def test_a_trap_costs_charge_only_in_the_light_and_pads_stop_the_falls():
    for seed in range(4):
        run = fresh(seed)
        (cell, *_) = until(run, lambda run=run: not run.lost and run.dangers(run.route))
        guarded = twin_of(run)
        guarded.kit[Upgrade.PAD] = 9
        for one in (run, guarded):
            assert Fault.FALLS not in one.ledger.losses
            one.do(Act.LIGHT, cell)
            wait(one, SECOND)
        assert situation_of(run).remark == Remark.TRAP_IN_LIGHT
        assert run.ledger.losses[Fault.FALLS].charge > LIGHT
        assert cell in guarded.pads and guarded.squad.falls.sum() < run.squad.falls.sum()
        assert Fault.FALLS not in guarded.ledger.losses


def test_sparks_teach_a_door_for_nothing_and_then_take_time_to_come_back():
    for seed in SEEDS:
        run = fresh(seed, Upgrade.SPARK)
        door = next_chance(run, Role.SHORTCUT)
        run.do(Act.SPARK, door.cell)
        wait(run, BURNS + 1)
        assert door in run.taken and not (run.sparks or run.light_cost or run.can(Act.SPARK))
        wait(run, RULES.sparks_return - BURNS)
        assert run.can(Act.SPARK)


@pytest.mark.parametrize("upgrade", [Upgrade.ALPHA, Upgrade.TRACES, Upgrade.REPLAY])
def test_a_better_learner_needs_less_light(upgrade):
    def ticks_lit(seed, *kit):
        run = fresh(seed, *kit)
        threat = next_gate(run)
        light(run, threat.spare)
        until(run, lambda: run.spares.knowers(threat).sum() >= LEARNED)
        return run.tick - threat.spare.due

    plain = sum(ticks_lit(seed) for seed in SEEDS)
    assert sum(ticks_lit(seed, upgrade) for seed in SEEDS) < 0.9 * plain


def test_the_wide_lantern_brings_gems_that_the_small_one_cannot_reach():
    def deepest(seed, *kit):
        run, depths = fresh(seed, *kit), set()
        for _ in range(3 * WAVE):
            wait(run, 1)
            depths |= {len(c.trail) - 1 for c in run.chances if c.role == Role.RICH}
        return max(depths)

    assert deepest(0) <= 3 < deepest(0, Upgrade.WIDE)
    run = fresh(0, Upgrade.WIDE)
    run.do(Act.WIDE_LIGHT, 100)
    assert run.squad.lantern_reach == 2 and set(run.lit) == set(mazes.square(100, 2))


def test_every_offer_has_three_upgrades_that_can_be_taken():
    for seed in range(20):
        kit, luck = Kit(), Random(seed)
        for wave in range(40):
            offer = upgrades.offer(seed, wave, kit, RULES.deck)
            assert len(set(offer)) == 3 and not (kit[Upgrade.REPLAY] and Upgrade.TRACES in offer)
            kit[luck.choice(offer)] += 1
            assert upgrades.learner_of(kit).epsilon == 0


def test_a_spare_that_was_once_known_counts_though_the_count_slips_back(monkeypatch):
    run = fresh(SEEDS[0])
    threat = next_gate(run)
    light(run, threat.spare)
    until(run, lambda: threat in run.spares.secured)
    saves, cuts = run.ledger.saves, run.ledger.cuts
    monkeypatch.setattr(run.spares, "knowers", lambda _: np.zeros(AGENTS, bool))
    wait(run, threat.due - run.tick)
    assert (run.ledger.saves, run.ledger.cuts) == (saves + 1, cuts)


def test_a_spare_that_was_never_beside_the_river_costs_no_streak(monkeypatch):
    run = fresh(SEEDS[0])
    threat, run.streak.times = next_gate(run), 9
    monkeypatch.setattr(Trails, "river_by", lambda *_: ())
    wait(run, threat.due - run.tick)
    assert run.maze[threat.cell] == mazes.WALL and (run.streak.times, run.ledger.cuts) == (9, 0)


def test_sparks_reach_back_to_a_river_that_has_moved():
    run = fresh(0, Upgrade.SPARK)
    gem = next_chance(run, Role.RICH)
    fork = run.route.index(gem.trail[0])
    river, run.route = run.route, run.route[: fork - 1]
    assert run.stock.trail_to(gem.cell) == river[fork - 2 : fork] + gem.trail[:-1]


def test_a_squad_on_the_home_gem_is_hardly_ever_without_a_rich_one_to_learn():
    for seed in range(4):
        run, without = fresh(seed), 0
        wait(run, WAVE)
        for _ in range(WAVE):
            wait(run, 1)
            offered = any(c.role == Role.RICH for c in (*run.chances, *run.coming))
            without = 0 if offered else without + 1
            assert without < 2 * SECOND


def test_sparks_that_are_laid_before_a_spare_has_come_wait_and_teach_it():
    for seed in SEEDS:
        run = fresh(seed, Upgrade.SPARK)
        threat = until(run, lambda run=run: next(iter(run.threats), None))
        run.do(Act.SPARK, threat.spare.cell)
        wait(run, threat.spare.due - run.tick)
        assert run.sparks
        wait(run, threat.due - run.tick)
        assert (run.ledger.saves, run.ledger.cuts) == (1, 0)


def test_sparks_enter_a_door_from_upstream_however_it_was_dealt():
    run = fresh(0, Upgrade.SPARK)
    door = next_chance(run, Role.SHORTCUT)
    run.chances = [replace(door, trail=door.trail[::-1])]
    assert run.stock.trail_to(door.cell) == door.trail[:-1]


def test_a_spare_that_is_walled_in_costs_no_streak():
    run = fresh(0)
    threat = next_gate(run)
    run.maze = mazes.changed(run.maze, {threat.spare.cell: mazes.WALL})
    run.ledger.taken = 1  # Or the first shortcut would be pointed out instead.
    assert situation_of(run).remark == Remark.SPARE_WALLED_IN
    wait(run, threat.due - run.tick)
    assert run.maze[threat.cell] == mazes.WALL and not run.ledger.cuts
