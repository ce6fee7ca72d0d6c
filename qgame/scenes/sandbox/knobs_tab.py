"""The Learn tab: the knobs."""

from dataclasses import replace

from qgame.base.limits import COUNTS
from qgame.learning.settings import KNOBS, Settings
from qgame.scenes.sandbox.session import STEPS_AT_1X, TURBO, Session
from qgame.scenes.shared.controls import (
    Steps,
    knob_slider,
    knobs_of,
    schedule_switch,
    setting_slider,
)
from qgame.scenes.shared.services import Services
from qgame.ui import theme
from qgame.ui.widgets import Ui
from qgame.world.world import WORLD_KEYS


class Speeds(Steps):
    def text(self, value: float) -> str:
        """An experiment's pace is not among the listed values."""
        return super().text(value if value == TURBO else round(value, 0 if value > 10 else 2))


SPEED = Speeds(
    "Speed",
    f"1× is {STEPS_AT_1X} steps a second. Turbo uses all the time that drawing leaves.",
    (0.25, 0.5, 1, 2, 4, 8, 20, 50, 200, 1000, TURBO),
    "{:g}×",
)
OWN = "{} has its own α, γ and ε. This γ only says which values are true, and which route is best."


def draw_knob(ui: Ui, session: Session, key: str) -> None:
    value = getattr(session.world if key in WORLD_KEYS else session.settings, key)
    value = session.squad.epsilon if key == "epsilon" else value
    live = replace(session.played, settings=session.squad.settings)
    if (moved := setting_slider(ui, live, key, value)) != value:
        session.tune(**{key: moved})


class KnobsTab:
    def __init__(self, services: Services, session: Session) -> None:
        self._services, self._session = services, session
        self._decay = Settings().decay  # What the toggle turns back on.
        self._more = False
        self.arrows = True

    def draw(self, ui: Ui) -> bool:
        """Returns whether to walk the route."""
        session = self._session
        first, later = knobs_of(session.settings)[:3], knobs_of(session.settings)[3:]
        if session.learner:
            ui.label(OWN.format(session.learner.name), theme.SMALL, theme.MUTED)
            first, later = [], []
            if (
                gamma := knob_slider(ui, "gamma", session.settings.gamma)
            ) != session.settings.gamma:
                session.tune(gamma=gamma)
        for key in (*first, "slip"):
            draw_knob(ui, session, key)
        session.speed = ui.slider(SPEED, session.speed, colour=theme.MUTED)

        decaying, (left, right) = session.settings.decay < 1, ui.row(28, 4).columns(1, 1)
        self._decay = session.settings.decay if decaying else self._decay
        tip = "Shrink ε after each episode: explore first, then cash in."
        if session.learner:
            ui.text(session.learner.name, left, theme.LABEL, theme.VIOLET)
        elif not session.settings.reads("epsilon"):
            ui.text(session.settings.way.title, left, theme.LABEL, theme.VIOLET)
        elif session.settings.schedule is not None:
            if schedule_switch(ui, left):
                session.tune(schedule=None)
        elif ui.toggle("Decay ε", decaying, left, tip=tip) != decaying:
            session.tune(decay=1.0 if decaying else self._decay)
        tip = "Each cell's greedy move, in the Values and Exact views."
        self.arrows = ui.toggle("Policy arrows", self.arrows, right, tip=tip)
        for key in later:
            draw_knob(ui, session, key)

        left, right = ui.row().columns(1.3, 1)
        tip = "Send the agent through what it has learned, with exploration off"
        walk = ui.button("Walk the route", left, icon="walk", key=ord("w"), tip=tip)
        label, icon = ("Fewer knobs", "minus") if self._more else ("More knobs", "plus")
        if ui.button(label, right, icon=icon, name="More", tip="Initial Q, step reward and seed"):
            self._more = not self._more
            ui.scroll_to_end()
        if self._more:
            self._draw_more(ui)
        return walk

    def _draw_more(self, ui: Ui) -> None:
        session = self._session
        if not session.learner:
            draw_knob(ui, session, "initial_q")
        if not session.learner and session.settings.initial_q != session.squad.settings.initial_q:
            waiting = KNOBS["initial_q"].text(session.squad.settings.initial_q)
            ui.label(f"This table began at {waiting}. Reset to use it.", theme.SMALL, theme.AMBER)
        draw_knob(ui, session, "step_reward")
        if (seed := ui.stepper("Seed", session.seed, 0, int(COUNTS["seed"].high))) != session.seed:
            session.seed = seed
            session.reset()
            self._services.say(f"Seed {seed}: a new agent, with different luck.")
