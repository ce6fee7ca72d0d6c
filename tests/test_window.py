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
    window = Window(app)

    def frames(*events):
        for event in events:
            pygame.event.post(event)
        for _ in range(4):
            window.step()

    def click(label):
        pos = [app.ui.scale * n for n in app.ui.widgets[label].box.centre]
        kinds = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
        frames(*(pygame.event.Event(kind, pos=pos, button=1) for kind in kinds))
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


def test_after_an_error_in_a_column_and_another_on_closing_the_game_responds():
    done = run(
        *script("""
        from qgame.ui.layout import Box
        def broken(ui):
            with ui.column(Box(0, 0, 10, 10), "broken"):
                1 / 0
        app.scene.draw, app.scene.close = broken, lambda: 1 / 0
        def respond(seconds):
            window.on_frame = None
            click("OK")
            click("Settings")
            print(type(app.scene).__name__)
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        window.on_frame = respond
        raise SystemExit(window.run())
        """)
    )
    assert (done.returncode, done.stdout.split()[-1]) == (0, "SettingsScene"), done.stderr


def test_its_own_arguments_are_not_drops_until_it_has_started(tmp_path):
    world = tmp_path / "dropped.txt"
    world.write_text("S.G", encoding="utf-8")
    done = run(
        *script("""
        import sys, qgame.window
        def drop(*paths):
            frames(*(pygame.event.Event(pygame.DROPFILE, file=path) for path in paths))
            print("width", app.scene.session.world.width)
        qgame.window.STARTING_SECONDS = 1000
        drop(sys.orig_argv[0], sys.argv[1])
        qgame.window.STARTING_SECONDS = 0
        drop(sys.argv[1])
        """),
        str(world),
    )
    assert done.stdout.splitlines()[-2:] == ["width 10", "width 3"], done.stderr


def test_it_fits_the_work_area_allows_the_screensaver_and_takes_text_only_in_a_field():
    done = run(
        *script("""
        from qgame.ui import desktop
        assert desktop.work_area().size == pygame.display.get_desktop_sizes()[0]
        assert pygame.display.get_allow_screensaver()
        desktop.work_area = lambda: pygame.Rect(0, 0, 1097, 569)  # 1920 × 1080 at 175 %
        window = Window(app)
        assert window.window.size == (1093, 535) and window.window.minimum_size == (1024, 535)

        takes_text = desktop.sdl().SDL_IsTextInputActive
        frames()
        assert not takes_text()
        click("Edit")
        frames(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_s, mod=pygame.KMOD_CTRL))
        assert takes_text()
        click("Cancel")
        assert not takes_text()
        """)
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["-m", "qgame"], 2),
        (["-m", "qgame", "screenshot", "menu", os.devnull], 2),
        (["-c", "import qgame.gym as g; g.GridEnv(render_mode='rgb_array').render()"], 1),
    ],
)
def test_plain_pygame_is_named_before_anything_uses_it(tmp_path, arguments, status):
    (tmp_path / "pygame.py").touch()
    done = run(*arguments, PYTHONPATH=str(tmp_path))
    assert done.returncode == status and "install pygame-ce" in done.stderr.splitlines()[-1]


def test_a_board_is_drawn_after_other_code_quits_pygame():
    code = """
        import pygame, qgame.gym
        from qgame.ui import text, theme
        def restart():
            pygame.quit()
            pygame.init()
        for n, disturb in enumerate([pygame.quit, pygame.quit, restart, pygame.font.quit, int]):
            world = qgame.gym.GridEnv("two-ways", "rgb_array")
            assert world.render().any() and text.width(str(n), theme.BODY.file, 15)
            disturb()
    """
    done = run("-c", textwrap.dedent(code))
    assert done.returncode == 0, done.stderr


def test_a_drop_that_is_not_utf8_gives_a_toast():
    done = run(
        *script("""
        import ctypes, struct
        from qgame.ui.desktop import sdl
        copy = sdl().SDL_strdup
        copy.restype = ctypes.c_void_p
        drop = struct.pack("IIPI", pygame.DROPFILE, 0, copy("café".encode("latin-1")), 0)
        sdl().SDL_PushEvent(ctypes.create_string_buffer(drop, 56))
        frames()
        print(services.toast[0])
        """)
    )
    assert "not UTF-8" in done.stdout, done.stderr
