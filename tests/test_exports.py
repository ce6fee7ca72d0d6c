"""Pictures from the window and from the command, on dark and on white."""

import threading

import numpy as np
import pytest
from PIL import Image, ImageSequence

import qgame
from qgame import cli
from qgame.board import paper, shading
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scenes.shared.exporting import export
from qgame.ui import sheet, theme

PICTURES = {"Board PNG": "board.png", "Chart PNG": "chart.png", "Run GIF": "run.gif"}


def brightness(path):
    return np.asarray(Image.open(path).convert("L")).mean()


def frames(path):
    return [np.asarray(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(path))]


def contrast(one, other):
    """As WCAG defines it."""

    def luminance(colour):
        c = np.asarray(colour[:3]) / 255
        linear = np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    low, high = sorted((luminance(one), luminance(other)))
    return high / low


@pytest.mark.parametrize("white", [False, True])
def test_the_window_and_the_command_export_the_same_run(sandbox, tmp_path, white):
    sandbox.click("+50")
    sandbox.settle()
    sandbox.click("Lab")
    if white:
        sandbox.click("Pictures on white")
    arguments = ["export", "two-ways", "--episodes", "50", *["--white"] * white]
    for flag, name in zip(("--board", "--chart", "--gif"), PICTURES.values(), strict=True):
        arguments += [flag, str(tmp_path / name)]
    assert cli.main(arguments) == 0
    for button, name in PICTURES.items():
        sandbox.click(button)
        sandbox.click("Close")
        saved = sandbox.services.folder / "exports" / f"two-ways-q-learning-{name}"
        assert (brightness(saved) > 128) == (brightness(tmp_path / name) > 128) == white
    film = frames(saved)
    assert len(film) > 30 and np.array_equal(film, frames(tmp_path / "run.gif"))
    # Values colour the board as the film goes on.
    assert np.ptp(film[-1], axis=2).mean() > np.ptp(film[0], axis=2).mean() + 2


@pytest.mark.parametrize(
    ("instrument", "button", "ending"),
    [("Plan", "Chart", "plan-chart"), ("Plan", "Board", "plan")],
)
def test_an_instrument_exports_what_it_shows(sandbox, instrument, button, ending):
    for label in ("Lab", "Pictures on white", instrument):
        sandbox.click(label)
    sandbox.wait(1.0, pace=0.1)
    sandbox.click(f"{button} PNG")
    assert 128 < brightness(sandbox.services.folder / "exports" / f"two-ways-{ending}.png") < 254


def test_a_learner_of_ones_own_is_filmed(tmp_path):
    learner, film = str(tmp_path / "mine.py"), tmp_path / "run.gif"
    assert cli.main(["starter", learner]) == 0
    arguments = ["--learner", learner, "--episodes", "9", "--gif", str(film)]
    assert cli.main(["export", "corridor", *arguments]) == 0
    first, *_, last = frames(film)
    assert np.ptp(last, axis=2).mean() > np.ptp(first, axis=2).mean() + 2


def test_on_white_every_ink_can_be_read():
    def printed(ink):
        picture = sheet.drawn(lambda ui, box: ui.fill(box, ink, 0), (40, 40), 1, white=True)
        assert picture.get_at((0, 0))[:3] == theme.PAPER
        return contrast(picture.get_at((20, 20)), theme.PAPER)

    assert min(map(printed, (theme.TEXT, theme.MUTED))) > 4.5
    assert min(map(printed, (theme.AMBER, theme.MINT, theme.VIOLET, theme.CYAN, theme.RED))) > 3
    shades = (*paper.VALUE_RAMP, *paper.VISIT_RAMP, paper.UNVISITED)
    assert min(contrast(shade, theme.GROUND) for shade in shades) > 7


def test_on_white_a_larger_value_is_a_deeper_shade():
    world = qgame.load("S.......G\n#########").world
    values = np.r_[np.linspace(0, 1, 9), np.zeros(9)]
    look = paper.on_paper(shading.shaded(world, 0, values, np.ones(18, bool)))
    assert (look.colours[0] == 255).all() and (np.diff(look.colours[:8, 2].astype(int)) < 0).all()


def test_frames_go_on_during_an_export_and_cancel_leaves_no_file(sandbox):
    released = threading.Event()
    sandbox.patience = 0
    export(sandbox.app.scene, "slow", "x.csv", lambda work: b"x" * released.wait(30))
    sandbox.wait(0.1)
    assert sandbox.shows("Exporting")
    sandbox.click("Cancel")
    released.set()
    sandbox.patience = 30
    sandbox.wait(0.1)
    assert isinstance(sandbox.app.scene, Sandbox)
    assert not (sandbox.services.folder / "exports").exists()


def test_a_refusing_disk_is_explained(sandbox):
    (sandbox.services.folder / "exports").write_text("in the way")
    sandbox.click("Lab")
    sandbox.click("Chart PNG")
    assert sandbox.shows("The export failed") and sandbox.shows("cannot be saved")


def test_a_gif_needs_its_own_ending(tmp_path, capsys):
    assert cli.main(["export", "corridor", "--gif", str(tmp_path / "run.png")]) == 2
    assert "end its name in .gif" in capsys.readouterr().err
