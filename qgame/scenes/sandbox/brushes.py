"""The controls that set up a tile before it is painted. They follow from the keys that it takes."""

from dataclasses import replace

from qgame.board import glyphs
from qgame.board.tile_art import PAIRS, face_art, face_of
from qgame.scenes.shared.controls import Steps
from qgame.ui import theme
from qgame.ui.widgets import Ui
from qgame.world.tiles import ACTIONS, ARROWS, Kind, Tile, standard_tile
from qgame.world.world import MAX_PAIRS, World

NEVER = 0
AS_FLOOR = float("inf")
_SIZES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.5, 2, 3, 5, 10, 20, 50, 100)
_REWARDS = (*(-size for size in _SIZES[::-1]), 0, *_SIZES)
_EPISODES = (0, 5, 10, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300, 400, 500, 750, 1000)


class Rewards(Steps):
    def text(self, value: float) -> str:
        return "as a step" if value == AS_FLOOR else glyphs.reward_text(value)


class Closing(Steps):
    def text(self, value: float) -> str:
        return "never" if value == NEVER else f"{value:g}"


REWARD = Rewards("Reward", "What the tile pays.", _REWARDS)
BUMP = Rewards(
    "A bump pays",
    "What walking into any wall, or the edge, pays.",
    (*(reward for reward in _REWARDS if reward <= 0), AS_FLOOR),
)
OPENS = Steps("Opens at", "The first episode in which the door is open.", _EPISODES)
CLOSES = Closing("Shuts at", "The episode in which the door shuts again.", _EPISODES)
STRENGTH = Steps("Strength", "How many cells the wind pushes.", (1, 2, 3, 4, 5))
WAYS = {way: f"{arrow} {way}" for way, arrow in zip(ACTIONS, ARROWS, strict=True)}


def first_brush(kind: Kind, world: World) -> Tile:
    tile = standard_tile(kind)
    if "pair" in kind.value.keys:
        return replace(tile, pair=(*world.pairs, *PAIRS)[0])
    return replace(tile, opens_at=40) if "opens_at" in kind.value.keys else tile


def draw_brush(ui: Ui, world: World, brush: Tile) -> Tile:
    """Returns the brush as the player has left it."""
    keys = brush.traits.keys
    if "pair" in keys:
        brush = _draw_pairs(ui, world, brush)
    if "towards" in keys:
        brush = replace(brush, towards=ui.choice(WAYS, brush.towards, len(WAYS)))
    if "strength" in keys:
        brush = replace(brush, strength=int(ui.slider(STRENGTH, brush.strength)))
    if "opens_at" in keys:
        return _draw_times(ui, brush)
    if brush.traits.solid:
        return brush
    pays = world.pays(brush)
    if (reward := ui.slider(REWARD, pays)) != pays:
        brush = replace(brush, reward=reward)
    if brush.traits.reward is None and brush.reward is not None and ui.button("Pay as a step"):
        brush = replace(brush, reward=None)
    return brush


def draw_bump(ui: Ui, world: World) -> World:
    pays = AS_FLOOR if world.bump_reward is None else world.bump_reward
    moved = ui.slider(BUMP, pays)
    return (
        world if moved == pays else replace(world, bump_reward=None if moved == AS_FLOOR else moved)
    )


def _pair_names(world: World) -> list[str]:
    """The world's own, and then colours that it has not used."""
    paired = [tile for tile in world.tiles_in_use.values() if "pair" in tile.traits.keys]
    taken = {face_of(world, tile).variant: tile.pair for tile in paired}
    spare = [number for number in range(len(PAIRS)) if number not in taken]
    shown = sorted([*taken, *spare][:MAX_PAIRS])
    return [taken.get(number, list(PAIRS)[number]) for number in shown]


def _draw_pairs(ui: Ui, world: World, brush: Tile) -> Tile:
    names = _pair_names(world)
    brush = brush if brush.pair in names else replace(brush, pair=names[0])
    for number, place in enumerate(ui.row(34, 6).columns(*[1] * len(names), gap=6)):
        other = replace(brush, pair=names[number])
        widget = ui.interact(f"Pair {number + 1}", place, tip=other.pair)
        brush = other if widget.clicked else brush
        ui.plate(widget, chosen=other == brush)
        ui.picture(face_art(face_of(world, other), ui.px(30)), place.centre)
    return brush


def _draw_times(ui: Ui, brush: Tile) -> Tile:
    opens = int(ui.slider(OPENS, brush.opens_at, colour=theme.CYAN))
    closes = int(ui.slider(CLOSES, brush.closes_at or NEVER, colour=theme.CYAN))
    if closes == brush.closes_at and closes <= opens:
        closes = NEVER
    elif NEVER < closes <= opens:  # Skip the times at which it has not yet opened.
        later = [at for at in _EPISODES if at > opens]
        closes = later[0] if later and brush.closes_at is None else NEVER
    return replace(brush, opens_at=opens, closes_at=closes or None)
