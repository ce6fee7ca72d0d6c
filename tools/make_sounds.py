"""Synthesise every sound effect and the music loop: `python tools/make_sounds.py`.

Pitches are MIDI note numbers (60 is middle C) and times are seconds. The tuned effects keep to
the music's key, C major, so that they never clash with it.
"""

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SOUNDS = Path(__file__).resolve().parent.parent / "assets" / "sounds"
RATE = 22_050
SEED = 7

Samples = NDArray[np.float64]

# A timbre lists the strength of each harmonic. A few harmonics give a chip sound with no harshness.
SINE = (1.0,)
ROUND = (1.0, 0.3, 0.1)
TRIANGLE = (1.0, 0.0, -0.11, 0.0, 0.04)
SQUARE = (1.0, 0.0, 0.28, 0.0, 0.11, 0.0, 0.04)
BELL = (1.0, 0.35, 0.08, 0.12)

BEAT = 60 / 64
BEATS_PER_BAR = 4
# Each bar has a bass note and a chord: Am9, Fmaj7, Cmaj9, G6, Dm9, Fmaj7, Cmaj7/E, Gsus.
BARS = (
    (45, (60, 64, 67, 71)),
    (41, (57, 60, 64, 69)),
    (48, (59, 62, 64, 67)),
    (43, (59, 62, 64, 71)),
    (38, (57, 60, 64, 65)),
    (41, (57, 60, 64, 69)),
    (40, (55, 60, 64, 71)),
    (43, (57, 60, 62, 67)),
)
# Which note of the chord sounds on each sixteenth; None is a rest.
ARPEGGIOS = (
    (0, None, 1, 2, 3, None, 2, 1, 0, None, 2, None, 3, 2, None, 1),
    (0, None, 2, 1, 3, None, 1, 2, 3, None, None, 2, 1, None, None, None),
)


def count(seconds: float) -> int:
    return round(seconds * RATE)


def envelope(seconds: float, attack: float, decay: float, release: float) -> Samples:
    """Starts and ends at zero, so nothing clicks. `decay` is the number of e-folds it falls."""
    time = np.linspace(0, seconds, count(seconds))
    edges = np.minimum(1, np.minimum(time / attack, (seconds - time) / release))
    return np.asarray(np.sin(edges * np.pi / 2) ** 2 * np.exp(-decay * time / seconds))


def tone(
    pitch: float | Sequence[float],
    seconds: float,
    timbre: Sequence[float] = TRIANGLE,
    *,
    attack: float = 0.005,
    decay: float = 3.5,
    release: float = 0.015,
) -> Samples:
    """One note, or a glide through several pitches."""
    stops = np.atleast_1d(pitch)
    glide = np.interp(np.linspace(0, len(stops) - 1, count(seconds)), range(len(stops)), stops)
    hertz = 440 * 2 ** ((glide - 69) / 12)
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    sound = np.zeros_like(phase)
    for harmonic, strength in enumerate(timbre, start=1):
        if harmonic * hertz.max() < RATE * 0.4:  # anything higher would alias
            sound += strength * np.sin(harmonic * phase)
    return np.asarray(sound * envelope(seconds, attack, decay, release))


