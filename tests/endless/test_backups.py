"""No charge is lost to a full battery, so what is saved early lengthens the run."""

import pytest
from endless_runs import SECOND, SEEDS, fresh, pick_no_charge

from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.economy import BATTERY, TOP_UP_BELOW


def to_the_end(run):
    while not run.over:
        pick_no_charge(run)
        yield run.advance()


def test_charge_is_kept_through_jackpots_and_top_ups():
    run = fresh(SEEDS[0])
    run.charge = 2 * BATTERY
    stored, jackpots, top_ups = run.stored, 0, 0
    for _ in range(39 * SECOND):
        if run.tick == 20 * SECOND:
            stored, run.charge = stored - run.charge, 0.001
        news = run.advance()
        stored += (run.income - run.drain) / TICKS_A_SECOND
        jackpots, top_ups = jackpots + bool(news.cashed), top_ups + news.topped_up
        assert run.stored == pytest.approx(stored, abs=10) and run.charge >= TOP_UP_BELOW
    assert (jackpots, run.backups) == (4, 4 - top_ups) and top_ups


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_a_run_ends_only_when_its_backups_are_gone(seed):
    plain, thrifty = fresh(seed), fresh(seed)
    thrifty.backups = 3
    assert [sum(news.topped_up for news in to_the_end(run)) for run in (plain, thrifty)] == [0, 3]
    assert thrifty.tick > plain.tick + 15 * SECOND
