"""One side of a race: an agent to watch, and a squad behind it for the curve."""

from qgame.base.cancellable import Work
from qgame.base.limits import InputError
from qgame.board import shading
from qgame.board.live_board import LiveBoard
from qgame.learning.curves import Chart
from qgame.learning.scenario import Scenario
from qgame.learning.training import Training, train
from qgame.own.faults import LearnerError
from qgame.scenes.shared import controls
from qgame.scenes.shared.jobs import Latest
from qgame.scenes.shared.services import Services
from qgame.text.basics import percent
from qgame.text.settings import describe
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui

AGENTS = 100
OWN_AGENTS = 20  # Python is slower.
UPDATES_PER_TICK = 50_000
LATE = 5  # "Late" is the last of this many parts of a race.


class Lane:
    def __init__(self, services: Services, name: str, colour: Colour) -> None:
        self.name, self.colour = name, colour
        self.results: Latest[Training | InputError] = Latest(services.jobs)

    def start(self, scenario: Scenario, seed: int, episodes: int) -> None:
        self.scenario, self.seed, self.episodes = scenario, seed, episodes
        self.squad = scenario.squad(1, seed, log=1)
        self.live_board = LiveBoard(scenario.world.start)
        self.live_board.shows_hero = False

    @property
    def title(self) -> str:
        return f"{self.name}: {self.scenario.learner_title}"

    @property
    def fault(self) -> InputError | None:
        """What has stopped a player's own learner."""
        answer = self._answer() if self.scenario.learner and not self.squad.fault else None
        return answer if isinstance(answer, InputError) else self.squad.fault

    def update(self, seconds: float, due: int) -> None:
        self.live_board.update(seconds)
        if self.squad.episode < due or self.squad.waiting:
            self.squad.advance(due, UPDATES_PER_TICK // self.scenario.settings.updates_per_step)

    def result(self) -> Training | None:
        answer = self._answer()
        return answer if isinstance(answer, Training) else None

    def _answer(self) -> Training | InputError | None:
        scenario, seed, episodes = self.scenario, self.seed, self.episodes
        agents = OWN_AGENTS if scenario.learner else AGENTS

        def run(work: Work) -> Training | InputError:
            try:
                return train(scenario, episodes, agents, seed, curves=True, work=work)
            except LearnerError as fault:
                return fault

        return self.results.ask((scenario, seed, episodes), run)

    def draw(self, ui: Ui, box: Box, state: int, rival: Scenario, chart: Chart) -> None:
        world, squad = self.scenario.world, self.squad
        ui.text(self.title, box.cut_top(22, 0), theme.HEADING.sized(17), self.colour)
        self._draw_differences(ui, box.cut_top(18, 2), rival)
        figures = box.cut_bottom(40, 2).columns(1.1, 0.9, 1.1)
        look = shading.learned(world, max(0, squad.episode - 1), squad.table(), state)
        self.live_board.draw(ui, box, shading.routed(look, squad.q[0]))
        result = self.result() if squad.episode == self.episodes else None
        titles = ("Late return", "Optimal", "Falls")
        titles = titles if chart == Chart.RETURN else ("Late steps", "Optimal", "Steps in all")
        readings = self._readings(result, chart) if result else ("…",) * len(titles)
        for place, title, reading in zip(figures, titles, readings, strict=True):
            ui.readout(place, title, reading)

    def _readings(self, result: Training, chart: Chart) -> tuple[str, str, str]:
        late, optimal = slice(-self.episodes // LATE, None), percent(result.optimal_share)
        if chart == Chart.RETURN:
            earned = result.curves["mean_return"][late].mean()
            return theme.signed(earned), optimal, theme.short_count(result.mean_falls)
        steps = result.curves["mean_steps"]
        return charts.in_full(float(steps[late].mean())), optimal, theme.short_count(steps.sum())

    def differences(self, rival: Scenario) -> list[str]:
        """The settings that the other side does not share."""
        if self.scenario.learner:
            return [f"Its own settings; {OWN_AGENTS} agents"]
        own, other = self.scenario.settings, rival.settings
        return [
            describe(key, getattr(own, key))
            for key in ("exploration", *controls.knobs_of(own))
            if rival.learner or not other.reads(key) or getattr(own, key) != getattr(other, key)
        ]

    def _draw_differences(self, ui: Ui, row: Box, rival: Scenario) -> None:
        words = self.differences(rival)
        while ui.measure(", ".join(words), theme.SMALL) > row.w and len(words) > 2:
            words[-2:] = ["…"]
        ui.text(", ".join(words), row, theme.SMALL, theme.MUTED)
