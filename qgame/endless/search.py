"""How a squad that has lost its way looks for one, and the respite that a turn gives it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from qgame.endless.changes import TICKS_A_SECOND
from qgame.endless.economy import AGENTS, DEEP_HASTE, HASTE, RESPITE
from qgame.learning.settings import Settings

if TYPE_CHECKING:
    from qgame.endless.run import Run

LONGEST_WAIT = 6 * TICKS_A_SECOND  # Of a deep search, for the last few agents.
AFRESH = 2 * TICKS_A_SECOND  # In which those then start again.
HOPELESS = 10 * TICKS_A_SECOND  # Of a search. Those who still have no route then start afresh.


class Search:
    """A search is deep after a turn, and once a shallow one has dragged on."""

    def __init__(self, run: "Run") -> None:
        self._run = run
        self.deep = self.turning = False
        self.respite = 0  # Ticks until the drain starts again.
        self._ticks = 0

    @property
    def haste(self) -> int:
        return DEEP_HASTE if self.deep else HASTE if self._run.lost else 1

    def learner(self, usual: Settings) -> Settings:
        """Replays of a way that has gone wear every value down, and leave no reason to look."""
        return replace(usual, algorithm="q-learning") if self.deep else usual

    def note_turn(self) -> None:
        self.deep = self.turning = True
        self.respite, self._ticks = RESPITE, 0

    def note_tick(self) -> bool:
        """Returns whether the learner must change."""
        run, was_deep = self._run, self.deep
        self._ticks = (self._ticks + 1) * (run.lost or self.deep)
        if run.lost:
            self.deep |= self._ticks >= run.rules.shallow_search
            if self.deep and self._ticks % HOPELESS == 0:
                self._start_afresh()
        elif run.routes.found == AGENTS or self._ticks >= LONGEST_WAIT + AFRESH:
            self.deep = self.turning = False
        elif self._ticks == LONGEST_WAIT:
            self._start_afresh()
        self.respite = max(0, self.respite - (not self.turning))
        return self.deep != was_deep

    def _start_afresh(self) -> None:
        """Values that have sunk until all are equal lead nowhere, and so would never rise again."""
        run = self._run
        run.squad.forget([agent for agent, route in enumerate(run.routes.each) if not route])
