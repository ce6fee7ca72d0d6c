"""The controls. Each takes a box, asks what the player did to it, draws itself and answers."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

import pygame

from qgame.ui import text_field, theme
from qgame.ui.context import Context, Widget
from qgame.ui.inputs import SHIFT
from qgame.ui.layout import Box
from qgame.ui.paint import Align
from qgame.ui.theme import Colour, Style, mix

Id = TypeVar("Id")

SLIDER_ROW = 28
KEY_TRAVEL = 0.01
HANDLE = 8
UNLIT_STAR = mix(theme.LINE, theme.FAINT, 0.4)


class Scale(Protocol):
    """What a slider needs to know: its words, and how travel from 0 to 1 maps to values."""

    @property
    def label(self) -> str: ...
    @property
    def tip(self) -> str: ...
    def value(self, travel: float) -> float: ...
    def travel(self, value: float) -> float: ...
    def text(self, value: float) -> str: ...


class Ui(Context):
    def label(
        self,
        text: str,
        style: Style = theme.BODY,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        gap: float = theme.GAP,
    ) -> None:
        box = self.row(self.paragraph_height(text, self.flow.w, style), gap)
        self.paragraph(text, box, style, colour, align)

    def caption(self, text: str) -> None:
        self.text(text.upper(), self.row(18, 4), theme.CAPTION, theme.MUTED)

    def note(self, text: str, colour: Colour, icon: str) -> None:
        """A tinted card with an icon."""
        style = theme.BODY.sized(14)
        card = self.row(self.paragraph_height(text, self.flow.w - 46, style) + 16)
        self.fill(card, mix(theme.PANEL, colour, 0.16))
        self.icon(icon, (card.x + 19, card.y + 18), 16, colour)
        self.paragraph(text, Box(card.x + 36, card.y + 8, card.w - 46, card.h), style)

    def button(
        self,
        label: str,
        box: Box | None = None,
        *,
        icon: str | None = None,
        bare: bool = False,
        key: int | None = None,
        tip: str = "",
        primary: bool = False,
        chosen: bool = False,
        enabled: bool = True,
        name: str | None = None,
        style: Style = theme.LABEL,
    ) -> bool:
        """A `bare` button shows only its icon."""
        tip = tip or label * bare
        widget = self.interact(
            label, box or self.row(), name=name, enabled=enabled, key=key, tip=tip
        )
        ink = self.plate(widget, theme.AMBER if primary and enabled else theme.RAISED, chosen)
        inside = widget.box.inset(0 if bare else 5, 0)
        icon_size = style.size + 2
        words = 0 if bare else self.measure(label, style) + 6 * bool(icon)
        inside = inside.middle(min(inside.w, words + icon_size * bool(icon)))
        if icon:
            self.icon(icon, inside.cut_left(icon_size, 6).centre, icon_size, ink)
        if not bare:
            self.text(label, inside, style, ink, "centre")
        return widget.clicked

    def plate(self, widget: Widget, colour: Colour = theme.RAISED, chosen: bool = False) -> Colour:
        """The face of anything that is clicked. Returns the colour to write on it in."""
        self.made_click |= widget.clicked
        bright = sum(colour) > 400
        colour = mix(colour, theme.AMBER, 0.16) if chosen else colour
        if not widget.enabled:
            colour = mix(colour, theme.PANEL, 0.6)
        elif widget.hovered:
            colour = mix(colour, theme.GROUND if widget.held else theme.TEXT, 0.12)
        self.fill(widget.box, colour)
        if chosen:
            self.outline(widget.box, theme.AMBER, pen=1.5)
        self.ring(widget)
        return theme.FAINT if not widget.enabled else theme.GROUND if bright else theme.TEXT

    def toggle(self, label: str, on: bool, box: Box | None = None, *, tip: str = "") -> bool:
        widget = self.interact(label, box or self.row(SLIDER_ROW, 4), tip=tip)
        on ^= widget.clicked
        self.made_click |= widget.clicked
        rest = widget.box.inset(0)
        switch = rest.cut_left(34).middle(height=18)
        self.fill(switch, mix(theme.AMBER if on else theme.LINE, theme.TEXT, widget.hovered / 8), 9)
        knob = (switch.right - 9 if on else switch.x + 9, switch.centre[1])
        self.dot(knob, 6.5, theme.GROUND if on else theme.MUTED)
        self.text(label, rest, theme.BODY.sized(14))
        self.ring(widget)
        return on

    def tabs(
        self,
        options: Mapping[Id, str] | Sequence[Id],
        current: Id,
        box: Box,
        tips: Sequence[str] = (),
    ) -> Id:
        """`options` maps each id to its label. In a plain list, each label is its own id."""
        labels = options if isinstance(options, Mapping) else {o: str(o) for o in options}
        self.fill(box, mix(theme.GROUND, theme.PANEL, 0.45))
        widths = [self.measure(label, theme.LABEL) + 24 for label in labels.values()]
        places = box.inset(3).columns(*widths, gap=2)
        for n, (option, label) in enumerate(labels.items()):
            widget = self.interact(label, places[n], tip=tips[n] if tips else "")
            self.made_click |= widget.clicked
            current = option if widget.clicked else current
            if option == current or widget.hovered:
                self.fill(places[n], theme.LINE if option == current else theme.RAISED, 6)
            ink = theme.TEXT if option == current else theme.MUTED
            self.text(label, places[n], theme.LABEL, ink, "centre")
            self.ring(widget, 6)
        return current

    def choice(self, options: dict[str, str], current: str, across: int, name: str = "") -> str:
        """One of a grid of buttons. `options` maps each value to its label."""
        places: list[Box] = []
        for value, label in options.items():
            places = places or self.row(30, 6).columns(*[1] * across, gap=6)
            style, chosen = theme.LABEL.sized(13), value == current
            if self.button(label, places.pop(0), chosen=chosen, style=style, name=name + label):
                current = value
        return current

    def slider(
        self,
        scale: Scale,
        value: float,
        *,
        colour: Colour = theme.AMBER,
        tall: bool = False,
        marks: Sequence[tuple[float, Colour]] = (),
        enabled: bool = True,
        name: str | None = None,
        symbol: str = "",
    ) -> float:
        """Returns `value` itself unless the player moved it. A tall one has its words above.

        A `symbol` stands in for its label, and leaves more room for the track.
        """
        rest = self.row(60 if tall else SLIDER_ROW, 4)
        whole, words = rest.inset(0), rest.cut_top(24, 0) if tall else rest
        title, reading = (
            words.cut_left(words.w - 90 if tall else 16 if symbol else 116, 0),
            words.cut_right(90 if tall else 42 if symbol else 62, 0),
        )
        widget = self.interact(
            scale.label,
            rest.inset(0),
            name=name,
            enabled=enabled,
            tip=scale.tip,
            takes_enter=False,
            with_words=whole,
        )
        track = rest.inset(HANDLE, 0).middle(height=5)
        value = self._slide(widget, scale, value, track)

        ink = theme.TEXT if enabled else theme.FAINT
        self.text(symbol or scale.label, title, theme.STRONG if tall else theme.BODY.sized(14), ink)
        digits = theme.BIG_FIGURE if tall else theme.FIGURE.sized(14)
        self.text(scale.text(value), reading, digits, ink, "right")
        self.fill(track, theme.LINE)
        done = track.w * scale.travel(value)
        self.fill(Box(track.x, track.y, done, track.h), colour if enabled else theme.FAINT)
        for marked, tint in marks:
            self.dot((track.x + track.w * scale.travel(marked), track.bottom + 12), 3.5, tint)
        radius = HANDLE + (widget.hovered or widget.held) + tall
        self.dot((track.x + done, track.centre[1]), radius, ink)
        if widget.focused and self.by_keys:
            self.outline(whole.inset(-4, -1), theme.TEXT)
        return value

    def _slide(self, widget: Widget, scale: Scale, value: float, track: Box) -> float:
        now, nudge = self.input, 0.0
        if widget.held:
            return scale.value(min(1, max(0, (now.mouse[0] - track.x) / track.w)))
        # In a column that scrolls, a slider that passes under the pointer must not catch the wheel.
        if widget.hovered and (widget.focused or not self.scrolling):
            nudge, now.wheel = now.wheel, 0
        if widget.focused:
            nudge += self.key(pygame.K_RIGHT) - self.key(pygame.K_LEFT)
            nudge += 10 * (self.key(SHIFT + pygame.K_RIGHT) - self.key(SHIFT + pygame.K_LEFT))
            nudge += (self.key(pygame.K_END) - self.key(pygame.K_HOME)) / KEY_TRAVEL
            self.by_keys |= bool(nudge and now.keys_held)
        if not nudge:
            return value
        # A coarse scale needs more than one notch of travel before its value changes.
        travel = start = scale.travel(value)
        step = KEY_TRAVEL * nudge
        while True:
            travel = min(1, max(0, travel + step))
            moved = scale.value(travel)
            if (scale.travel(moved) - start) * nudge > 1e-9 or travel in (0, 1):
                return moved
            step = KEY_TRAVEL if nudge > 0 else -KEY_TRAVEL

    def stepper(self, label: str, value: int, low: int, high: int) -> int:
        rest = self.row(SLIDER_ROW, 4)
        more, reading, less = rest.cut_right(30, 0), rest.cut_right(46, 0), rest.cut_right(30)
        self.text(label, rest, theme.BODY.sized(14))
        value -= self.button(f"{label} down", less, icon="minus", bare=True, enabled=value > low)
        value += self.button(f"{label} up", more, icon="plus", bare=True, enabled=value < high)
        self.text(str(value)[-8:], reading, theme.FIGURE, align="centre")
        return value

    def field(self, label: str, text: str, longest: int, lines: int = 1) -> str:
        """Returns the text as edited. Focus that does not come by a click selects all of it."""
        return text_field.edit(self, label, text, longest, lines)

    def bar(self, box: Box, share: float, colour: Colour = theme.AMBER) -> None:
        self.fill(box, theme.RAISED)
        if share > 0:
            self.fill(Box(box.x, box.y, max(box.h, box.w * min(1, share)), box.h), colour)

    def stars(self, box: Box, count: int, size: float) -> None:
        for n, place in enumerate(box.middle(3.3 * size).columns(1, 1, 1, gap=0)):
            self.icon("star", place.centre, size, theme.AMBER if n < count else UNLIT_STAR)

    def readout(self, box: Box, title: str, value: str, colour: Colour = theme.TEXT) -> None:
        box = box.middle(height=40)
        self.text(title, box.cut_top(16, 0), theme.SMALL.sized(12.5), theme.MUTED)
        self.text(value, box, theme.FIGURE.sized(16), colour)

    def panel(self, box: Box) -> Box:
        """Draws a panel and returns the room inside it."""
        self.fill(box, theme.PANEL, 12)
        return box.inset(theme.PADDING)
