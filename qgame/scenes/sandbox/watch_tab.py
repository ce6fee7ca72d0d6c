"""The Watch for tab: experiments that set themselves up and say what to look at."""

from qgame.scenes.sandbox.session import Session
from qgame.storage.experiments import Demo, Experiment, experiments
from qgame.ui import theme
from qgame.ui.widgets import Ui


class WatchTab:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._open: Experiment | None = None
        self._running: tuple[Demo, int] | None = None

    def started(self, trial: Demo) -> None:
        self._running = (trial, self._session.resets)

    def draw(self, ui: Ui) -> Demo | None:
        """Returns a trial to start."""
        chosen = None
        if self._open is None:
            ui.label(
                "One click sets up a world and its knobs, and plays.", theme.SMALL, theme.MUTED
            )
        for number, experiment in enumerate(experiments(), 1):
            widget = ui.interact(experiment.title, ui.row(30, 4))
            ink, inside = ui.plate(widget, chosen=experiment is self._open), widget.box.inset(12, 0)
            ui.text(str(number), inside.cut_left(16), theme.TITLE.sized(12), theme.AMBER)
            ui.text(experiment.title, inside, theme.LABEL, ink)
            if widget.clicked:
                self._open, chosen = experiment, experiment.trials[0]
            if experiment is self._open:
                chosen = self._draw_open(ui, experiment) or chosen
        return chosen

    def _draw_open(self, ui: Ui, experiment: Experiment) -> Demo | None:
        session, chosen = self._session, None
        running, run = self._running or (None, 0)
        # Its words hold only for its own world, settings and seed.
        if running and (run != session.resets or session.tuned):
            running = self._running = None
        ui.label(experiment.text, theme.BODY.sized(14))
        places = ui.row(30).columns(*[1] * len(experiment.trials), gap=6)
        for trial, place in zip(experiment.trials, places, strict=True):
            if ui.button(trial.label, place, chosen=trial is running, style=theme.LABEL.sized(13)):
                chosen = trial
        if running in experiment.trials and running:
            if session.squad.episode < running.episodes:
                ui.bar(ui.row(6, 12), session.squad.episode / running.episodes)
            else:
                past = session.squad.episode > running.episodes
                ui.note(
                    f"As it stood after {running.episodes:,} episodes: " * past + running.outcome,
                    theme.MINT,
                    "check",
                )
        return chosen
