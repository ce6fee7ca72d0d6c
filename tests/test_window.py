"""The real loop, on SDL's dummy display, in a process of its own."""

import os
import subprocess
import sys
import textwrap

import pytest

from qgame.storage import reader

OPEN = """
    import pygame
    from qgame.app import App
    from qgame.scenes.menu import Menu
    from qgame.scenes.sandbox.scene import Sandbox
    from qgame.scenes.shared.services import Services
    from qgame.storage.paths import data_folder
    from qgame.window import Window

    services = Services(data_folder())
    services.profile.set_preferences(seen_intro=True)
    app = App(services, [Menu(services), Sandbox(services)])
    window, frames = Window(app), []
"""


def run(*arguments, **environment):
    kept = {key: value for key, value in (os.environ | environment).items() if value}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=kept, capture_output=True, encoding="utf-8", timeout=120)


def script(body):
    return "-c", textwrap.dedent(OPEN) + textwrap.dedent(body)


def test_with_no_sound_device_the_game_plays_silently():
    done = run(
        *script("""
        def watch(seconds):
            app.scene.session.play()
            if app.scene.session.squad.steps > 3:
                print("learning")
                pygame.event.post(pygame.event.Event(pygame.QUIT))
        window.on_frame = watch
        raise SystemExit(window.run())
        """),
        SDL_AUDIODRIVER="none",
    )
    assert done.returncode == 0 and "learning" in done.stdout


def test_an_unexpected_error_saves_the_work_and_says_where_the_log_is(tmp_path):
    done = run(
        *script("""
        app.scene.filing.edited = True
        app.scene.update = lambda seconds: 1 / 0
        def watch(seconds):
            if app.scene.OVERLAY:
                print(*app.ui.written)
                pygame.event.post(pygame.event.Event(pygame.QUIT))
        window.on_frame = watch
        raise SystemExit(window.run())
        """)
    )
    (log,) = (tmp_path / "home" / "logs").iterdir()
    (draft,) = (tmp_path / "home" / "drafts").glob("*.toml")
    assert done.returncode == 0 and str(log) in done.stdout
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")
    assert reader.read(draft).name == "Two ways"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_at_train():
    done = run("-m", "qgame", SDL_VIDEODRIVER="", DISPLAY="", WAYLAND_DISPLAY="")
    assert done.returncode == 2 and "qgame train" in done.stderr and "Traceback" not in done.stderr
