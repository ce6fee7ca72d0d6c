"""Walls that the player digs, and what the game says that they bring in."""

from itertools import permutations

import pytest
from endless_runs import SECOND, SEEDS, fresh, light, twin_of, until, wait

from qgame.base.limits import InputError
from qgame.endless import maze as mazes
from qgame.endless import outlook
from qgame.endless.changes import WAVE, Role
from qgame.endless.dig_audit import promising
from qgame.endless.earlier_rules import RULES_OF_2_4
from qgame.endless.economy import BATTERY, DIG, DIG_LIFE, DIGS_A_WALL, LEARNED
from qgame.endless.inputs import Act
from qgame.endless.ledger import LAST_STRETCH, Fault, Flaw, Loss, Moment
from qgame.endless.maze import FLOOR, WALL
from qgame.endless.rules import RULES
from qgame.endless.run import Run
from qgame.endless.upgrades import Upgrade
from qgame.endless.verdicts import verdicts_on
from qgame.text.endless import refusal


def in_wave_two(seed):
    run = fresh(seed)
    assert not run.digs.cracks and not run.can(Act.DIG)
    wait(run, WAVE)
    run.offer = ()
    until(run, lambda: run.digs.cracks and not run.lost)
    return run


def dig(run, site):
    run.do(Act.DIG, site.cell)
    wait(run, 2 * SECOND)
    run.do(Act.DARK)


@pytest.mark.slow
def test_a_dug_wall_is_paid_for_lit_learned_and_shut():
    for seed in SEEDS:
        run = in_wave_two(seed)
        site, charge, dug_on = (
            min(run.digs.cracks, key=lambda site: site.steps),
            run.charge,
            run.tick,
        )
        run.do(Act.DIG, site.cell)
        assert (run.maze[site.cell], run.lantern, run.charge) == (FLOOR, site.cell, charge - DIG)
        until(run, lambda run=run, site=site: run.routes.through(site.cell) >= LEARNED)
        assert run.tick < dug_on + 4 * SECOND
        run.do(Act.DARK)
        wait(run, dug_on + DIG_LIFE - run.tick)
        assert run.maze[site.cell] == WALL and run.ledger.good_digs + run.ledger.poor_digs == 1


def test_a_wall_is_used_up_by_its_digs():
    run = in_wave_two(0)
    wall = min(run.digs.cracks, key=lambda site: site.steps)
    for _ in range(DIGS_A_WALL):
        until(run, lambda: wall.cell in run.targets(Act.DIG))
        dig(run, wall)
    until(run, lambda: wall.cell in {site.cell for site in run.digs.walls})
    with pytest.raises(InputError, match="is not possible"):
        run.do(Act.DIG, wall.cell)


def test_a_dig_needs_a_crack_and_leaves_some_charge():
    run = in_wave_two(0)
    with pytest.raises(InputError, match="dig 0 is not possible"):
        run.do(Act.DIG, 0)
    run.charge = DIG
    with pytest.raises(InputError, match="is not possible"):
        run.do(Act.DIG, run.digs.cracks[0].cell)


def takings_and_truth(run, site):
    """What the game says that a dig brought in, and what a twin that did not dig earned less."""
    twin, incomes = twin_of(run), 0.0
    run.do(Act.DIG, site.cell)
    for tick in range(DIG_LIFE):
        if tick == 2 * SECOND:
            run.do(Act.DARK)
        for one in (run, twin):
            one.offer, one.charge = (), BATTERY / 2
        news = run.advance()
        twin.advance()
        incomes += (run.income - twin.income) / SECOND
    return news.takings[0].profit + DIG, incomes


@pytest.mark.slow
def test_a_dig_is_said_to_bring_in_about_what_it_does_and_a_long_loop_more():
    said, true = {min: 0, max: 0}, {min: 0, max: 0}
    for seed in SEEDS:
        run = in_wave_two(seed)
        for choose in said:
            takings, truth = takings_and_truth(
                twin_of(run), choose(run.digs.cracks, key=lambda s: s.steps)
            )
            said[choose] += takings
            true[choose] += truth
    assert said[min] == pytest.approx(true[min], rel=0.3)
    assert true[min] > 3 * true[max] and said[min] > 3 * said[max]


def test_a_short_loop_on_the_home_gem_is_named_as_a_poor_dig():
    for seed in range(4):
        run = in_wave_two(seed)
        site = max(run.digs.cracks, key=lambda site: site.steps)
        assert not promising(run, [site])
        dig(run, site)
        wait(run, DIG_LIFE)
        assert run.ledger.losses[Fault.POOR_DIG].moment.cell == site.cell


def flaw_of(run, site, lit):
    run.do(Act.DIG, site.cell)
    if lit:
        wait(run, 2 * SECOND)
    run.do(Act.DARK)
    while not (shut := [dig for dig in run.advance().takings if dig.cell == site.cell]):
        run.offer, run.charge = (), BATTERY / 2
    return shut[0].flaw


