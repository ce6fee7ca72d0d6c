"""Watches a run, and enters its losses in its ledger. Nothing here bears on the run itself."""

from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING

from qgame.endless import maze as mazes
from qgame.endless.changes import TICKS_A_SECOND, WORTHWHILE, Change, Threat
from qgame.endless.economy import PACE
from qgame.endless.ledger import TIME_TO_TEACH, Fault, Loss, Moment
from qgame.endless.maze import Route
from qgame.endless.streak import EARNING, Cause, Swing

if TYPE_CHECKING:
    from qgame.endless.run import Run

TIME_TO_PUT_OUT = 2 * TICKS_A_SECOND
FAULTS = {Cause.CUT: Fault.CUT, Cause.BAIT: Fault.BAIT, Cause.TRAP: Fault.FALLS}


class Audit:
    def __init__(self, run: "Run") -> None:
        self._run = run
        self._latest: dict[Fault, Moment] = {}  # Of each fault that can cost the streak.
        self._missed: dict[Change, Moment] = {}  # What would have paid, and is still open.
        self._idle_ticks, self._lit_since, self._pay = 0, 0, 0.0
        self._idle_losses: list[Loss] = []

    def note_cut(self, threat: Threat) -> None:
        moment = self._moment(threat.cell, self._run.trails.river_by(threat.spare))
        self._latest[Fault.CUT] = replace(
            moment, spare=(threat.spare.cell, int(self._run.spares.knowers(threat).sum()))
        )

    def note_tick(self, earned: float, falls: float) -> None:
        """Both are in charge."""
        run = self._run
        if run.cut and (cut := self._latest.get(Fault.CUT)):
            due = mazes.pay_of(cut.maze, cut.better) * PACE / TICKS_A_SECOND
            self._lose(Fault.CUT, cut.tick, due - earned, cut)
        if falls and (risky := run.dangers(sorted(run.exploring))):
            self._lose(Fault.FALLS, risky[0], falls, self._moment(risky[0]))
        self._note_bait()
        if not run.lost:
            self._note_missed()
        self._note_idle_light(earned)
        for swing in run.streak.swings:
            self._note_swing(swing)
        self._note_lower_streak(earned)

    def _note_idle_light(self, earned: float) -> None:
        """It is entered once the light moves on, and not if the river has gained meanwhile."""
        run, pay = self._run, self._run.pay_of(self._run.route)
        if run.lit_since != self._lit_since or run.over:
            for loss in self._idle_losses:
                run.ledger.lose(loss, self._lit_since, run.tick)
            self._lit_since, self._idle_losses = run.lit_since, []
        if pay > self._pay:
            self._idle_ticks, self._idle_losses = 0, []
        idle = run.lantern is not None and not run.lessons_in(run.lit)
        self._idle_ticks, self._pay = (self._idle_ticks + 1) * idle, pay
        if run.lantern is not None and self._idle_ticks > TIME_TO_PUT_OUT:
            slowed = max(0.0, pay / TICKS_A_SECOND - earned) * (not run.lost)
            wasted = run.light_cost / TICKS_A_SECOND + slowed
            moment = self._idle_losses[0].moment if self._idle_losses else self._moment(run.lantern)
            self._idle_losses.append(
                Loss(Fault.IDLE_LIGHT, moment, wasted, wasted * run.multiplier)
            )

    def _note_swing(self, swing: Swing) -> None:
        run = self._run
        if not (fault := FAULTS.get(swing.cause)):
            return
        # A cut also forgoes what its spare would have added.
        run.ledger.forgone[fault] += (
            swing.before - swing.after + run.perk.spares * (fault == Fault.CUT)
        )
        if fault == Fault.FALLS:
            risky = run.dangers(run.exploring.intersection(mazes.beside(swing.cell)))
            self._latest[fault] = self._moment(risky[0])
        elif fault == Fault.BAIT:
            before = (way for bait, way in run.streak.lit_bait.items() if bait.cell == swing.cell)
            self._latest[fault] = self._moment(swing.cell, next(before, ()))

    def _note_lower_streak(self, earned: float) -> None:
        run, ledger = self._run, self._run.ledger
        for fault, forgone in ledger.forgone.items():
            lower = min(forgone, run.rules.top_streak - run.streak.times)
            moment = self._latest[fault]
            ledger.lose(
                Loss(fault, moment, 0, earned * lower * run.perk.points),
                moment.tick,
                self._run.tick,
            )

    def note_passed(self, chance: Change) -> None:
        """It has gone untaken. That costs the streak only if it was ever the best to be had."""
        if (moment := self._missed.pop(chance, None)) and chance.role in EARNING:
            self._latest[Fault.MISSED] = moment
            self._run.ledger.forgone[Fault.MISSED] += (
                self._run.rules.find_gain * self._run.perk.finds
            )

    def _note_missed(self) -> None:
        """Only the best of those that are open counts, since they may shut each other out."""
        run = self._run
        ways = {
            chance: run.trails.river_by(chance)
            for chance in run.chances
            if chance.role in WORTHWHILE and chance not in run.taken
            if run.tick >= chance.due + TIME_TO_TEACH
        }
        self._missed = {c: moment for c, moment in self._missed.items() if c in ways}
        # A door that a way needs may have shut since it was dealt.
        ways = {c: way for c, way in ways.items() if mazes.is_open(run.maze, way)}
        if best := max(ways, key=lambda chance: run.pay_of(ways[chance]), default=None):
            gain = (run.pay_of(ways[best]) - run.pay_of(run.route)) / TICKS_A_SECOND
            moment = self._moment(best.cell, ways[best])
            self._lose(Fault.MISSED, best, gain, moment)
            if gain > 0:
                self._missed.setdefault(best, moment)

    def _note_bait(self) -> None:
        run = self._run
        for bait, before in run.streak.lit_bait.items():
            if before and bait.cell == run.route[-1]:
                gain = (run.pay_of(before) - run.pay_of(run.route)) / TICKS_A_SECOND
                self._lose(Fault.BAIT, bait, gain, self._moment(bait.cell, before))

    def _lose(self, fault: Fault, cause: Hashable, charge: float, moment: Moment) -> None:
        run = self._run
        run.ledger.lose(Loss(fault, moment, charge, charge * run.multiplier), cause, run.tick)

    def _moment(self, cell: int, better: Route = ()) -> Moment:
        run = self._run
        return Moment(run.tick, cell, run.maze, run.route, better, tuple(run.lit))
