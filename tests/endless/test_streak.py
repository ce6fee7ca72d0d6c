"""What raises the streak and what lowers it, and that the ending charges each to its cause."""

import numpy as np
import pytest
from endless_runs import SECOND, SEEDS, fresh, light, next_chance, next_gate, twin_of, until, wait

from qgame.endless import maze as mazes
from qgame.endless.changes import WAVE, Role
from qgame.endless.economy import AGENTS, SPILL
from qgame.endless.inputs import Act
from qgame.endless.ledger import Fault
from qgame.endless.outlook import risky_cells
from qgame.endless.rules import RULES
from qgame.endless.situation import Remark, situation_of
from qgame.endless.streak import Cause
from qgame.endless.upgrades import Upgrade
from qgame.text.endless_ending import lesson_of


def swings(run, ticks, cause):
    turns = []
    for _ in range(ticks):
        wait(run, 1)
        turns += [turn.after - turn.before for turn in run.streak.swings if turn.cause == cause]
    return turns


@pytest.mark.parametrize("role", [Role.SHORTCUT, Role.RICH])
def test_a_find_adds_one_and_a_missed_one_is_named(role):
    for seed in SEEDS:
        chance = next_chance(run := fresh(seed), role)
        dark = twin_of(run)
        light(run, chance)
        assert set(swings(run, 4 * SECOND, Cause.FIND)) == {1}
        assert not swings(dark, 4 * SECOND, Cause.FIND)
        wait(dark, WAVE - dark.tick)
        assert dark.ledger.forgone[Fault.MISSED]


def test_a_dug_door_adds_nothing():
    run = fresh(0)
    site = min(until(run, lambda: not run.lost and run.digs.cracks), key=lambda site: site.steps)
    run.do(Act.DIG, site.cell)
    assert not swings(run, 3 * SECOND, Cause.FIND) and site.cell in run.route


def test_a_trap_in_the_light_is_one_slip_and_none_in_the_dark_or_with_guards():
    for seed in SEEDS:
        run = fresh(seed)
        (cell, *_) = until(run, lambda run=run: not run.lost and run.dangers(run.route[:-1]))
        run.streak.times = 20
        dark, guarded = twin_of(run), twin_of(run)
        guarded.kit[Upgrade.PAD] = 9
        for one in (run, guarded):
            one.do(Act.LIGHT, cell)
        assert swings(run, 3 * SECOND, Cause.TRAP) == [-RULES.slip_loss]
        assert max(run.streak.falls.values()) > SPILL
        assert run.ledger.forgone[Fault.FALLS] == RULES.slip_loss
        assert not any(swings(one, 3 * SECOND, Cause.TRAP) for one in (dark, guarded))


def test_the_cells_beside_a_trap_are_red_before_it_grows():
    for seed in range(4):
        run = fresh(seed)
        trap = until(run, lambda run=run: [c for c in run.coming if c.letter == mazes.TRAP])[0]
        warned = risky_cells(run)
        wait(run, trap.due - run.tick)
        assert set(run.dangers(mazes.beside(trap.cell))) & set(run.route) <= warned


@pytest.mark.slow
def test_lit_bait_is_a_slip_only_if_the_river_then_pays_less():
    slips = 0
    for seed in SEEDS:
        run = fresh(seed)
        while not (bait := next((c for c in run.chances if c.role == Role.BAIT), None)):
            rich = [c for c in run.chances if c.role == Role.RICH and c not in run.taken]
            light(run, rich[0]) if rich else run.do(Act.DARK)
            wait(run, 1)
        run.do(Act.DARK)
        run.streak.times, before = 20, run.pay_of(run.route)
        dark = twin_of(run)
        light(run, bait)
        if turns := swings(run, 4 * SECOND, Cause.BAIT):
            slips += 1
            assert turns == [-RULES.slip_loss] and run.pay_of(run.trails.river_by(bait)) < before
        assert not swings(dark, 4 * SECOND, Cause.BAIT)
    assert slips > len(SEEDS) / 2


def test_the_points_that_a_slip_is_said_to_cost_are_what_its_streak_would_have_added():
    run = fresh(0)
    (cell, *_) = until(run, lambda: not run.lost and run.dangers(run.route[:-1]))
    run.streak.times = 50
    run.do(Act.LIGHT, cell)
    until(run, lambda: run.ledger.forgone[Fault.FALLS])
    run.do(Act.DARK)
    spared, said = twin_of(run), run.ledger.losses[Fault.FALLS].points
    spared.streak.times += RULES.slip_loss
    for one in (run, spared):
        wait(one, 20 * SECOND)
    said = run.ledger.losses[Fault.FALLS].points - said
    assert 0 < said == pytest.approx(spared.ledger.points - run.ledger.points)


@pytest.mark.parametrize(("pips", "loss"), [(0, 5), (6, 3), (11, 1)])
def test_a_spare_that_was_nearly_taught_costs_less(pips, loss, monkeypatch):
    threat = next_gate(run := fresh(0))
    run.streak.times = 20
    monkeypatch.setattr(run.spares, "knowers", lambda _: np.arange(AGENTS) < pips)
    assert swings(run, threat.due - run.tick, Cause.CUT) == [-loss]


@pytest.mark.parametrize(("act", "blamed"), [(Act.SPARK, "sparks"), (Act.LIGHT, "the light")])
def test_falls_are_blamed_on_the_tool_that_caused_them(act, blamed):
    run = fresh(0, Upgrade.SPARK)
    (cell, *_) = until(run, lambda: not run.lost and run.dangers(run.route[:-1]))
    run.do(act, cell)
    wait(run, SECOND)
    assert lesson_of(run.ledger.losses[Fault.FALLS]).title == f"Keep {blamed} off red"


def test_a_guard_where_a_shortcut_begins_is_named_and_keeps_it_from_being_learned():
    for seed in SEEDS:
        run = fresh(seed, Upgrade.PAD)
        door = next_chance(run, Role.SHORTCUT)
        way_in = run.trails.to(door)[0]
        wall = next(cell for cell in mazes.beside(way_in) if run.maze[cell] == mazes.WALL)
        run.maze = mazes.changed(run.maze, {wall: mazes.TRAP})
        run.do(Act.LIGHT, way_in)
        wait(run, 2 * SECOND)
        assert situation_of(run).remark == Remark.GUARDED and door not in run.taken
