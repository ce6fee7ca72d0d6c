"""The order of the waves. Each of the later ones comes once in a round."""

from qgame.endless.changes import WAVE
from qgame.endless.rules import Rules
from qgame.endless.waves import Wave


class Rota:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._waves = list(rules.first_waves)

    def at(self, tick: int) -> Wave:
        """Unless another is chosen, it is the first that the round still owes."""
        while len(self._waves) <= tick // WAVE:
            self._waves.append(self._owed(len(self._waves))[0])
        return self._waves[tick // WAVE]

    def choices(self, tick: int) -> list[Wave]:
        """For the wave that starts on this tick."""
        self.at(tick)
        free = self._rules.chooses_waves and tick // WAVE >= len(self._rules.first_waves)
        return self._owed(tick // WAVE) if free else []

    def choose(self, tick: int, wave: Wave) -> None:
        self._waves[tick // WAVE :] = [wave]

    def _owed(self, number: int) -> list[Wave]:
        later = self._rules.later_waves
        played = (number - len(self._rules.first_waves)) % len(later)
        return [wave for wave in later if wave not in self._waves[number - played : number]]
