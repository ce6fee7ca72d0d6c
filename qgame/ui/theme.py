"""Colours, type and spacing. Lengths are in units: every scene must fit `SMALLEST_SCREEN`."""

from dataclasses import dataclass

Colour = tuple[int, int, int]

GROUND: Colour = (0x14, 0x16, 0x1F)
PANEL: Colour = (0x1D, 0x21, 0x30)
RAISED: Colour = (0x2C, 0x32, 0x49)
LINE: Colour = (0x3A, 0x41, 0x5D)
TEXT: Colour = (0xF2, 0xEF, 0xE6)
MUTED: Colour = (0xA6, 0xAC, 0xC4)
FAINT: Colour = (0x6C, 0x73, 0x91)
PAPER: Colour = (0xFF, 0xFF, 0xFF)
AMBER: Colour = (0xF5, 0xB0, 0x41)
BLUE: Colour = (0x3F, 0x7F, 0xE0)
ORANGE: Colour = (0xFF, 0x96, 0x4F)  # A door that shuts.
FROST: Colour = (0xCF, 0xEC, 0xFF)
TERRACOTTA: Colour = (0xE2, 0x72, 0x5B)
VIOLET: Colour = (0xA9, 0x8B, 0xFF)  # Always means exploring.
MINT: Colour = (0x5F, 0xE0, 0xA0)
RED: Colour = (0xFF, 0x54, 0x70)
PINK: Colour = (0xFF, 0x9E, 0xCB)
CYAN: Colour = (0x6F, 0xD6, 0xEE)

DESIGN_SIZE = (1152, 720)
SMALLEST_WINDOW = (1024, 560)  # In the window's points.
LEGIBLE_SCALE = 8 / 9  # Points for each unit. A low window gets fewer units, not smaller text.
SMALLEST_SCREEN = (960, 560)  # With ROOMY_TEXT in the smallest window.
ROOMY_TEXT = 1.2  # Larger text may leave a scene less than SMALLEST_SCREEN, if it can do with less.
CRAMPED_SCREEN = (576, 360)  # What text of twice the size leaves of any screen from 4:3 to 16:9.
NARROW_SCREEN = (768, 432)  # The least that has room for a board beside a side panel.
SNUG_SCREEN = (854, 480)  # For a scene with two boards, or a header full of figures.
GAP = 8
MARGIN = 12
PADDING = 14
RADIUS = 8
ROW = 34
SIDE = 372


@dataclass(frozen=True)
class Style:
    file: str
    size: float
    leading: float = 1.38

    def sized(self, size: float) -> "Style":
        return Style(self.file, size, self.leading)


BODY = Style("Inter-Regular.otf", 15)
SMALL = BODY.sized(13)
STRONG = Style("Inter-SemiBold.otf", 15)
LABEL = STRONG.sized(14)
CAPTION = STRONG.sized(12)
HEADING = STRONG.sized(19)
FIGURE = Style("IBMPlexSans-Medium.ttf", 15)
SMALL_FIGURE = FIGURE.sized(12.5)
BIG_FIGURE = FIGURE.sized(18)
TITLE = Style("PressStart2P-Regular.ttf", 16, 1.6)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    (red, green, blue), (r, g, b) = start, end
    return (
        round(red + (r - red) * share),
        round(green + (g - green) * share),
        round(blue + (b - blue) * share),
    )


def signed(value: float, digits: int = 2) -> str:
    """With a plus or a true minus, and no minus on a zero."""
    text = figure(value, digits)
    return "+" + text if value > 0 and text.strip("0.") else text


def figure(value: float, digits: int = 2) -> str:
    size = abs(value)
    if size == float("inf"):
        text = "∞"
    elif size >= 1e5:
        text = f"{size:.0e}".replace("e+0", "e").replace("e+", "e")
    else:
        text = f"{size:.{max(0, digits - (size >= 10) - (size >= 100))}f}"
    return "−" + text if value < 0 and text.strip("0.") else text


def short_count(count: float) -> str:
    """At most six characters."""
    for size, suffix in ((1e9, " G"), (1e6, " M"), (1e3, " k")):
        if count >= max(size, 1e5):
            return f"{count / size:.3g}{suffix}" if count / size < 999 else f"999{suffix}"
    return f"{count:,.0f}"
