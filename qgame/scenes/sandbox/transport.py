"""Play, Step and the other buttons that run the agent, and the steps that they ask for."""

import pygame

from qgame.scenes.sandbox.session import Session
from qgame.scenes.sandbox.view import View
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

STEP_PACE = 4


class Transport:
    def __init__(self, session: Session, view: View) -> None:
        self._session, self._view = session, view
        self._steps_asked = 0

    def forget_steps(self) -> None:
        self._steps_asked = 0

    def update(self, seconds: float) -> int | None:
        """Takes the steps that are due. Returns the state of one that Step asked for."""
        session, stepped = self._session, None
        if self._steps_asked:
            stepped = self._step()
            self._steps_asked -= stepped is not None
        elif session.squad.waiting and not session.running and (late := session.step(0)):
            self._view.act_out(late, STEP_PACE)
        for step in session.update(seconds):
            self._view.act_out(step, session.steps_per_second)
        return stepped

    def _step(self) -> int | None:
        """None while a player's own learner has yet to answer."""
        session = self._session
        if not session.learner and (step := session.quiz.ask(session.squad)):
            session.last_step = None
        elif step := session.step():
            self._view.act_out(step, STEP_PACE)
        return step.state if step else None

    def draw(self, ui: Ui, row: Box) -> None:
        session = self._session
        play, step, episode, some, many, reset = row.columns(76, 48, 68, 44, 52, 36, gap=4)
        label, icon = ("Pause", "pause") if session.running else ("Play", "play")
        if ui.button(label, play, icon=icon, primary=True, name="Play", key=pygame.K_SPACE):
            (session.pause if session.running else session.play)()
        if ui.button("Step", step, key=pygame.K_n, tip="One move, with its update"):
            session.pause()
            self._steps_asked += 1
        if ui.button("Episode", episode, key=pygame.K_e, tip="Play to the end of this episode"):
            session.play(stop_at=session.squad.episode + 1)
        for count, place, key in ((50, some, pygame.K_f), (500, many, pygame.K_h)):
            tip = f"{count} more episodes, at once"
            if ui.button(f"+{count}", place, key=key, tip=tip):
                session.rush(count)
        tip = "Forget everything and start again"
        if ui.button("Reset", reset, icon="reset", bare=True, key=pygame.K_r, tip=tip):
            session.reset()
