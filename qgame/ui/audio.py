"""Sound effects and music. With no sound device the game plays silently."""

import os
import sys
import time

import pygame

from qgame.storage.paths import bundled

LEAST_GAP = {"step": 0.07, "bump": 0.1, "paint": 0.05, "click": 0.03}
USUAL_GAP = 0.25


class Audio:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._last_played: dict[str, float] = {}
        self._volumes = (0.0, 0.0)

    def open(self) -> None:
        if sys.platform == "win32":  # With no device, the default driver takes 8 s to say so.
            os.environ.setdefault("SDL_AUDIODRIVER", "directsound")
        try:
            pygame.mixer.init(buffer=1024)
        except pygame.error:
            return
        files = {path.stem: path for path in (bundled("assets") / "sounds").glob("*.wav")}
        pygame.mixer.music.load(files.pop("music"))
        pygame.mixer.music.set_volume(self._volumes[1])
        pygame.mixer.music.play(loops=-1)
        self._sounds = {name: pygame.mixer.Sound(path) for name, path in files.items()}

    def set_volumes(self, sounds: float, music: float) -> None:
        if self._sounds and music != self._volumes[1]:
            pygame.mixer.music.set_volume(music)
        self._volumes = (sounds, music)

    def play(self, name: str) -> None:
        """Too soon after the same sound, nothing plays."""
        now = time.monotonic()
        if self._sounds and now - self._last_played.get(name, 0) >= LEAST_GAP.get(name, USUAL_GAP):
            self._last_played[name] = now
            self._sounds[name].set_volume(self._volumes[0])
            self._sounds[name].play()
