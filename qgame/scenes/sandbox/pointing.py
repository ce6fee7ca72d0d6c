"""Pointing at the sandbox's board: to select a cell for the inspector, or to use a tool."""

from qgame.board import pieces
from qgame.scenes.sandbox.editor import Editor
from qgame.scenes.sandbox.session import Session
from qgame.scenes.sandbox.tools import Aid
from qgame.scenes.sandbox.view import View
from qgame.scenes.shared.cursor import Pointer, Stroke, outline_cell
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui


class Pointing:
    def __init__(self, session: Session, view: View) -> None:
        self._session, self._view, self._pointer = session, view, Pointer()
        self.selected: int | None = None  # A cell.

    @property
    def inspected(self) -> int | None:
        """The selected cell's state: the one that Step has just updated, or else the board's."""
        session, view = self._session, self._view
        if self.selected is None:
            return None
        step = session.last_step[0] if session.last_step else session.quiz.question(session.squad)
        follows = not (session.running or view.picker.picked)
        if step and follows and step.state % session.world.size == self.selected:
            return step.state
        return view.state - view.state % session.world.size + self.selected

    def select(self, ui: Ui, board: Box) -> None:
        stroke = self._read(ui, board, painting=False)
        if self.selected is not None:
            outline_cell(ui, self._view.live_board, self.selected)
        if stroke:
            self.selected = None if stroke.cells[-1] == self.selected else stroke.cells[-1]

    def paint(self, ui: Ui, board: Box, editor: Editor) -> None:
        session, live_board = self._session, self._view.live_board
        stroke, cursor = self._read(ui, board, painting=True), self._pointer.cursor
        if editor.portal is not None:
            outline_cell(ui, live_board, editor.portal, theme.CYAN)
        if editor.tool == Aid.LANTERN and cursor is not None:
            place, reach = session.world.place(cursor), session.squad.lantern_reach
            pieces.draw_lantern(ui.surface, live_board.camera, place, reach, False, 0)
        editor.use(ui, session.scenario, stroke, session.lantern)

    def _read(self, ui: Ui, board: Box, painting: bool) -> Stroke | None:
        live_board, pointer = self._view.live_board, self._pointer
        stroke = pointer.read(ui, board, live_board.camera, self._session.world, painting)
        if pointer.cursor is not None:
            outline_cell(ui, live_board, pointer.cursor, theme.AMBER if painting else theme.MUTED)
        return stroke
