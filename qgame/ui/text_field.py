"""A text field: its rows, and what keys and the mouse do to its caret."""

from bisect import bisect_right

import pygame

from qgame.ui import clipboard, theme
from qgame.ui import text as texts
from qgame.ui.canvas import Point
from qgame.ui.caret import Caret
from qgame.ui.context import Context, Widget
from qgame.ui.inputs import CTRL, SHIFT
from qgame.ui.layout import Box

STYLE = theme.BODY
ROW_HEIGHT = STYLE.size * STYLE.leading
PADDING = (10, 7)
SELECTION = theme.mix(theme.GROUND, theme.BLUE, 0.6)
WAYS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_BACKSPACE: -1, pygame.K_DELETE: 1}


class Rows:
    """Text broken into rows, with positions in units from its top left."""

    def __init__(self, ui: Context, text: str, width: float | None) -> None:
        self._font, self._scale = (STYLE.file, ui.px(STYLE.size)), ui.scale
        text = texts.printable(text)
        self.lines = texts.wrap(text, *self._font, ui.px(width)) if width else (text,)
        self.starts, rest = [], text
        for line in self.lines:
            self.starts.append(len(text) - len(rest))
            rest = rest[len(line) :].lstrip(" ")

    def row_of(self, place: int) -> int:
        return bisect_right(self.starts, place) - 1

    def across(self, row: int, place: int) -> float:
        before = self.lines[row][: max(0, place - self.starts[row])]
        return texts.width(before, *self._font) / self._scale

    def end_of(self, row: int) -> int:
        # The end of a row that breaks inside a word would be the start of the next.
        end = self.starts[row] + len(self.lines[row])
        return end - (end in self.starts[row + 1 :])

    def nearest(self, row: int, across: float) -> int:
        row = min(max(0, row), len(self.lines) - 1)
        places = range(self.starts[row], self.end_of(row) + 1)
        return min(places, key=lambda place: abs(self.across(row, place) - across))


def edit(ui: Context, label: str, text: str, longest: int, lines: int) -> str:
    widget = ui.interact(label, ui.row(2 * PADDING[1] + lines * ROW_HEIGHT), takes_enter=False)
    inside = widget.box.inset(*PADDING)
    width = inside.w if lines > 1 else None
    caret, shift = ui.memory.fields.pop(widget.name, (None, (0.0, 0.0)))
    if caret is None or caret.text != text:
        caret = Caret(text)
        caret.select_all()
    if widget.focused:
        rows = Rows(ui, text, width)
        _point(ui, widget, caret, rows, (inside.x - shift[0], inside.y - shift[1]))
        if _press(ui, caret, rows, longest):
            ui.input.key = None
        if typed := ui.typed(widget.box):
            caret.replace(texts.printable(typed), longest)

    rows = Rows(ui, caret.text, width)
    if widget.focused:
        shift = _following(caret, rows, inside, shift)
        ui.memory.fields[widget.name] = caret, shift
    ui.fill(widget.box, theme.GROUND)
    ui.outline(widget.box, theme.AMBER if widget.focused else theme.LINE, pen=1.5)
    with ui.clipped(inside.inset(-2, 0)):
        if not caret.text:
            ui.paragraph(label, inside, STYLE, theme.FAINT)
        _draw(ui, caret, rows, (inside.x - shift[0], inside.y - shift[1]), widget.focused)
    return caret.text


def _point(ui: Context, widget: Widget, caret: Caret, rows: Rows, origin: Point) -> None:
    now = ui.input
    if not widget.held or not (now.pressed or now.motion != (0, 0)):
        return
    row = int((now.mouse[1] - origin[1]) // ROW_HEIGHT)
    shifted = bool(now.keys_held & {pygame.K_LSHIFT, pygame.K_RSHIFT})
    caret.move(rows.nearest(row, now.mouse[0] - origin[0]), shifted or not now.pressed)
    if now.double_clicked:
        caret.select_word()


def _press(ui: Context, caret: Caret, rows: Rows, longest: int) -> bool:
    """Whether the field used this frame's key."""
    pressed = ui.input.key or 0
    key, ctrl, shift = pressed % CTRL, bool(pressed & CTRL), bool(pressed & SHIFT)
    row = rows.row_of(caret.place)
    match key:
        case pygame.K_LEFT | pygame.K_RIGHT if caret.selected and not (shift or ctrl):
            caret.move(caret.span[key == pygame.K_RIGHT])
        case pygame.K_LEFT | pygame.K_RIGHT:
            caret.move(caret.beside(WAYS[key], ctrl), shift)
        case pygame.K_UP | pygame.K_DOWN:
            target = row + (1 if key == pygame.K_DOWN else -1)
            if target not in range(len(rows.lines)):
                return False  # It moves the focus out of the field.
            caret.move(rows.nearest(target, rows.across(row, caret.place)), shift)
        case pygame.K_HOME:
            caret.move(0 if ctrl else rows.starts[row], shift)
        case pygame.K_END:
            caret.move(len(caret.text) if ctrl else rows.end_of(row), shift)
        case pygame.K_BACKSPACE | pygame.K_DELETE:
            if not caret.selected:
                caret.move(caret.beside(WAYS[key], ctrl), selecting=True)
            caret.replace()
        case pygame.K_a if ctrl:
            caret.select_all()
        case pygame.K_c | pygame.K_x if ctrl and caret.selected:
            clipboard.write(texts.printable(caret.selected))
            if key == pygame.K_x:
                caret.replace()
        case pygame.K_v if ctrl:
            if pasted := ui.paste():
                caret.replace(texts.printable(" ".join(pasted[:longest].splitlines())), longest)
        case pygame.K_z | pygame.K_y if ctrl:
            caret.undo(again=shift or key == pygame.K_y)
        case _:
            return pygame.K_SPACE <= key <= pygame.K_z  # A letter is not a shortcut here.
    return True


def _following(caret: Caret, rows: Rows, inside: Box, shift: Point) -> Point:
    """The least change of scroll that keeps the caret in view, with no blank after the text."""
    row = rows.row_of(caret.place)
    x, y = rows.across(row, caret.place), row * ROW_HEIGHT
    hidden_across = rows.across(row, len(caret.text)) - inside.w
    hidden_down = len(rows.lines) * ROW_HEIGHT - inside.h
    return (
        max(0, min(max(shift[0], x - inside.w), x, hidden_across)),
        max(0, min(max(shift[1], y + ROW_HEIGHT - inside.h), y, hidden_down)),
    )


def _draw(ui: Context, caret: Caret, rows: Rows, origin: Point, focused: bool) -> None:
    for row, line in enumerate(rows.lines):
        top = origin[1] + row * ROW_HEIGHT
        left, right = (rows.across(row, place) for place in caret.span)
        if focused and left < right:
            ui.fill(Box(origin[0] + left, top, right - left, ROW_HEIGHT), SELECTION, 0)
        ui.text(line, Box(origin[0], top, ui.measure(line, STYLE), ROW_HEIGHT), STYLE)
        if focused and row == rows.row_of(caret.place):
            x = origin[0] + rows.across(row, caret.place)
            ui.fill(Box(x - 0.75, top + 1, 1.5, ROW_HEIGHT - 2), theme.AMBER, 0)
