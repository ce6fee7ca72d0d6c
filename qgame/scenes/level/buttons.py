"""The buttons that run a level, and those that lead on from it."""

from enum import Enum, auto

import pygame

from qgame.levels.judge import PASS
from qgame.levels.run import Run
from qgame.scenes.level.sitting import Sitting
from qgame.ui import theme
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui

WIDTH, HEIGHT, MAIN_HEIGHT = 196, 84, 46
CORNER = 80  # Skip's place. Only Brief takes it over, on which a late click does no harm.
WHY = 70
WHY_TIP = "See what each of your pieces did"
SMALL = theme.LABEL.sized(13)


class Wish(Enum):
    NEXT = auto()
    WHY = auto()


def draw_running(ui: Ui, box: Box, sitting: Sitting, run: Run) -> None:
    main, skip = box.cut_top(MAIN_HEIGHT, 6), box.cut_right(CORNER, 4)
    spaced = ui.key(pygame.K_SPACE)  # Claimed, so that it presses no button.
    if sitting.waits_for_a_key:
        widget = ui.interact("Hold to run", main)
        sitting.held = widget.held or pygame.K_SPACE in ui.input.keys_held
        sitting.paused &= not sitting.held
        ui.text("Hold Space to run", main, theme.LABEL, ui.plate(widget, theme.AMBER), "centre")
    else:
        still = sitting.paused or (run.standing and run.countdown <= 0)
        label, icon = ("Go on", "play") if still else ("Pause", "pause")
        if ui.button(label, main, icon=icon, name="Pause", key=pygame.K_p, primary=still):
            sitting.paused = not still
            if still:
                run.resume()
    again, stop = box.cut_left(36, 4) if run.live else box, run.next_stop
    tip = "Jump to the next door, and stop there for a moment. A lit lantern burns on the way."
    if run.live and ui.button(
        "Door", box, icon="next", key=pygame.K_f, enabled=stop is not None, style=SMALL, tip=tip
    ):
        run.forward()
        sitting.paused = False
    skipped = ui.button(
        "Skip", skip, icon="skip", key=pygame.K_s, style=SMALL, tip="Play the rest at once"
    )
    if skipped or (not run.live and (spaced or ui.key(pygame.K_RETURN))):
        run.skip()
        sitting.paused = False
    if ui.button("Start over", again, icon="reset", bare=run.live, key=pygame.K_r, style=SMALL):
        sitting.start()


def draw_resting(ui: Ui, box: Box, sitting: Sitting, last: bool) -> Wish | None:
    main, record = box.cut_top(MAIN_HEIGHT, 6), sitting.record
    just_won, may_go_on = bool(sitting.result and sitting.result.passed), record.stars == PASS
    side = box.cut_left(WIDTH - CORNER - 4, 4) if just_won or may_go_on else None
    explained = just_won and not sitting.level.learner  # The reasons are those of the game's own.
    why = explained and ui.button(
        "Why?", main.cut_left(WHY, 4), key=pygame.K_w, style=theme.STRONG, tip=WHY_TIP, chosen=True
    )
    pressed = ui.button(
        "Run again" if sitting.result else "Run",
        side if just_won else main,
        icon=None if just_won else "play",
        primary=not just_won,
        name="Run",
        key=pygame.K_r,
        style=SMALL if just_won else theme.STRONG,
    )
    if pressed or ui.key(pygame.K_SPACE) or (not just_won and ui.key(pygame.K_RETURN)):
        sitting.start()
    onward = side is not None and ui.button(
        "Finish" if last else "Next level",
        main if just_won else side,
        icon="next" if just_won else None,
        primary=just_won,
        name="Next",
        key=pygame.K_RETURN if just_won else None,
        style=theme.STRONG if just_won else SMALL,
    )
    failures = sum(one.stars < PASS for one in record.tries)
    sitting.messages.draw_brief_button(ui, box, failures)
    return Wish.NEXT if onward else Wish.WHY if why else None