def hiss(hertz: float, seconds: float, *, attack: float = 0.004, decay: float = 4) -> Samples:
    """Noise about an octave wide, centred on a frequency."""
    length = count(seconds)
    spectrum = np.fft.rfft(np.random.default_rng(SEED).standard_normal(length))
    octaves = np.log2(np.maximum(np.fft.rfftfreq(length, 1 / RATE), 1) / hertz)
    noise = np.fft.irfft(spectrum * np.exp(-2 * octaves**2), length)
    return np.asarray(noise / np.abs(noise).max() * envelope(seconds, attack, decay, 0.015))


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Add sounds together, each from its own start time."""
    mixed = np.zeros(max(count(start) + len(sound) for start, sound in parts))
    for start, sound in parts:
        mixed[count(start) : count(start) + len(sound)] += sound
    return mixed


def run(pitches: Sequence[float], gap: float, ring: float, timbre: Sequence[float]) -> Samples:
    return mix(*((i * gap, tone(pitch, ring, timbre)) for i, pitch in enumerate(pitches)))


def echo(sound: Samples, delay: float = 0.09, level: float = 0.25) -> Samples:
    return mix(*((repeat * delay, sound * level**repeat) for repeat in range(3)))


def centred(sound: Samples) -> Samples:
    """Remove the DC offset and leave both ends at zero."""
    window = np.hanning(len(sound))
    return np.asarray(sound - window * sound.sum() / window.sum())


def effects() -> dict[str, tuple[Samples, float]]:
    """Each effect with its peak level. The more often a sound plays, the quieter it is."""
    fanfare = mix(
        (0, run((67, 72, 76, 79, 76, 79), 0.09, 0.18, SQUARE)),
        *((0.56, 0.5 * tone(pitch, 0.85, ROUND)) for pitch in (60, 67, 76, 84)),
    )
    latch = mix((0, hiss(900, 0.06)), (0.03, tone((55, 67), 0.2, SQUARE, decay=1.5) * 0.6))
    return {
        "step": (tone((72, 64), 0.045), 0.07),
        "bump": (mix((0, tone((57, 43), 0.12, ROUND)), (0, 0.4 * hiss(500, 0.05))), 0.26),
        "slip": (
            mix(
                (0, tone((74, 84, 79, 82, 72), 0.22, SINE, attack=0.02, decay=1.5, release=0.05)),
                (0, 0.35 * hiss(2600, 0.2, attack=0.05, decay=2)),
            ),
            0.16,
        ),
        "goal": (echo(run((72, 76, 79, 84), 0.055, 0.26, BELL)), 0.38),
        "bait": (run((76, 79), 0.06, 0.13, TRIANGLE), 0.24),
        "fall": (
            mix(
                (0, tone((76, 69, 50), 0.36, SQUARE, decay=1.5, release=0.06)),
                (0.3, 0.8 * tone((50, 38), 0.16, ROUND)),
            ),
            0.28,
        ),
        "door": (mix((0, latch), (0.2, 0.6 * echo(run((74, 79), 0.07, 0.22, BELL)))), 0.3),
        "click": (tone((84, 79), 0.04, attack=0.002), 0.15),
        "paint": (tone((64, 74), 0.06, ROUND), 0.14),
        "star1": (echo(run((72, 79), 0.045, 0.32, BELL)), 0.32),
        "star2": (echo(run((76, 84), 0.045, 0.36, BELL)), 0.34),
        "star3": (echo(run((79, 84, 88, 91), 0.045, 0.5, BELL)), 0.38),
        "win": (echo(fanfare, 0.135), 0.42),
        "lose": (echo(run((67, 64, 60, 57), 0.16, 0.42, ROUND), 0.16, 0.2), 0.28),
        "throttle": (
            mix(
                (0, tone((55, 67, 72), 0.22, ROUND, attack=0.04, decay=0.8, release=0.1)),
                (0, 0.3 * hiss(1400, 0.22, attack=0.08, decay=2)),
            ),
            0.16,
        ),
        "place": (mix((0, 0.5 * hiss(1800, 0.03)), (0, run((72, 84), 0.035, 0.14, BELL))), 0.22),
        "remove": (tone((79, 67), 0.1, ROUND, decay=2.5), 0.16),
        "lantern": (
            mix(
                (0, 0.5 * hiss(1100, 0.25, attack=0.03, decay=3)),
                *((0.03, tone(pitch, 0.42, SINE, attack=0.07, release=0.2)) for pitch in (67, 74)),
            ),
            0.17,
        ),
        "key": (echo(run((88, 84, 91), 0.05, 0.2, BELL), 0.07), 0.26),
        "portal": (echo(tone((55, 62, 79, 91), 0.2, SINE, attack=0.03, decay=1), 0.06, 0.4), 0.2),
        "wind": (
            mix(
                (0, hiss(600, 0.3, attack=0.12, decay=2)),
                (0.08, 0.6 * hiss(1300, 0.26, attack=0.1, decay=3)),
            ),
            0.12,
        ),
        "patrol": (
            mix(
                (0, run((60, 55), 0.07, 0.09, SQUARE)),
                *((snap, 0.7 * hiss(1500, 0.04)) for snap in (0, 0.07)),
                (0.14, tone((52, 38), 0.24, ROUND, decay=2)),
            ),
            0.28,
        ),
        "pulse": (
            mix((0, tone((52, 40), 0.11, ROUND)), (0.12, 0.6 * tone((47, 38), 0.11, ROUND))),
            0.2,
        ),
        "alarm": (mix((0, tone((52, 40), 0.11, ROUND)), (0, 0.3 * tone(83, 0.09, SQUARE))), 0.3),
        "warning": (run((81, 81), 0.09, 0.06, TRIANGLE), 0.12),
        "shortcut": (
            mix(
                (0, echo(run((67, 72, 76, 79, 84, 88), 0.05, 0.24, BELL))),
                *((0.3, 0.45 * tone(pitch, 0.7, ROUND, release=0.2)) for pitch in (60, 76, 91)),
            ),
            0.38,
        ),
    }


def music() -> Samples:
    bar_length = BEAT * BEATS_PER_BAR
    parts: list[tuple[float, Samples]] = []
    for bar, (root, chord) in enumerate(BARS):
        start = bar * bar_length
        for pitch in chord:
            for detune in (-0.04, 0.04):  # two voices beat slowly, which warms the pad
                pad = tone(pitch + detune, bar_length + 1, ROUND, attack=1, decay=0.3, release=1.2)
                parts.append((start, 0.065 * pad))
        for beat, beats, pitch in ((0, 1.5, root), (1.5, 1.5, root), (3, 1, root + 12)):
            bass = tone(pitch, beats * BEAT, ROUND, attack=0.025, decay=2, release=0.15)
            parts.append((start + beat * BEAT, 0.4 * bass))
        for sixteenth, note in enumerate(ARPEGGIOS[bar % 2]):
            if note is not None:
                pluck = tone(chord[note] + 12, 0.6, attack=0.012, decay=5, release=0.1)
                level = 0.2 if sixteenth % 4 else 0.28
                parts.append((start + sixteenth * BEAT / 4, level * echo(pluck, 0.75 * BEAT, 0.3)))
    piece = mix(*parts)
    # What rings past the end is folded onto the start, so that the loop has no seam.
    length = count(len(BARS) * bar_length)
    loop, tail = piece[:length], piece[length:]
    loop[: len(tail)] += tail
    return from_quiet_crossing(loop - loop.mean())


def from_quiet_crossing(loop: Samples) -> Samples:
    """Begin just before the first beat at a zero crossing, so the first play does not click."""
    lead_in = np.abs(loop[-count(0.03) :])
    return np.roll(loop, len(lead_in) - int(lead_in.argmin()))


def save(name: str, sound: Samples, peak: float) -> None:
    samples = np.round(sound / np.abs(sound).max() * peak * 32767).astype("<i2")
    with wave.open(str(SOUNDS / f"{name}.wav"), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(samples.tobytes())


def main() -> None:
    SOUNDS.mkdir(parents=True, exist_ok=True)
    for name, (sound, peak) in effects().items():
        save(name, centred(sound), peak)
    save("music", music(), 0.22)


if __name__ == "__main__":
    main()
