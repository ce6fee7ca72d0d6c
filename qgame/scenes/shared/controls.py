"""Sliders and choices for an agent's settings, the same on every screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from qgame.learning.knobs import KNOBS
from qgame.learning.settings import ALGORITHMS
from qgame.learning.sweep import LEARNER_OF
from qgame.ui import theme
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

EXPLORING = ("epsilon", "decay", "epsilon_min")
LEARNER_NOTES = {
    "q-learning": "Learns from the best next move, whatever it then does.",
    "sarsa": "Learns from the next move that it really makes, so it allows for its own exploring.",
    "expected-sarsa": "Learns from the average next move, so it allows for its own exploring.",
    "double-q": "Keeps two tables: one picks the next move, the other values it.",
    "q-lambda": "Passes each surprise back along the path, until a move that is not greedy.",
    "dyna-q": "Replays remembered moves after each step. Slip misleads its memory.",
}


@dataclass(frozen=True)
class Steps:
    """A slider's scale of listed values."""

    label: str
    tip: str
    values: tuple[float, ...]
    pattern: str = "{:g}"

    def value(self, travel: float) -> float:
        return self.values[round(travel * (len(self.values) - 1))]

    def travel(self, value: float) -> float:
        below = sum(listed < value for listed in self.values[:-1])
        return below / max(1, len(self.values) - 1)

    def text(self, value: float) -> str:
        return "turbo" if value == float("inf") else self.pattern.format(value)


def knob_slider(
    ui: Ui,
    key: str,
    value: float,
    *,
    tall: bool = False,
    marks: Sequence[tuple[float, Colour]] = (),
    name: str | None = None,
) -> float:
    colour = theme.VIOLET if key in EXPLORING else theme.AMBER
    return ui.slider(KNOBS[key], value, colour=colour, tall=tall, marks=marks, name=name)


def learner_choice(ui: Ui, algorithm: str, name: str = "") -> str:
    return ui.choice(ALGORITHMS, algorithm, 3, name)


def knobs_of_learner(algorithm: str) -> list[str]:
    return [knob for knob, learner in LEARNER_OF.items() if learner == algorithm]
