"""What the Lab tab exports of the sandbox's run."""

from collections.abc import Callable

from qgame.base.cancellable import Work
from qgame.board.shading import Look
from qgame.learning.training import DEFAULT_EPISODES
from qgame.scenes.sandbox.return_history import COLUMNS
from qgame.scenes.sandbox.session import Session
from qgame.scenes.shared.exporting import export, export_board, export_chart, white_toggle
from qgame.scenes.shared.scene import Scene
from qgame.storage import tables
from qgame.ui.sheet import Drawing
from qgame.ui.widgets import Ui

FILM_TIP = "A new agent learns for as many episodes as this one has, and then walks its route."
RETUNED = "You changed this run on the way. The film's agent has the last settings from the start."


def draw(ui: Ui, scene: Scene, session: Session, look: Callable[[], Look], chart: Drawing) -> None:
    learner = session.learner.name if session.learner else session.settings.algorithm
    curve, subject = session.curve, f"{session.scenario.name} {learner}"
    white = scene.services.profile.preferences.white_exports

    def run_gif(work: Work) -> bytes:
        from qgame.board.film import film  # Pillow would delay the first frame.

        return film(session.new_squad(), session.squad.episode or DEFAULT_EPISODES, white, work)

    def table_csv(work: Work) -> bytes:
        return tables.q_table(session.world, session.table.q)

    def curve_csv(work: Work) -> bytes:
        firsts = range(0, curve.episodes - curve.width + 1, curve.width)
        names = [name for name in COLUMNS if name != "epsilon" or not session.learner]
        return tables.curves(firsts, {name: curve.means(name) for name in names} | curve.totals())

    ui.caption("Export")
    places = [*ui.row(30, 6).columns(1, 1, 1, gap=6), *ui.row(30, 6).columns(1, 1, gap=6)]
    if ui.button("Board PNG", places[0]):
        export_board(scene, subject, "board.png", look(), session.settings)
    if ui.button("Chart PNG", places[1]):
        export_chart(scene, subject, "chart.png", chart)
    ready = scene.services.can_run(session.settings)
    if ui.button("Run GIF", places[2], tip=FILM_TIP, enabled=ready):
        export(scene, subject, "run.gif", run_gif, RETUNED * session.tuned)
    if ui.button("Q-table CSV", places[3]):
        export(scene, subject, "q-table.csv", table_csv)
    if ui.button("Curve CSV", places[4]):
        export(scene, subject, "curve.csv", curve_csv)
    white_toggle(ui, scene.services)
