"""The Lab tab: the learners, the odds, the way to the other instruments, and exports."""

from collections.abc import Callable
from typing import Any

from qgame.board.shading import Look
from qgame.learning.learners import ALGORITHMS, EXPLORATIONS, LEARNERS
from qgame.learning.training import DEFAULT_EPISODES, train
from qgame.scenes.lab.be_the_agent import BeTheAgent
from qgame.scenes.lab.knob_map import KnobMap
from qgame.scenes.lab.plan import Plan
from qgame.scenes.lab.race import Race
from qgame.scenes.sandbox import exports
from qgame.scenes.sandbox.knobs_tab import draw_knob
from qgame.scenes.sandbox.session import Session
from qgame.scenes.shared import controls, own_learner
from qgame.scenes.shared.jobs import Latest
from qgame.scenes.shared.scene import Scene
from qgame.text.basics import percent
from qgame.ui import theme
from qgame.ui.sheet import Drawing
from qgame.ui.widgets import Ui

ODDS_AGENTS = 200
OWN = (
    "Saving the file starts the robot again. Race it to see how a squad of them does. The map "
    "and the odds are for the game's own learners."
)


class LabTab:
    def __init__(self, scene: Scene, session: Session) -> None:
        self._scene, self._session = scene, session
        self.odds: Latest[float] = Latest(scene.services.jobs)
        self._wants_odds = True

    def draw(self, ui: Ui, look: Callable[[], Look], chart: Drawing) -> None:
        self._draw_instruments(ui)
        session = self._session
        ui.caption("Learner")
        if session.learner:
            self.odds.cancel()
            own_learner.draw_button(ui, self._scene)
            ui.label(OWN, theme.SMALL, theme.MUTED)
        else:
            self._draw_learners(ui)
            self._draw_odds(ui)
            tip = "For a class: one press shows the numbers, and the next gives the result."
            session.quiz.on = ui.toggle("Step hides its answer", session.quiz.on, tip=tip)
        exports.draw(ui, self._scene, session, look, chart)
        if not session.learner:
            ui.caption("For programmers")
            own_learner.draw_button(ui, self._scene)

    def _draw_learners(self, ui: Ui) -> None:
        session = self._session
        algorithm = controls.learner_choice(ui, session.settings.algorithm)
        if algorithm != session.settings.algorithm:
            session.tune(algorithm=algorithm)
            self._scene.services.say(f"{ALGORITHMS[algorithm]} starts from an empty table.")
        ui.label(LEARNERS[algorithm].note, theme.SMALL, theme.MUTED, gap=4)
        for key in LEARNERS[algorithm].knobs:
            draw_knob(ui, session, key)
        ui.caption("Way of exploring")
        way = controls.exploration_choice(ui, session.settings)
        if way != session.settings.exploration:
            session.tune(exploration=way)
        ui.label(EXPLORATIONS[way].note, theme.SMALL, theme.MUTED, gap=4)
        for key in controls.knobs_of(session.settings):
            if key not in LEARNERS[algorithm].knobs:
                draw_knob(ui, session, key)

    def _draw_instruments(self, ui: Ui) -> None:
        scene, session = self._scene, self._session
        places = ui.row().columns(68, 72, 122, 68, gap=4)
        tip = "Success over any two knobs"
        if ui.button("Map", places[0], icon="grid", tip=tip, enabled=not session.learner):
            scene.push(KnobMap(scene.services, session.scenario, session.seed, self._adopt))
        if ui.button("Race", places[1], icon="flag", tip="Two learners or settings side by side"):
            scene.push(Race(scene.services, session.played, session.seed))
        if ui.button("Be the agent", places[2], icon="walk", tip="Walk this world in fog yourself"):
            scene.push(BeTheAgent(scene.services, session.scenario, session.seed))
        if ui.button("Plan", places[3], icon="bolt", tip="Work the values out from the map"):
            scene.push(Plan(scene.services, session.scenario))

    def _adopt(self, values: dict[str, Any]) -> None:
        self._session.tune(**values)
        self._session.reset()

    def _draw_odds(self, ui: Ui) -> None:
        scenario, seed = self._session.scenario, self._session.seed
        row = ui.row(28, 0)
        self._wants_odds = ui.toggle("Odds", self._wants_odds, row.cut_left(100))
        if not self._wants_odds:
            self.odds.cancel()
            return
        share = self.odds.ask(
            (scenario, seed),
            lambda work: (
                train(scenario, DEFAULT_EPISODES, ODDS_AGENTS, seed, work=work).optimal_share
            ),
        )
        reading, bar = row.cut_right(62), row.middle(height=8)
        if share is None:
            ui.text("…", reading, theme.BIG_FIGURE, theme.MUTED, "right")
            ui.bar(bar, self.odds.progress, theme.LINE)
        else:
            ui.text(percent(share), reading, theme.BIG_FIGURE, theme.MINT, "right")
            ui.bar(bar, share, theme.MINT)
        settings = scenario.settings
        start = "on this schedule" if settings.schedule else f"from ε = {settings.epsilon:.2f}"
        words = f"of {ODDS_AGENTS} new agents find the best route in {DEFAULT_EPISODES} episodes"
        start = start if settings.reads("epsilon") else f"with {settings.way.title}"
        start += ", if they know their keys" * self._session.key_blind
        ui.label(f"{words}, {start}.", theme.SMALL, theme.MUTED)
