"""The kinds of world in an endless run: why greed alone fails in each, and when each comes in."""

from dataclasses import dataclass

from qgame.endless.furniture import Door

UNTIL = "until nearly all hold the best route"


@dataclass(frozen=True)
class Theme:
    first: int  # The number of the world that brings it in.
    names: tuple[str, ...]
    brief: str
    gloomy: bool = False  # A pessimistic initial_q.
    bait: bool = False
    door: Door | None = None
    slippery: bool = False

    @property
    def opens_with_burst(self) -> bool:
        return self.door in (None, Door.VAULT)


GLOOM = Theme(
    0,
    ("Gloomy", "Dim", "Grey", "Foggy"),
    f"These agents expect the worst of any new move. Explore {UNTIL}, then let go.",
    gloomy=True,
)
BAIT = Theme(
    2,
    ("Tempting", "Honeyed", "Gilded", "Sweet"),
    f"The bait is nearer than the goal, and greedy agents settle for it. Explore {UNTIL}, "
    "then let go.",
    bait=True,
)
THEMES = (
    GLOOM,
    BAIT,
    Theme(
        4,
        ("Barred", "Locked", "Sleeping", "Guarded"),
        f"The bait is the only prize in reach until the door opens. Wait for that, explore "
        f"{UNTIL}, then let go.",
        bait=True,
        door=Door.GATE,
    ),
    Theme(
        5,
        ("Shifting", "Secret", "Hidden", "Winding"),
        f"A door will open a shortcut that greedy agents miss. Wait for it, explore {UNTIL}, "
        "then let go.",
        door=Door.SHORTCUT,
    ),
    Theme(
        7,
        ("Icy", "Frozen", "Glassy", "Frosted"),
        f"The floor is slippery, and greedy agents settle for the bait. Explore {UNTIL}, "
        "then let go.",
        bait=True,
        slippery=True,
    ),
    Theme(
        9,
        ("Royal", "Golden", "Buried", "Jewelled"),
        f"Explore past the bait {UNTIL}, then let go. Do it again when the door opens on a "
        "richer prize.",
        bait=True,
        door=Door.VAULT,
    ),
    Theme(
        11,
        ("Snowbound", "Polar", "Wintry", "Icebound"),
        f"The floor is slippery and a door bars the goal. Wait for it to open, explore {UNTIL}, "
        "then let go.",
        bait=True,
        door=Door.GATE,
        slippery=True,
    ),
)
