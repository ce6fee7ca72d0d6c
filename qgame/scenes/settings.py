"""The player's preferences."""

from typing import Any

from qgame.base.scales import PercentKnob
from qgame.scenes.shared import chrome
from qgame.scenes.shared.exporting import white_toggle
from qgame.scenes.shared.scene import Scene
from qgame.text.settings import HOLD_OPTION
from qgame.ui import clipboard, theme
from qgame.ui.widgets import Ui

VOLUMES = {
    "sound_volume": PercentKnob("Sounds", "", 0, 1, ""),
    "music_volume": PercentKnob("Music", "", 0, 1, ""),
}
TEXT_SIZES = {"1.0": "Normal", "1.1": "1.1×", "1.2": "1.2×", "1.5": "1.5×", "2.0": "2×"}


class SettingsScene(Scene):
    SMALLEST = theme.CRAMPED_SCREEN

    def close(self) -> None:
        self.services.profile.save_soon()

    def draw(self, ui: Ui) -> None:
        _, body = chrome.page(ui, self, "Settings")
        profile = self.services.profile
        changes: dict[str, Any] = {}
        preferences = profile.preferences

        def toggle(key: str, label: str, tip: str = "") -> None:
            changes[key] = ui.toggle(label, getattr(preferences, key), tip=tip)

        with ui.column(ui.panel(body.middle(520, min(body.h, 562))).inset(10), "settings"):
            ui.caption("Text size")  # First, so that it stays in sight as everything grows.
            now = f"{preferences.text_size:.1f}"
            if (size := ui.choice(TEXT_SIZES, now, len(TEXT_SIZES))) != now:
                changes["text_size"] = float(size)
            ui.row(6)
            ui.caption("Sound")
            for key, scale in VOLUMES.items():
                changes[key] = ui.slider(scale, getattr(preferences, key))
            toggle("muted", "Mute")
            ui.row(6)
            ui.caption("Display")
            toggle("fullscreen", "Fullscreen")
            toggle("reduced_motion", "Reduced motion", "No shaking, bursts or wipes.")
            white_toggle(ui, self.services)
            ui.row(6)
            ui.caption("Play")
            toggle("hold_to_run", HOLD_OPTION, "With no need to react.")
            toggle("unlock_all", "Unlock every level", "For teachers.")
            ui.row(6)
            ui.caption("Your stars, worlds and exports are in")
            row = ui.row(30)
            if ui.button("Copy the path", row.cut_right(30), icon="copy", bare=True):
                clipboard.write(str(self.services.folder))
            ui.paragraph(str(self.services.folder), row.middle(height=36), theme.SMALL, theme.MUTED)
        profile.preview_preferences(**changes)
        if not (ui.input.mouse_held or ui.input.keys_held):
            profile.save_soon()
        if profile.preferences.sound_volume != preferences.sound_volume:
            self.services.audio.play("bait")
