"""Records docs/demo.gif by playing the real game: `uv run python tools/record_demo.py`."""

import tempfile
from pathlib import Path
from typing import Any

import pygame
from PIL import Image

from qgame.scripted.player import Player
from qgame.storage import catalog

OUT = Path(__file__).parents[1] / "docs" / "demo.gif"
SIZE = (960, 540)
FRAME_SECONDS = 0.08


def record(player: Player) -> list[Image.Image]:
    frames = []

    def film(seconds: float) -> None:
        player.hover((-1, -1))
        for _ in range(round(seconds / FRAME_SECONDS)):
            player.wait(FRAME_SECONDS, pace=FRAME_SECONDS / 4)
            small = pygame.transform.smoothscale(player.surface, SIZE)
            frames.append(Image.frombytes("RGB", SIZE, pygame.image.tobytes(small, "RGB")))

    player.services.profile.set_preferences(seen_intro=True, unlock_all=True)
    level = catalog.built_in("lamplighter")
    for label in ("Campaign", "Drills", level.name, "Run"):
        player.click(label)
    scene: Any = player.app.scene
    pace = level.rules.episodes_per_second
    (lit, row, column), *_ = level.solved.lantern
    player.wait_until(lambda: scene.run.episode >= lit - pace, pace=0.05)
    film(1)
    door = scene.board.live_board.camera.rect_of(level.world.cell((row, column))).center
    player.drag(door)
    film(1.8)
    player.right_click(door)
    film(2)
    player.click("Skip")
    film(2)

    for label in ("Back", "Back", "Sandbox", "Play"):
        player.click(label)
    player.wait(3.6)
    film(2.5)
    for label in ("+50", "+50", "+500"):
        player.click(label)
        film(0.8)
    return frames


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        player = Player(Path(folder), (1920, 1080))
        frames = record(player)
        player.close()
    # One palette for all frames, so that what stands still is stored once.
    samples = frames[:: len(frames) // 12]
    sheet = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for number, sample in enumerate(samples):
        sheet.paste(sample, (0, number * SIZE[1]))
    palette = sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(OUT, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)


if __name__ == "__main__":
    main()
