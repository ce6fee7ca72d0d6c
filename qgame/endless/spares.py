"""Which agents know each spare, and whether enough did when the river lost its way."""

from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from qgame.base.arrays import Bools, Ints
from qgame.endless.changes import Threat
from qgame.endless.economy import AGENTS, LEARNED
from qgame.endless.maze import is_open
from qgame.endless.routes import knowing

if TYPE_CHECKING:
    from qgame.endless.run import Run


class Spares:
    def __init__(self, run: "Run") -> None:
        self._run = run
        self.secured: set[Threat] = set()  # Enough agents have known its spare, if only once.
        self._earlier_visits: dict[Threat, Ints] = {}  # To its spare's cell, by agent.
        self._time_given = Counter[Threat]()  # Ticks in which its spare could have been taught.

    def knowers(self, threat: Threat) -> Bools:
        """By agent: whether it has been to the spare since it came, and knows what it is worth."""
        run = self._run
        visits = run.squad.visits[:, threat.spare.cell]
        ways = [knowing(run.squad, run.maze, way) for way in run.trails.all_to(threat.spare)]
        knows: Bools = (visits > self._earlier_visits.get(threat, visits)) & np.any(ways, axis=0)
        return knows

    def ready_for(self, threat: Threat) -> int:
        """How many agents know its spare, or have a route that it will not cut."""
        if threat in self.secured:
            return AGENTS
        clear = [bool(route) and threat.cell not in route for route in self._run.routes.each]
        return int(np.sum(self.knowers(threat) | clear))

    def cuts_the_streak(self, threat: Threat) -> bool:
        """Asked as it falls due."""
        run = self._run
        fair = self._time_given[threat] >= run.rules.fair_time
        return fair and threat.cell in run.route and self.ready_for(threat) < LEARNED

    def note_new_maze(self) -> None:
        run = self._run
        self._earlier_visits = {
            threat: self._earlier_visits.get(threat, run.squad.visits[:, threat.spare.cell].copy())
            for threat in run.threats
            if threat.spare.due <= run.tick
        }

    def _is_in_reach(self, threat: Threat) -> bool:
        run = self._run
        way = run.trails.river_by(threat.spare)
        return bool(way) and (not run.rules.forgives_walled_in or is_open(run.maze, way))

    def note_tick(self) -> None:
        run, threats = self._run, self._run.threats
        self.secured = {t for t in threats if t in self.secured or self.knowers(t).sum() >= LEARNED}
        teachable = [t for t in threats if t.spare.due <= run.tick and self._is_in_reach(t)]
        self._time_given = Counter({t: self._time_given[t] + (t in teachable) for t in threats})
