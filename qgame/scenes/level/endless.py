"""Endless: one generated world after another, until the continues run out."""

from dataclasses import dataclass, field
from functools import partial

import pygame

from qgame.endless import generator
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.levels.debrief import Debrief
from qgame.scenes.level.game_over import GameOver
from qgame.scenes.level.scene import LevelScene, Phase
from qgame.scenes.shared.dialogs import Dialog
from qgame.scenes.shared.jobs import Job, Jobs
from qgame.scenes.shared.services import Services
from qgame.storage.profile import Score
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

CONTINUES = 3
STAR_POINTS = 1000
SPEED_POINTS = 500  # For each star, if the route was learned at once.
MADE_AHEAD = 2


@dataclass
class Streak:
    """One player's run of worlds."""

    jobs: Jobs
    seed: int
    number: int = 0
    points: int = 0
    cleared: int = 0
    continues: int = CONTINUES
    kept: Score | None = None  # In the table already, in case the game is killed.
    _worlds: dict[int, Job[Scenario]] = field(default_factory=dict)

    def world(self, number: int) -> Scenario | None:
        """The world, once it is made. Those after it are then made too."""
        for ahead in range(number, number + 1 + MADE_AHEAD):
            if ahead not in self._worlds:
                self._worlds[ahead] = self.jobs.start(partial(generator.generate, self.seed, ahead))
            if not self._worlds[ahead].done:
                break
        return self._worlds[number].result if self._worlds[number].done else None

    def cancel(self) -> None:
        for job in self._worlds.values():
            job.cancel()


class EndlessLevel(LevelScene):
    KEYS = LevelScene.KEYS[:4]

    def __init__(self, services: Services, streak: Streak, level: Scenario) -> None:
        super().__init__(services, level)
        self.streak = streak
        self._outcome = ""
        self._before = (streak.points, streak.continues)
        self._passed_on = False

    @property
    def score(self) -> Score:
        streak = self.streak
        return Score(
            self.services.profile.preferences.initials, streak.points, streak.cleared, streak.seed
        )

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.streak.world(self.streak.number)

    def judged(self, settings: Settings, result: Debrief) -> None:
        assert self.run
        streak, stars, rules = self.streak, result.verdict.stars, self.rules
        if not stars:
            streak.continues -= 1
            self._outcome = (
                f"No star. Going on costs a continue, which leaves {streak.continues}."
                if streak.continues >= 0
                else "No star, and no continues left."
            )
            return
        # Speed counts from the last door, since nobody can learn the final route before it.
        since = max((at for at in self.level.world.door_changes if at < rules.episodes), default=0)
        taken = max(0, (self.run.trial.learned_at or rules.episodes) - since)
        bonus = round(stars * SPEED_POINTS * (1 - taken / (rules.episodes - since)))
        streak.points, streak.cleared = (
            streak.points + stars * STAR_POINTS + bonus,
            streak.cleared + 1,
        )
        self.services.profile.add_score(self.score, replacing=streak.kept)
        streak.kept = self.score
        self._outcome = (
            f"{stars * STAR_POINTS:,} for stars, and {bonus:,} for speed: "
            f"half of the squad had the route in {taken} episodes."
        )

    def leave(self) -> None:
        if not self.streak.points:
            self.pop()
            return
        choices = {"Keep playing": None, "End the run": self._end}
        self.push(
            Dialog(self.services, "End this run?", "Your score so far will be kept.", choices)
        )

    def close(self) -> None:
        super().close()
        if not self._passed_on:
            self.streak.cancel()

    def draw_status(self, ui: Ui, bar: Box) -> None:
        streak = self.streak
        points, continues = (
            self._before if self.phase == Phase.WALK else (streak.points, streak.continues)
        )
        tokens = bar.cut_right(72, 20).middle(height=40)
        ui.text("Continues", tokens.cut_top(16, 0), theme.SMALL.sized(12.5), theme.MUTED)
        for n in range(CONTINUES):
            colour = theme.CYAN if n < continues else theme.LINE
            ui.icon("reset", tokens.cut_left(20, 2).centre, 18, colour)
        ui.readout(bar.cut_right(80), "Points", f"{points:,}", theme.AMBER)
        ui.readout(bar.cut_right(56), "World", str(streak.number + 1))
        ui.readout(bar.cut_right(80), "Seed", str(streak.seed)[-9:])

    def draw_advice(self, ui: Ui) -> None:
        if self.phase == Phase.BRIEF:
            self.draw_knobs(ui)
        elif self.run and self.run.result and self.run.result.verdict.stars:
            ui.note(self._outcome, theme.MINT, "star")
        else:
            ui.note(self._outcome, theme.RED, "reset")

    def draw_way_on(self, ui: Ui, side: Box, result: Debrief) -> None:
        streak, place = self.streak, side.cut_bottom(44, 10)
        if streak.continues < 0:
            if ui.button("Game over", place, primary=True, key=pygame.K_RETURN):
                self._end()
            return
        level = streak.world(streak.number + 1)
        ready = level is not None
        pressed = ui.button(
            "Next world", place, icon="next", primary=True, key=pygame.K_RETURN, enabled=ready
        )
        if pressed and level:
            streak.number, self._passed_on = streak.number + 1, True
            self.replace(EndlessLevel(self.services, streak, level))

    def _end(self) -> None:
        self.streak.cancel()
        self._passed_on = True
        self.replace(GameOver(self.services, self.streak.kept or self.score))
