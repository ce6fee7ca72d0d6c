"""The keys to a board: what tiles pay, and what the shading means."""

from qgame.board import glyphs, patrols, shading, skins
from qgame.board.shading import Look
from qgame.board.tile_art import tile_art
from qgame.ui import charts, theme
from qgame.ui.layout import Box
from qgame.ui.paint import Painter
from qgame.world.states import PATROL_REWARD
from qgame.world.tiles import KINDS, Event, Kind
from qgame.world.world import World


def pays_of(world: World, kind: Kind) -> list[float]:
    """The rewards of its tiles in this world, from the lowest. A step's reward is left out."""
    tiles = [tile for tile in world.tiles_in_use.values() if tile.kind == kind]
    scores = kind.value.event != Event.NONE
    return sorted({world.pays(tile) for tile in tiles if scores or tile.reward is not None})


def span(pays: list[float]) -> str:
    return " to ".join(dict.fromkeys(map(glyphs.reward_text, (pays[0], pays[-1]))))


def draw_rewards(ui: Painter, box: Box, world: World) -> None:
    entries, size = [], ui.px(20)
    for name, kind in KINDS.items():
        if (pays := pays_of(world, kind)) and not kind.value.solid:
            entries.append((tile_art(name, size), name, span(pays)))
    if world.patrols:
        entries.append((patrols.creature(size), "patrol", glyphs.reward_text(PATROL_REWARD)))
    if world.bump_reward is not None:
        entries.append((tile_art("wall", size), "bump", glyphs.reward_text(world.bump_reward)))
    entries.insert(0, (tile_art("floor", size), "step", glyphs.reward_text(world.step_reward)))
    named = [(art, f"{name} {pays}") for art, name, pays in entries]
    if sum(ui.measure(words, theme.SMALL) + 34 for _, words in named) > box.w:
        named = [(art, pays) for art, _, pays in entries]
    for art, words in named:
        width = ui.measure(words, theme.SMALL)
        if width + 22 > box.w:
            break
        ui.picture(art, box.cut_left(20, 3).centre)
        ui.text(words, box.cut_left(width, 11), theme.SMALL, theme.MUTED)


def draw_shading(ui: Painter, box: Box, look: Look, title: str) -> None:
    if box.w > 330:
        ui.text("unvisited", box.cut_right(58, 5), theme.SMALL, theme.MUTED)
        swatch = box.cut_right(14, 14).middle(height=14)
        ui.fill(swatch, skins.UNVISITED, 3)
        ui.outline(swatch, theme.LINE, 3, 1)
    ui.text(title, box.cut_left(ui.measure(title, theme.SMALL)), theme.SMALL, theme.MUTED)
    if look.counts:
        charts.draw_ramp(ui, box, shading.VISIT_RAMP, "1", theme.short_count(look.scale))
    else:
        ends = map(glyphs.reward_text, (-look.scale, look.scale))
        charts.draw_ramp(ui, box, shading.VALUE_RAMP, *ends)
