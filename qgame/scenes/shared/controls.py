"""Sliders and choices for an agent's settings, the same on every screen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from qgame.learning.learners import ALGORITHMS, CHOICES
from qgame.learning.scenario import Scenario
from qgame.learning.settings import FADING_KEYS, KNOBS, Settings
from qgame.learning.unused import Unused, in_training
from qgame.text.settings import unused_words
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui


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
    symbol: str = "",
) -> float:
    colour = theme.VIOLET if key in FADING_KEYS else theme.AMBER
    return ui.slider(
        KNOBS[key], value, colour=colour, tall=tall, marks=marks, name=name, symbol=symbol
    )


def setting_slider(ui: Ui, scenario: Scenario, key: str, value: float) -> float:
    """A knob that says so when it has no effect. One that a schedule replaces cannot be moved."""
    scheduled = key in FADING_KEYS and scenario.settings.schedule is not None
    value = (
        ui.slider(KNOBS[key], value, enabled=False) if scheduled else knob_slider(ui, key, value)
    )
    draw_unused(ui, in_training(scenario, [key]))
    return value


def draw_unused(ui: Ui, found: Iterable[Unused]) -> None:
    for unused in found:
        ui.label(unused_words(unused), theme.SMALL, theme.AMBER, gap=4)


def schedule_switch(ui: Ui, box: Box | None = None) -> bool:
    """For a scenario with a schedule. Returns whether the player turned it off."""
    tip = "The file sets ε for each episode. Turn this off to use the sliders."
    return not ui.toggle("ε by schedule", True, box, tip=tip)


def learner_choice(ui: Ui, algorithm: str) -> str:
    return ui.choice(ALGORITHMS, algorithm, 3)


def exploration_choice(ui: Ui, settings: Settings) -> str:
    return ui.choice(CHOICES["exploration"], settings.exploration, 3)


def knobs_of(settings: Settings) -> list[str]:
    """The sliders that this learner, and its way of exploring, have a use for."""
    exploring = (key for key in settings.way.knobs if key in KNOBS and key != "epsilon_min")
    return ["alpha", "gamma", *exploring, *settings.learner.knobs]
