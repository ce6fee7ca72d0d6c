"""What widgets share: hover, focus, the column that they flow down, and tooltips.

Callers own the values. A widget is known by its label, or by a `name` if its label changes.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import pygame

from qgame.ui import clipboard, theme
from qgame.ui.canvas import Point
from qgame.ui.caret import Caret
from qgame.ui.inputs import ARROW_KEYS, SHIFT, Input, key_name
from qgame.ui.layout import Box
from qgame.ui.paint import Painter

TIP_DELAY = 0.5
TIP_WIDTH = 290
WHEEL_UNITS = 48
BLEED = 4  # Room round a column for focus rings.
HEADINGS = dict(zip(ARROW_KEYS, ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=True))


@dataclass(slots=True)
class Widget:
    """One control in one frame, and what the player is doing to it."""

    name: str
    label: str
    box: Box
    visible: Box  # What its column shows of it.
    enabled: bool
    takes_enter: bool
    hovered: bool = False
    focused: bool = False
    held: bool = False
    clicked: bool = False

    @property
    def scrolled_away(self) -> bool:
        return self.visible.h <= 0


@dataclass
class Scroll:
    offset: float = 0
    height: float = 0


@dataclass
class Memory:
    """What the interface remembers of one scene between frames."""

    focus: str | None = None
    reveal: str | None = None  # A widget to scroll into view.
    scrolls: dict[str, Scroll] = field(default_factory=dict)
    widgets: dict[str, Widget] = field(default_factory=dict)
    shortcuts: set[int] = field(default_factory=set)
    fields: dict[str, tuple[Caret, Point]] = field(default_factory=dict)  # With their scroll.


class Context(Painter):
    def __init__(self) -> None:
        super().__init__()
        self.input = Input()
        self.memory = Memory()
        self.widgets: dict[str, Widget] = {}
        self.by_keys = False  # The focus shows only to a player who is using keys or a gamepad.
        self.made_click = False
        self.typing: Box | None = None  # Where text is wanted. Elsewhere, the system sends none.
        self.complaint = ""  # About this frame's input, for a toast.
        self.clock = 0.0
        self.ahead = 0.0  # Seconds since the last fixed update, for drawing between two of them.
        self.calm = False  # The player asked for reduced motion.
        self.flow = Box(0, 0, 0, 0)
        self._shortcuts: set[int] = set()
        self._held: str | None = None
        self._view: tuple[Box, Scroll] | None = None
        self._tip: tuple[str, Box] | None = None
        self._tip_since = ("", 0.0)

    def begin(self, memory: Memory, now: Input, seconds: float = 0) -> None:
        self.memory, self.input, self.clock = memory, now, self.clock + seconds
        self.widgets, self._shortcuts, self._tip, self.made_click = {}, set(), None, False
        self.typing, self.complaint = None, ""
        self.by_keys &= not now.pressed

    def end(self) -> None:
        self.memory.reveal = None
        self._navigate()
        self._draw_tip()
        self.memory.widgets, self.memory.shortcuts = self.widgets, self._shortcuts
        if not self.input.mouse_held:
            self._held = None

    def key(self, *keys: int) -> bool:
        """Whether one of these keys was pressed. It is used up."""
        self._shortcuts.update(keys)
        if self.input.key not in keys:
            return False
        focused = self.memory.widgets.get(self.memory.focus or "")
        on_a_button = self.by_keys and focused and focused.enabled and focused.takes_enter
        if self.input.key == pygame.K_RETURN and on_a_button:
            return False
        self.input.key = None
        return True

    def typed(self, box: Box) -> str:
        """The text typed in this frame. Call it in every frame in which `box` takes text."""
        self.typing = box
        return self.input.typed

    def paste(self) -> str | None:
        """The clipboard's text, or None after a complaint."""
        text = clipboard.read()
        if text is None:
            self.complaint = clipboard.UNREADABLE
        return text

    def interact(
        self,
        label: str,
        box: Box,
        *,
        name: str | None = None,
        enabled: bool = True,
        key: int | None = None,
        tip: str = "",
        takes_enter: bool = True,
        with_words: Box | None = None,
    ) -> Widget:
        """`with_words` is the box and what is written round it, which its tip keeps clear of."""
        name = name or label
        while name in self.widgets:
            name += "′"
        visible = box.within(self._view[0]) if self._view else box.inset(0)
        widget = self.widgets[name] = Widget(name, label, box, visible, enabled, takes_enter)
        now, memory = self.input, self.memory
        over = visible.holds(now.mouse)
        if enabled:
            if over and now.pressed:
                self._held = memory.focus = name
            widget.held = self._held == name and (now.mouse_held or now.released)
            widget.hovered = over and self._held in (None, name)
            widget.focused = memory.focus == name
            widget.clicked = widget.held and over and now.released
            accepts = now.key == pygame.K_RETURN or (
                now.key == pygame.K_SPACE and pygame.K_SPACE not in memory.shortcuts
            )
            if widget.focused and self.by_keys and takes_enter and accepts:
                widget.clicked, now.key = True, None
            widget.clicked |= key is not None and self.key(key)
        if memory.reveal == name and self._view:
            view, scroll = self._view
            scroll.offset += max(0, box.bottom + 30 - view.bottom) - max(0, view.y + 30 - box.y)
        if tip and self._held is None and (widget.focused if self.by_keys else over):
            self._tip = (tip + (f"  ({key_name(key)})" if key else ""), with_words or box)
        return widget

    def tip_at(self, text: str, near: Box, above: bool = False) -> None:
        """A tooltip for part of a widget. It goes below, if there is room."""
        if text and self._held is None:
            self._tip = (text, Box(near.x, near.y, near.w, self.screen.h) if above else near)

    def drop_tip(self) -> None:
        """Show none of this frame's tooltips so far."""
        self._tip = None

    def ring(self, widget: Widget, radius: float = theme.RADIUS) -> None:
        if widget.focused and self.by_keys:
            self.outline(widget.box.inset(-3), theme.TEXT, radius + 3)

    def row(self, height: float = theme.ROW, gap: float = theme.GAP) -> Box:
        """The next strip of the current column."""
        return self.flow.cut_top(height, gap)

    @contextmanager
    def column(self, box: Box, name: str) -> Iterator[Scroll]:
        """Widgets with no box of their own flow down `box`, which scrolls if they overflow it."""
        scroll = self.memory.scrolls.setdefault(name, Scroll())
        hidden = max(0.0, scroll.height - box.h)
        scroll.offset = min(max(0, scroll.offset), hidden)
        outer, view = (self.flow, self._view), box.inset(-BLEED)
        top = box.y - round(scroll.offset * self.scale) / self.scale
        self.flow, self._view = Box(box.x, top, box.w, box.h), (view, scroll)
        try:
            with self.clipped(view):
                yield scroll
            scroll.height = self.flow.y - top - theme.GAP
        finally:
            self.flow, self._view = outer
        if hidden > 1:
            self._scrollbar(box, scroll, name)

    @property
    def scrolling(self) -> bool:
        """Whether the current column holds more than it shows."""
        return self._view is not None and self._view[1].height > self._view[0].h - 2 * BLEED + 1

    def scroll_to_end(self) -> None:
        if self._view:
            self._view[1].offset = float("inf")

    def _scrollbar(self, box: Box, scroll: Scroll, name: str) -> None:
        now, track = self.input, Box(box.right + 2, box.y, 11, box.h)
        if box.holds(now.mouse):
            scroll.offset, now.wheel = scroll.offset - now.wheel * WHEEL_UNITS, 0
        scroll.offset += 0.8 * box.h * (self.key(pygame.K_PAGEDOWN) - self.key(pygame.K_PAGEUP))
        if now.pressed and track.holds(now.mouse):
            self._held = f"scroll {name}"
        if self._held == f"scroll {name}":
            scroll.offset = (now.mouse[1] - box.y) / box.h * scroll.height - box.h / 2
        scroll.offset = min(max(0, scroll.offset), max(0.0, scroll.height - box.h))
        share = box.h / max(box.h, scroll.height)
        self.fill(Box(track.x + 3, box.y + scroll.offset * share, 5, box.h * share), theme.FAINT)

    def _navigate(self) -> None:
        """Tab goes through the widgets in order, and a spare arrow key to the nearest that way."""
        key, usable = self.input.key, [w for w in self.widgets.values() if w.enabled]
        if key not in (pygame.K_TAB, SHIFT + pygame.K_TAB, *HEADINGS) or not usable:
            return
        current = next((w for w in usable if w.name == self.memory.focus), None)
        if current is None:
            target = usable[0]
        elif not self.by_keys:
            target = current
        elif key in HEADINGS:
            target = _nearest(current, usable, *HEADINGS[key])
        else:
            way = 1 if key == pygame.K_TAB else -1
            target = usable[(usable.index(current) + way) % len(usable)]
        self.memory.focus = self.memory.reveal = target.name
        self.by_keys = True

    def _draw_tip(self) -> None:
        text, near = self._tip or ("", self.screen)
        if text != self._tip_since[0] or self.input.keys_held:
            self._tip_since = (text, self.clock)
        if not text or self.clock - self._tip_since[1] < TIP_DELAY * (1 + 2 * self.by_keys):
            return
        width = min(TIP_WIDTH, self.measure(text, theme.SMALL) + 2)
        card = Box(0, 0, width + 20, self.paragraph_height(text, width, theme.SMALL) + 14)
        card.x = min(max(4, near.centre[0] - card.w / 2), self.screen.w - card.w - 4)
        below = near.bottom + 6 + card.h < self.screen.h
        card.y = near.bottom + 6 if below else near.y - 6 - card.h
        self.fill(card, theme.TEXT, 6)
        self.paragraph(text, card.inset(10, 7), theme.SMALL, theme.GROUND)


def _nearest(current: Widget, widgets: list[Widget], dx: int, dy: int) -> Widget:
    a = current.box

    def distance(widget: Widget) -> float:
        b = widget.box
        apart_x, apart_y = max(b.x - a.right, a.x - b.right), max(b.y - a.bottom, a.y - b.bottom)
        shift_x, shift_y = b.centre[0] - a.centre[0], b.centre[1] - a.centre[1]
        along, aside = (apart_x, apart_y) if dx else (apart_y, apart_x)
        if shift_x * dx + shift_y * dy <= 0 or along < -1:
            return float("inf")
        return along + 4 * max(0, aside + 1) + 0.01 * (abs(shift_x) + abs(shift_y))

    best = min(widgets, key=distance)
    return best if distance(best) < float("inf") else current
