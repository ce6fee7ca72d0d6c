"""What the Lab tab exports of the sandbox's run."""

from collections.abc import Callable

from qgame.board.picture import as_png
from qgame.board.shading import Look
from qgame.scenes.sandbox.return_history import COLUMNS
from qgame.scenes.sandbox.session import Session
from qgame.scenes.shared.exporting import export
from qgame.scenes.shared.scene import Scene
from qgame.storage import tables
from qgame.ui.widgets import Ui


def draw(ui: Ui, scene: Scene, session: Session, look: Callable[[], Look]) -> None:
    curve, subject = session.curve, f"{session.scenario.name} {session.settings.algorithm}"
    ui.caption("Export")
    board, table, line = ui.row(30).columns(1, 1, 1, gap=6)
    if ui.button("Board PNG", board):
        export(scene, subject, "board.png", as_png(look()))
    if ui.button("Q-table CSV", table):
        export(scene, subject, "q-table.csv", tables.q_table(session.world, session.table.q))
    if ui.button("Curve CSV", line):
        columns = {name: curve.means(name) for name in COLUMNS}
        firsts = range(0, curve.episodes - curve.width + 1, curve.width)
        export(scene, subject, "curve.csv", tables.curves(firsts, columns))