def test_a_dig_that_is_left_dark_is_called_unused_and_a_taught_one_is_not():
    dark, lit = [], []
    for seed in SEEDS:
        run = in_wave_two(seed)
        site = min(run.digs.cracks, key=lambda site: site.steps)
        dark.append(flaw_of(twin_of(run), site, lit=False))
        lit.append(flaw_of(run, site, lit=True))
    assert dark.count(Flaw.UNUSED) >= 6 and Flaw.UNUSED not in lit


def rivals_in(run):
    """Two cracks of which the second adds nothing to the first, and alone saves nearly as much."""

    def saving(*sites):
        maze = mazes.changed(run.maze, {site.cell: FLOOR for site in sites})
        return len(run.route) - 1 - mazes.distances(maze, run.route[:1])[run.route[-1]]

    for best, rival in permutations(run.digs.cracks, 2):
        if saving(best, rival) == saving(best) > saving(rival) >= 0.7 * saving(best):
            return best, rival
    return None


def test_one_of_two_walls_that_skip_the_same_loop_is_called_outdone():
    flaws = []
    for run in map(in_wave_two, SEEDS):
        if rivals := rivals_in(run):
            run.do(Act.DIG, rivals[1].cell)
            flaws.append(flaw_of(run, rivals[0], lit=True))
    assert len(flaws) >= 3 and flaws.count(Flaw.OUTDONE) >= 0.75 * len(flaws), flaws


def test_a_run_with_digs_replays_exactly():
    run = Run(3)
    while not run.over:
        if run.offer:
            run.do(Act.PICK)
        rich = [c for c in run.chances if c.role == Role.RICH and c not in run.taken]
        if run.tick % 30 == 0 and run.digs.cracks and run.can(Act.DIG):
            run.do(Act.DIG, run.digs.cracks[0].cell)
        elif run.tick % 30 == 0 and rich:
            light(run, rich[0])
        elif run.tick % 30 == 20:
            run.do(Act.DARK)
        run.advance()
    again = Run.replayed(3, run.inputs, run.tick)
    assert Act.DIG in {act for _, act, _ in run.inputs} and again.ledger == run.ledger


def test_a_player_who_digs_the_battery_flat_is_told_of_it():
    run = in_wave_two(0)
    while not run.over:
        while run.digs.cracks and run.can(Act.DIG):
            run.do(Act.DIG, max(run.digs.cracks, key=lambda site: site.steps).cell)
        run.advance()
    assert run.ledger.poor_digs == run.digs.made.total() > 1
    assert Fault.POOR_DIG in {loss.fault for loss in run.ledger.biggest()}


def test_props_keep_a_door_open_and_fresh_cracks_give_a_used_wall_another_dig():
    run = in_wave_two(SEEDS[0])
    wall = run.digs.cracks[0].cell
    run.digs.made[wall] = DIGS_A_WALL
    assert wall not in run.targets(Act.DIG)
    for card in (Upgrade.CRACKS, Upgrade.PROPS):
        run.offer = (card,)
        run.do(Act.PICK)
    run.do(Act.DIG, wall)
    wait(run, DIG_LIFE + RULES.propped - 1)
    assert run.maze[wall] == FLOOR and not run.digs.left(wall)
    wait(run, 1)
    assert run.maze[wall] == WALL


def test_the_light_for_a_door_is_shifted_off_a_red_cell():
    run = fresh(SEEDS[0])
    door = next(slot for slot, (a, b) in mazes.SLOTS.items() if abs(a - b) == 2 and slot > 100)
    side = mazes.SLOTS[door][0]
    run.maze = mazes.changed(mazes.FLOOR * mazes.SIZE, {side + 2 * mazes.WIDTH: mazes.TRAP})
    assert outlook.safe_light_on(run, door) == door - mazes.WIDTH


def test_an_early_loss_is_blamed_for_the_end_only_if_charge_could_have_been_kept():
    for rules, since, blamed in (
        (RULES_OF_2_4, LAST_STRETCH, True),
        (RULES_OF_2_4, LAST_STRETCH + 1, False),
        (RULES, 10 * LAST_STRETCH, True),
    ):
        run = Run(SEEDS[0], rules)
        run.ledger.lose(Loss(Fault.POOR_DIG, Moment(0, 0, run.maze, run.route), DIG, DIG), 0, 0)
        run.tick, run.charge = since, 0
        assert any(verdict.fatal for verdict in verdicts_on(run)) == blamed


def test_a_light_that_was_left_on_long_ago_is_still_what_ended_the_run():
    for seed in (1, 2, 3):
        run = fresh(seed)
        while not run.over:
            if run.offer:
                run.do(Act.PICK)
            if run.tick == 20:
                run.do(Act.LIGHT, 0)
            run.advance()
        assert verdicts_on(run)[-1].loss.fault == Fault.IDLE_LIGHT and verdicts_on(run)[-1].fatal


def test_a_wall_that_is_still_open_says_so():
    run = in_wave_two(0)
    run.do(Act.DIG, wall := run.digs.cracks[0].cell)
    assert refusal(run, Act.DIG, wall).startswith("Still open")
