"""Resident memory while every level of the campaign is run in turn, at 1920 × 1080, on Linux.

Usage: python benchmarks/memory.py
"""

import gc
import tempfile
from pathlib import Path

from common import heading, resident_megabytes, row

from qgame.scripted.player import Player
from qgame.storage import catalog


def run_level(player: Player, name: str) -> None:
    player.click(name)
    if catalog.built_in(name).rules.warm_up:
        player.click("Skip this")
    for seconds, label in ((0.3, "Run"), (0.3, "Skip"), (1.2, "Back")):
        player.wait(seconds)
        player.click(label)
    gc.collect()  # As the window does when a scene closes.


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        player = Player(Path(folder), (1920, 1080))
        player.services.profile.set_preferences(unlock_all=True, seen_intro=True)
        player.click("Campaign")
        readings = [resident_megabytes()]
        for name in catalog.campaign():
            run_level(player, name)
            readings.append(resident_megabytes())
        player.close()
    heading("Memory between the campaign's levels, in MB", "At first", "Most", "At the end")
    row(*(f"{reading:.0f}" for reading in (readings[0], max(readings), readings[-1])))


if __name__ == "__main__":
    main()
