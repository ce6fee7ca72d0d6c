import os

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

import pytest

from qgame.scripted.player import Player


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


@pytest.fixture
def game(launch):
    return launch()


@pytest.fixture
def sandbox(game):
    game.click("Sandbox")
    game.click("Look around first")
    return game
