"""What a notebook shows of each result, and what it leaves alone."""

import io
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import qgame
from qgame.storage import catalog

RESULTS = {
    "world": lambda: qgame.load("crab-keep"),
    "level": lambda: qgame.load("upstream"),
    "run": lambda: qgame.train("cliff-walk", 50, agents=3),
    "no curves": lambda: qgame.train("key-errand", 20, curves=False),
    "no episodes": lambda: qgame.train("SG\n..", 0),
    "one episode": lambda: qgame.train("SG\n..", 1),
    "solution": lambda: qgame.solve("key-errand"),
    "at random": lambda: qgame.solve("jumps", policy="random"),
    "sweep": lambda: qgame.sweep("corridor", points=3, agents=2, episodes=5),
    "learners": lambda: qgame.sweep(
        "corridor", "algorithm", "alpha", ys=[0.5], agents=1, episodes=2
    ),
    "attempt": lambda: qgame.attempt("first-steps", agents=8),
    "largest": lambda: qgame.load(["S" + "." * 127, *["." * 128] * 126, "." * 127 + "G"]),
}


def pixels(result):
    return np.asarray(Image.open(io.BytesIO(result._repr_png_())))


@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_prints_in_a_few_lines_and_shows_on_white(kind):
    result = RESULTS[kind]()
    assert len(repr(result).splitlines()) <= 12 and len(repr(result)) < 700
    picture = pixels(result)
    assert (picture[0, 0] == 255).all() and picture.min() < 40
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_the_picture_is_of_this_very_run():
    first, again, other = (qgame.train("two-ways", 30, seed=seed) for seed in (1, 1, 2))
    assert np.array_equal(pixels(first), pixels(again))
    assert not np.array_equal(pixels(first)[100:], pixels(other)[100:])


def test_a_loaded_world_is_still_the_scenario():
    loaded, plain = qgame.load("upstream"), catalog.built_in("upstream")
    assert loaded == plain and plain == loaded and hash(loaded) == hash(plain)
    assert qgame.load(loaded, alpha=0.123) != plain


def test_a_name_stays_text():
    named = replace(qgame.load("corridor"), name="<script>\x1b[2J\n\0" + "x" * 500)
    for result in (named, qgame.train(named, 5), qgame.solve(named)):
        assert repr(result).startswith(r"<script>\x1b[2J\n\x00xx")
        assert len(repr(result)) < 300 and pixels(result).size


OWN_PROGRAM = """
import os, sys
import qgame

world = qgame.load("corridor")
repr(world), repr(qgame.solve(world))
assert "pygame" not in sys.modules
first = world._repr_png_()
import pygame
assert not (pygame.get_init() or pygame.display.get_init() or pygame.font.get_init())
assert "SDL_VIDEODRIVER" not in os.environ

os.environ["SDL_VIDEODRIVER"] = "dummy"
pygame.init()
screen, font = pygame.display.set_mode((40, 30)), pygame.font.Font(None, 12)
pygame.event.post(pygame.event.Event(pygame.USEREVENT))
assert qgame.solve(world)._repr_png_() and world._repr_png_() == first
assert pygame.display.get_surface() is screen and font.size("still open")
assert pygame.event.get(pygame.USEREVENT)
pygame.quit()
assert qgame.train(world, 3)._repr_png_()
"""


def test_showing_prints_nothing_and_leaves_pygame_as_it_was(monkeypatch):
    for name in ("SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT"):
        monkeypatch.delenv(name, raising=False)
    done = subprocess.run([sys.executable, "-c", OWN_PROGRAM], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
