"""What the board and the cards say is so, over runs that a bot plays."""

import copy
import runpy
from collections import defaultdict, deque
from pathlib import Path
from statistics import fmean, median

import pytest

from qgame.endless import maze as mazes
from qgame.endless.changes import WAVE, Role
from qgame.endless.inputs import Act
from qgame.endless.ledger import Fault
from qgame.endless.maze import GEMS, WALL
from qgame.endless.outlook import break_in_river
from qgame.endless.run import Run
from qgame.endless.situation import Remark, situation_of
from qgame.endless.streak import Cause
from qgame.endless.upgrades import Upgrade
from qgame.scenes.endless.marks import GUIDED_SPARES
from qgame.scenes.endless.maze_view import MazeView


@pytest.fixture(scope="module")
def players():
    return runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "endless_players.py")


@pytest.fixture
def bots(players):
    return players["BOTS"]


@pytest.mark.slow
def test_each_cut_is_counted_down_and_only_the_first_spares_show_their_way(bots):
    guided = saves = 0
    for seed in (0, 3, 10, 11):
        bot = bots["chaser"](run := Run(seed))
        view, counts = MazeView(run), deque(maxlen=25)
        while run.tick < 2 * WAVE and not run.over:
            bot.step()
            counts.append(set(view.marks.counts))
            view.see(news := run.advance())
            view.update(0.1, moving=True)
            assert set(view.marks.counts) <= {*run.route, *(t.cell for t in run.threats)}
            causes = {turn.cause for turn in news.swings}
            for cut in (turn for turn in news.swings if turn.cause == Cause.CUT):
                # The river is read afresh only on every other tick.
                assert sum(cut.cell in shown for shown in counts) >= 23
            if view.marks.ways:
                guided += 1
                assert run.ledger.saves + run.ledger.cuts < GUIDED_SPARES
            if Cause.SPARE in causes and Cause.CUT not in causes:
                saves += 1
                assert situation_of(run).remark not in (Remark.LOST, Remark.GEM_GONE)
            if situation_of(run).remark == Remark.DOOR_SHUT:
                assert run.maze[break_in_river(run)] == WALL
            for loss in run.ledger.losses.values():
                moment, missed = loss.moment, loss.fault == Fault.MISSED
                assert not (missed and WALL in {moment.maze[cell] for cell in moment.better})
    assert guided and saves > 3 * GUIDED_SPARES


def ticks_to_teach(run, chance, card):
    run, trail = copy.deepcopy(run), chance.trail
    if card:
        run.offer = (card,)
        run.do(Act.PICK, 0)
    places = mazes.square(trail[len(trail) // 2], 1)
    run.do(Act.LIGHT, max(places, key=lambda at: len({*mazes.square(at, 1)} & {*trail[:-1]})))
    for ticks in range(40):
        if chance in run.taken or any(threat.spare == chance for threat in run.spares.secured):
            return ticks
        run.advance()
    return 40


@pytest.mark.slow
def test_the_cards_help_where_they_say(bots):
    cards, ticks = (None, Upgrade.ALPHA, Upgrade.TRACES, Upgrade.REPLAY), defaultdict(list)
    for seed in range(8):
        bot = bots["planner"](run := Run(seed))
        while run.tick < WAVE - 40:
            bot.step()
            for chance in run.advance().happened:
                spare_gem = chance.role == Role.SPARE and chance.letter in GEMS
                if (spare_gem or chance.role == Role.SHORTCUT) and chance.trail[0] in run.route:
                    for card in cards:
                        ticks[chance.role, card].append(ticks_to_teach(run, chance, card))
    door, spare = ({c: fmean(ticks[r, c]) for c in cards} for r in (Role.SHORTCUT, Role.SPARE))
    assert 5 <= median(ticks[Role.SHORTCUT, None]) <= 15 and spare[None] > door[None]
    assert max(spare[Upgrade.ALPHA], spare[Upgrade.REPLAY]) < 0.8 * spare[None]
    assert door[Upgrade.REPLAY] < door[Upgrade.TRACES] < door[None]
    assert spare[Upgrade.TRACES] > 0.85 * spare[None]


@pytest.mark.slow
def test_the_ending_tells_one_who_never_digs_of_it(players):
    runs, better = (
        [players["LAPSES"][name](Run(seed)).play() for seed in range(3)]
        for name in ("never digs", "the planner")
    )
    named = [loss for run in runs for loss in run.ledger.biggest() if loss.fault == Fault.UNDUG]
    lost = sum(run.points for run in better) - sum(run.points for run in runs)
    assert len(named) == len(runs) and sum(loss.points for loss in named) < lost
