"""Cards that lie over a scene: messages, questions, a name to type, and the keys."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

import pygame

from qgame.base.limits import InputError
from qgame.scenes.shared.scene import Keys, Scene
from qgame.scenes.shared.services import Services
from qgame.storage.library import Entry
from qgame.storage.world_toml import MAX_NAME
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

Action = Callable[[], object]
COMMON_KEYS: Keys = (
    ("Tab, arrows", "Move between controls"),
    ("← →, wheel", "Move a slider (Shift: faster)"),
    ("Enter", "Press"),
    ("Esc", "Back"),
    ("Ctrl+V", "Open a pasted world or level"),
    ("M", "Mute"),
    ("F11", "Fullscreen"),
    ("F1", "This help"),
)
GAMEPAD = (
    "Gamepad: stick or pad to move, A press, B back, X or a trigger explore, Y retry, Start pause."
)


class Card(Scene):
    OVERLAY = True
    SMALLEST = theme.CRAMPED_SCREEN

    @contextmanager
    def card(self, ui: Ui, title: str, width: float, height: float) -> Iterator[Box]:
        """Opens a column for the content, and gives the row for the buttons."""
        box = ui.screen.middle(min(width, ui.screen.w - 16), min(height + 136, ui.screen.h - 24))
        ui.fill(box, theme.PANEL, 14)
        ui.outline(box, theme.LINE, 14, 1.5)
        inside = box.inset(24, 20)
        ui.text(title, inside.cut_top(28, 12), theme.HEADING)
        buttons = inside.cut_bottom(38, 16)
        with ui.column(inside, "card"):
            yield buttons


class Dialog(Card):
    """A message with buttons. Enter takes the first choice, and Esc the one that does nothing."""

    WIDTH = 540

    def __init__(
        self,
        services: Services,
        title: str,
        text: str,
        choices: Mapping[str, Action | None] | None = None,
    ) -> None:
        super().__init__(services)
        self.title, self.text, self.choices = title, text, choices or {"OK": None}

    def draw(self, ui: Ui) -> None:
        height = ui.paragraph_height(self.text, self.WIDTH - 48)
        with self.card(ui, self.title, self.WIDTH, height) as buttons:
            ui.label(self.text)
        self.draw_choices(ui, buttons)

    def draw_choices(self, ui: Ui, buttons: Box, allowed: bool = True) -> None:
        labels = list(self.choices)
        widths = [max(96, ui.measure(label, theme.LABEL) + 32) for label in labels]
        buttons = buttons.cut_right(sum(widths) + theme.GAP * (len(labels) - 1))
        chosen = None
        for label, place in zip(labels, buttons.columns(*widths), strict=True):
            first, action = label == labels[0], self.choices[label]
            key = pygame.K_RETURN if first else None
            pressed = ui.button(label, place, primary=first, key=key, enabled=allowed or not first)
            if pressed or (action is None and ui.key(pygame.K_ESCAPE)):
                chosen = chosen or label
        if chosen:
            self.pop()
            if action := self.choices[chosen]:
                with explained(self, "That did not work"):
                    action()


class Prompt(Dialog):
    """Asks for a line of text."""

    def __init__(
        self,
        services: Services,
        title: str,
        verb: str,
        text: str,
        accept: Callable[[str], object],
        label: str = "Name",
    ) -> None:
        super().__init__(services, title, text, {verb: lambda: accept(self.text), "Cancel": None})
        self.memory.focus = self.label = label

    def draw(self, ui: Ui) -> None:
        with self.card(ui, self.title, self.WIDTH, 58) as buttons:
            ui.caption(self.label)
            self.text = ui.field(self.label, self.text, MAX_NAME)
        self.draw_choices(ui, buttons, allowed=bool(self.text.strip()))


class Help(Card):
    def __init__(self, services: Services, keys: Keys) -> None:
        super().__init__(services)
        self.groups = {"Here": keys, "Everywhere": COMMON_KEYS} if keys else {"": COMMON_KEYS}

    def draw(self, ui: Ui) -> None:
        height = 22 + 26 * max(map(len, self.groups.values()))
        with self.card(ui, "Keys", 140 + 340 * len(self.groups), height + 46) as buttons:
            if ui.cramped:
                columns = [ui.row(22 + 26 * len(keys)) for keys in self.groups.values()]
            else:
                columns = ui.row(height).columns(*[1] * len(self.groups), gap=20)
            for column, (title, keys) in zip(columns, self.groups.items(), strict=True):
                ui.text(title.upper(), column.cut_top(18, 4), theme.CAPTION, theme.MUTED)
                for key, meaning in keys:
                    row = column.cut_top(26, 0)
                    ui.text(key, row.cut_left(124), theme.LABEL, theme.AMBER)
                    ui.text(meaning, row, theme.BODY.sized(14))
            ui.label(GAMEPAD, theme.SMALL, theme.MUTED)
        closed = ui.button("Close", buttons.cut_right(96), primary=True, key=pygame.K_RETURN)
        if closed or ui.key(pygame.K_ESCAPE, pygame.K_F1):
            self.pop()


@contextmanager
def explained(scene: Scene, title: str) -> Iterator[None]:
    """Bad input or a refusing disk becomes a dialog, and the game goes on."""
    try:
        yield
    except InputError as error:
        scene.push(Dialog(scene.services, title, str(error)))


def ask_before_replacing(scene: Scene, name: str, write: Callable[[Entry | None], None]) -> None:
    """Call `write` with the file to replace, or with None for a new one."""
    taken = scene.services.library.find(name)
    if taken is None:
        write(None)
        return
    kind = "level" if taken.scenario and taken.scenario.challenge else "world"
    choices = {"Keep both": lambda: write(None), "Replace": lambda: write(taken), "Cancel": None}
    text = f"You already have a {kind} called “{name}”."
    scene.push(Dialog(scene.services, "That name is taken", text, choices))
