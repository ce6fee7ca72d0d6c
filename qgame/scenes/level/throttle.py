"""The control that steers ε live."""

import pygame

from qgame.levels.run import Run
from qgame.scenes.shared.services import Services
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui


def draw_throttle(ui: Ui, box: Box, services: Services, run: Run | None) -> None:
    """Held with Space, unless Space is what makes time run: then it is a switch."""
    switch = services.profile.preferences.hold_to_run
    before = run.controls.throttle if run else 0.0
    widget = ui.interact(
        "Explore", box, enabled=bool(run and run.live), key=pygame.K_e if switch else None
    )
    keys = ui.input.keys_held
    pressed = widget.held or pygame.K_SPACE in keys or (widget.focused and pygame.K_RETURN in keys)
    throttle = (
        float(bool(before) ^ widget.clicked) if switch else max(float(pressed), ui.input.trigger)
    )
    widget.clicked &= switch
    ink = ui.plate(widget, theme.mix(theme.RAISED, theme.VIOLET, 0.2 + 0.8 * before))
    how = "E or a click explores" if switch else "Hold Space to explore"
    ui.text(f"ε = {before:.2f}  ·  {how}", box, theme.LABEL, ink, "centre")
    if run and run.live:
        run.controls = run.controls._replace(throttle=throttle)
        if throttle and not before:
            services.audio.play("throttle")
