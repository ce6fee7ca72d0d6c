import gc
import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pytest

from qgame.scripted.player import Player

# Compiling and collecting make millions of lasting objects, which are slow to look through.
gc.set_threshold(100_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("QGAME_HOME", str(tmp_path / "home"))


@pytest.fixture
def launch(tmp_path):
    """Starts the game on this test's data folder. Call it again to come back another day."""
    players = []

    def start(size=(1280, 720)):
        players.append(Player(tmp_path / "home", size))
        return players[-1]

    yield start
    for player in players:
        player.close()
    players.clear()
    gc.collect()  # Or the next game would freeze the closed scenes, with all their pictures.


@pytest.fixture
def game(launch):
    return launch()


@pytest.fixture
def sandbox(game):
    game.click("Sandbox")
    game.click("Look around first")
    return game
