"""Walking a world in fog, feeling only rewards, while a Q-table learns from the player's moves."""

from dataclasses import replace
from random import Random

import numpy as np
import pygame

from qgame.board import glyphs, shading
from qgame.board.live_board import LiveBoard
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.training import Training, train
from qgame.learning.views import Step
from qgame.scenes.sandbox.session import Session
from qgame.scenes.shared import chrome
from qgame.scenes.shared.jobs import Latest
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.text.basics import counted
from qgame.text.tiles import keys_words
from qgame.ui import charts, theme
from qgame.ui.inputs import ARROW_KEYS
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui
from qgame.world.random_worlds import random_world
from qgame.world.tiles import ACTIONS, ARROWS
from qgame.world.world import World

UNSEEN = World(
    ("S......", *["......."] * 4)
)  # The size and physics of a world that nobody has seen.
RIVALS = 100
PACE = 8
LEAST_EPISODES = 10
INTRO = (
    "This is all that the agent gets: where it is, and what each move pays. Walk with the arrow "
    "keys. The table learns from your moves by Q-learning."
)


class BeTheAgent(Scene):
    SMALLEST = theme.NARROW_SCREEN
    KEYS = (
        ("Arrows", "Walk"),
        ("C", "Compare, and lift the fog"),
        ("R", "Start over"),
        ("U", "An unseen world"),
    )

    def __init__(self, services: Services, scenario: Scenario, seed: int) -> None:
        super().__init__(services)
        self._rivals: Latest[Training] = Latest(services.jobs)
        self._begin(scenario, seed)

    def _begin(self, scenario: Scenario, seed: int) -> None:
        self._scenario = scenario
        self.session = Session(scenario.changed({"algorithm": "q-learning"}), seed)
        self._live_board = LiveBoard(scenario.world.start, self.services.audio)
        self._last: Step | None = None
        self._comparing = False

    @property
    def busy(self) -> bool:
        return self._live_board.busy

    def suspend(self) -> None:
        self.close()  # Its questions are asked again when it is next drawn.

    def close(self) -> None:
        self._rivals.cancel()

    def update(self, seconds: float) -> None:
        self._live_board.update(seconds)

    def draw(self, ui: Ui) -> None:
        squad = self.session.squad
        bar, body = chrome.page(ui, self, "Be the agent")
        readings = {
            "Return so far": theme.signed(squad.standing().earned),
            "Last reward": glyphs.reward_text(self._last.reward) if self._last else "–",
            "Steps": str(squad.standing().steps),
            "Episodes": str(squad.episode),
        }
        for title, reading in readings.items():
            ui.readout(bar.cut_right(92), title, reading)
        side, chart = chrome.side_panel(ui, body), chrome.chart_panel(ui, body)
        with ui.column(side, "controls"):
            self._draw_controls(ui)

        session = self.session  # A control may have begun another.
        world, squad = session.world, session.squad
        look = shading.learned(world, squad.episode, session.table, self._live_board.hero.state)
        if self._comparing:
            look = shading.routed(look, squad.q[0])
        else:
            hidden = session.table.visits.reshape(-1, world.size).sum(axis=0) == 0
            hidden[world.start] = False
            look = replace(look, hidden=hidden)
        self._live_board.draw(ui, body, look)
        self._draw_returns(ui, chart)

    def _draw_controls(self, ui: Ui) -> None:
        world = self.session.world
        ui.label(INTRO, theme.BODY.sized(14), gap=12)
        if world.states > world.size:
            _, keys, tick = world.decode(self.session.state)
            parts = [f"hold {keys_words(world, keys)}"] * bool(world.pairs)
            parts += [f"are at tick {tick}"] * (world.period > 1)
            ui.label(f"You also know that you {' and '.join(parts)}.", theme.SMALL, theme.AMBER)
        top, bottom = (ui.row(44, 6).middle(200).columns(1, 1, 1, gap=6) for _ in range(2))
        for action, place in enumerate((top[1], bottom[2], bottom[1], bottom[0])):
            # On a gamepad the pad walks, so the shoulder buttons reach the other controls.
            pressed = ui.button(
                ARROWS[action],
                place,
                name=ACTIONS[action],
                key=ARROW_KEYS[action],
                style=theme.HEADING,
            )
            if pressed and self.services.can_run(Settings()):
                self._walk(action)
        ui.row(2)
        compare, again = ui.row().columns(1, 1)
        label = "Fog again" if self._comparing else "Compare"
        self._comparing ^= ui.button(
            label, compare, icon="flag", name="Compare", key=pygame.K_c, primary=True
        )
        if ui.button("Start over", again, icon="reset", key=pygame.K_r):
            self._begin(self._scenario, self.session.seed)
        tip = "A random world, whose map has not been on the screen"
        if ui.button("An unseen world", icon="dice", key=pygame.K_u, tip=tip):
            self._begin(Scenario(random_world(UNSEEN, Random().getrandbits(32))), self.session.seed)
        if self._comparing:
            self._draw_comparison(ui)

    def _walk(self, action: int) -> None:
        session = self.session
        session.squad.force(action)
        self._last = step = session.squad.latest_step()
        self._live_board.hero.act_out([step], PACE, session.state)
        if not (step.won or step.fell):
            self._live_board.effects.float_up(
                step.entered, glyphs.reward_text(step.reward), theme.MUTED
            )

    def _agents(self) -> Training | None:
        scenario, seed, episodes = self._scenario, self.session.seed, self.session.squad.episode
        if not (self._comparing and episodes):
            return None
        return self._rivals.ask(
            (scenario, episodes),
            lambda work: train(scenario, episodes, RIVALS, seed, curves=True, work=work),
        )

    def _draw_comparison(self, ui: Ui) -> None:
        squad, agents = self.session.squad, self._agents()
        if agents is None:
            words = "Training the agents…" if squad.episode else "Finish an episode first."
            ui.label(words, theme.BODY.sized(14), theme.MUTED)
            return
        ui.caption(f"After {counted(squad.episode, 'episode')}")
        rows = (
            ("", "You", "The agent"),
            (
                "Total return",
                theme.signed(squad.earned[0]),
                theme.signed(agents.total_return.mean()),
            ),
            ("Steps", f"{squad.standing().past_steps:,}", f"{agents.steps / RIVALS:,.0f}"),
            ("Falls", f"{squad.falls[0]:,}", f"{agents.mean_falls:,.1f}"),
        )
        for row in rows:
            inks = (theme.MUTED, theme.AMBER, theme.CYAN)
            for words, place, ink in zip(row, ui.row(22, 2).columns(1, 1, 1), inks, strict=True):
                ui.text(words, place, theme.FIGURE, ink, "left" if ink == theme.MUTED else "right")
        ui.row(2)
        words = f"The agent is the mean of {RIVALS}. You can picture a map; it has only its table."
        ui.label(words, theme.SMALL, theme.MUTED)

    def _draw_returns(self, ui: Ui, box: Box) -> None:
        mine, agents = self.session.curve.means("return"), self._agents()
        lines = [("you", theme.AMBER, mine)]
        if agents:
            lines.append(("the agent", theme.CYAN, agents.curves["mean_return"]))
        title = box.cut_top(20, 2)
        charts.draw_key(ui, title, [line[:2] for line in lines])
        ui.text("Return per episode", title, theme.LABEL.sized(13))
        values = np.concatenate([[-1, 1], *(line[2] for line in lines)])
        plot = charts.Plot(
            ui, box, (0, max(LEAST_EPISODES, len(mine))), (values.min(), values.max())
        )
        plot.y_axis()
        plot.x_axis()
        for _, colour, returns in lines:
            plot.line(np.arange(len(returns)), returns, colour)
