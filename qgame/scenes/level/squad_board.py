"""A level's board: the squad as flow, the player's pieces, and the causes of what happened."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from qgame.board import belief_art, pieces, shading, sprites
from qgame.board.crowd import ROBOTS, Crowd, robot_size
from qgame.board.flow import FAINTEST, FlowView, Lanes, apart
from qgame.board.frost import Frost
from qgame.board.live_board import LiveBoard
from qgame.learning.exploration import REACH
from qgame.learning.scenario import Scenario
from qgame.learning.settings import Settings
from qgame.learning.views import steps_along
from qgame.levels.arrivals import arrivals
from qgame.levels.beliefs import false_walls, frosted
from qgame.levels.debrief import Debrief
from qgame.levels.opinion import NO_ARROW
from qgame.levels.snapshot import Snapshot, lanes_of
from qgame.levels.stages import outline
from qgame.levels.stays import Stay, stays_of
from qgame.scenes.level import floor_marks
from qgame.scenes.level.callouts import Callouts
from qgame.scenes.level.floor_marks import MOST_MARKS
from qgame.scenes.level.tags import Tags, cells_of
from qgame.text.basics import counted
from qgame.text.levels import (
    FALSE_WALL_ENTRY,
    arrival_words,
    beat_words,
    cell_words,
    cold_words,
    fear_words,
    heart_words,
    lane_name,
    stay_words,
)
from qgame.text.why import fork_title
from qgame.ui import theme
from qgame.ui.audio import Audio
from qgame.ui.layout import Box
from qgame.ui.theme import Colour
from qgame.ui.widgets import Ui
from qgame.world.flow import Flow
from qgame.world.tiles import Kind
from qgame.world.world import Place, State

STROLL, DASH = 6.0, 13.0  # Cells a second.
LEAP = 30  # Episodes, between two snapshots.
PIONEER_SECONDS = 1.6
SMALLEST_MARKED = 14  # Pixels a cell.
BUSY = 0.5  # Of the trips. A way that so many are thrown down still shows on a win.
FADED = 0.2  # What is left of the milling on a win, so that thin streams show.
STILL_WALKED = 0.05  # Of the trips.
MOST_TIMED = 4000  # Cells times sets of keys. Finding more arrivals would hold up a frame.
TILED = (Kind.DOOR, Kind.WIND, Kind.LOCK, Kind.KEY, Kind.PORTAL)  # Ground with a picture on it.


class Focus(NamedTuple):
    """Whether falls are counted, and the only doors that get each mark."""

    falls: bool
    door_times: Collection[int]
    walls: Collection[int]
    frost: bool = True


class SquadBoard:
    def __init__(
        self, level: Scenario, skin: str, audio: Audio | None, small: bool = False
    ) -> None:
        """On a `small` board, sparks keep to a corner, and robots show only during a run."""
        self._small = small
        self._level, self._world, self._skin = level, level.world, skin
        self.live_board = LiveBoard(level.world.start, audio)
        self.live_board.shows_hero = False
        self.values_with: int | None = None  # The set of keys whose values show, if any do.
        self.pointed: int | None = None  # The cell that the player asks about.
        self.snapshot: Snapshot | None = None
        self.frost, self.crowd = Frost(), Crowd()
        # Cold matters where pieces lead the squad to new ground. An own learner has its own ideas.
        changing = bool(level.world.door_changes or level.world.pairs)
        changing |= "initial_q" in level.rules.knobs
        self._freezes = changing and bool(level.rules.pieces) and not level.learner
        self.lanes: list[int] = []  # The sets of keys that have a stream.
        self.walls: list[int] = []  # Open doors that are taken for walls.
        self.mills = False  # Whether a violet band shows.
        self.out = 0.0  # The share of the squad that the stream shows as out of lives.
        self._arrows = np.full(level.world.size, NO_ARROW)
        self._tiled = {cell for kind in TILED for cell in cells_of(level.world, kind)}
        self._result: Debrief | None = None
        self._episode = 0  # Whose doors show.
        self._flow = FlowView(level.world)
        self.running = False
        self.focus: Focus | None = None  # With one, no waits and no signs of fear show either.
        self.stays: list[Stay] = []  # Of the lantern, in the last try.
        self._arrivals: dict[int, int] = {}  # Where there are patrols.

    def clear(self) -> None:
        """For a new run."""
        self.snapshot, self._result, self._episode, self.running = None, None, 0, True
        self.stays, self._arrivals, self.lanes, self.walls = [], {}, [], []
        self._flow.show(None)
        self.mills, self.out = False, 0.0
        self.frost.lay({})
        self.live_board.hero.place(self._world.start)
        self.crowd.clear()
        self.crowd.pace = DASH

    def follow(self, snapshot: Snapshot) -> None:
        before = self.snapshot
        lanes = lanes_of(self._world, snapshot.learned)
        self._show(snapshot, *apart(snapshot.flow, lanes))
        self._move_doors(min(snapshot.episode, self._level.rules.episodes - 1))
        if before and len(snapshot.routes) > max(1, len(before.routes)):
            self.crowd.clear()  # They are still replaying trips along the old road.
            self.live_board.sound("shortcut")
            for n, cell in enumerate(snapshot.routes[-1].cells[:60]):
                self.live_board.effects.pulse(cell, theme.AMBER, 0.8, n / 50)
        if before and snapshot.episode - before.episode > LEAP:
            self.crowd.clear()  # Their trips may run through a door that has since shut.
        self.crowd.offer(snapshot.paths)
        if snapshot.pioneer and before and not before.pioneer:
            steps = steps_along(self._world, snapshot.pioneer[1].states)
            pace = max(STROLL, len(steps) / PIONEER_SECONDS)
            self.live_board.hero.act_out(steps, pace, self._world.start)

    def conclude(self, result: Debrief, unaided: bool = False) -> None:
        """Before a try, the doors stand as at the start, unless a stream runs through one."""
        world, last = self._world, result.last
        self._result, self.running = None if unaided else result, False
        at_first = shading.floor_of(world, 0)
        shut = (cell for cell in cells_of(world, Kind.DOOR) if not at_first[cell])
        crossed = any(last.flow.departures[cell] >= FAINTEST for cell in shut)
        self._episode = 0 if unaided and not crossed else last.episode - 1
        self.stays = stays_of(result.settings.lantern, last.episode)
        routes, paths, flow = last.learned, last.paths, result.flow
        if result.passed:  # Explorers stray from their routes, and a few have a worse one.
            best = result.best_route
            routes = tuple(r for r in routes if outline(r) == outline(best)) or routes
            paths = [steps_along(world, route.states) for route in routes[:ROBOTS]]
            milling = {link: min(1.0, share) * FADED for link, share in flow.to_and_fro.items()}
            on_a_route = {link for route in routes for link in pairwise(route.cells)}
            busy = {link for link, share in last.flow.onward.items() if share > BUSY}
            bypass = dict.fromkeys(busy - on_a_route, BUSY)
            flow = replace(flow, to_and_fro=milling | bypass)
        self.out = 0.0 if result.passed else 1 - last.marks[-1].alive
        self._show(last, flow, lanes_of(world, routes) if routes else None)
        self.walls *= self._episode == last.episode - 1
        if result.passed:  # The majority's arrow would contradict a thin stream.
            walked = {cell for route in routes for cell in route.cells}
            self._arrows[list(walked - set(map(world.cell, result.settings.calm)))] = NO_ARROW
        timed = world.patrols and last.routes and world.size * world.key_sets <= MOST_TIMED
        self._arrivals = arrivals(world, last.routes[-1]) if timed else {}
        self.crowd.clear()
        self.crowd.offer(paths)
        self.crowd.pace = STROLL

    def celebrate(self) -> None:
        if self._result:
            self.live_board.effects.burst(self._result.best_route.cells[-1], theme.AMBER, 26)

    def words_for(self, cell: int) -> str:
        """All that is worth saying of a cell."""
        world, now = self._world, self.snapshot
        words = [cell_words(world, cell), beat_words(world, cell)]
        if cell in self.walls:
            words.append(FALSE_WALL_ENTRY[1])
        if now and cell in self.frost.cells:
            words.append(cold_words(world, now, cell))
        if now and now.feared[:, cell].any():
            words.append(fear_words(world, now, cell))
        if now and now.hearts[cell]:
            words.append(heart_words(now.falls_at[cell]))
        words += [stay_words(stay) for stay in self.stays if stay.place == world.place(cell)]
        if cell in self._arrivals:
            words.append(arrival_words(self._arrivals[cell]))
        return " ".join(filter(None, words))

    def update(self, seconds: float) -> None:
        board = self.live_board
        self._flow.update(seconds)
        self.frost.update(seconds)
        held = self._arrival is not None or (
            self._small and not self.running and not self._world.patrols
        )
        for step in () if held else self.crowd.update(seconds, self._world):
            board.effects.burst(step.entered, theme.RED if step.fell else theme.MINT, 5)
            if self.running and step.fell:
                board.sound("fall")
        board.update(seconds)

    def draw(
        self,
        ui: Ui,
        box: Box,
        settings: Settings,
        lantern: Place | None,
        rim: Colour,
        under_stream: Callable[[], None] | None = None,
    ) -> Box:
        live_board, camera = self.live_board, self.live_board.camera
        clock, plain = 0.0 if ui.calm else ui.clock, self.values_with is None
        live_board.tick = self.crowd.strides if self._arrival is None else self._arrival

        def stain() -> None:
            if plain:
                if not self.focus or self.focus.frost:
                    self.frost.draw(ui.surface, camera, self._tiled)
                with camera.clipping(ui.surface):
                    for cell in {cell for _, cell in self.fears}:
                        ui.surface.blit(belief_art.stripes(camera.size), camera.rect_of(cell))

        def old_roads() -> None:
            old = self.snapshot.routes[:-1] if self.snapshot else ()
            floor_marks.draw_dotted(ui, camera, [route.cells for route in old])

        def on_floor() -> None:
            if lantern:
                self.draw_lantern(ui, lantern, lit=True)
            places = {stay.place for stay in self.stays}
            for place in places:
                if len(places) == 1 or self._world.cell(place) == self.pointed:
                    self.draw_lantern(ui, place, lit=False)
            if plain:
                (under_stream or old_roads)()
                self._flow.draw(ui.surface, camera, ui.calm)
                live_board.uncover_tiles(ui)
                self._flow.draw_leaps(ui.surface, camera)
                for door in self.walls:
                    if not self.focus or door in self.focus.walls:
                        ui.surface.blit(belief_art.bricks(camera.size), camera.rect_of(door))
            pieces.draw_pieces(
                ui.surface,
                camera,
                settings.sparks,
                settings.calm,
                clock,
                self._tiled | set(map(self._world.cell, settings.sparks * self._small)),
            )
            if plain and camera.size >= SMALLEST_MARKED:
                self._draw_arrows(ui, settings)
                if self.snapshot and self.running:
                    floor_marks.draw_echoes(ui, camera, self.snapshot.echoes)

        look = self._look()
        board = live_board.draw(ui, box, replace(look, figures=None), rim, on_floor, stain)
        with ui.clipped(board.inset(-6)):
            if self.pointed is not None and self._arrival is not None:
                robot = sprites.hero("idle", sprites.FACING_DOWN, 0, robot_size(camera))
                ui.surface.blit(robot, robot.get_rect(center=camera.rect_of(self.pointed).center))
            elif plain and (self.running or not (ui.calm or self._small)):
                self.crowd.draw(ui.surface, camera, ui.ahead)
            if live_board.hero.busy:
                live_board.hero.draw(ui.surface, camera, ui.ahead)
            if camera.size >= SMALLEST_MARKED:
                self._draw_tags(Tags(ui, live_board, self._world), look, settings)
                floor_marks.draw_fear_signs(
                    ui, camera, self._world, [] if self.focus else self.fears
                )
        self._draw_callouts(Callouts(ui, live_board, self._world, box), plain)
        return board

    def draw_values_at_pointer(self, ui: Ui, box: Box) -> None:
        cell, world = self.pointed, self._world
        if self.snapshot and cell is not None and self.shows_values_at_pointer:
            keys = self._keys_at(self.snapshot, cell)
            whose = lane_name(world, keys) * bool(world.pairs)
            callouts = Callouts(ui, self.live_board, world, box)
            callouts.petals(cell, self.snapshot.opinions[keys], whose)

    def draw_lantern(self, ui: Ui, place: Place, lit: bool) -> None:
        camera, clock = self.live_board.camera, 0.0 if ui.calm else ui.clock
        pieces.draw_lantern(ui.surface, camera, place, REACH, lit, clock)

    @property
    def fears(self) -> list[list[int]]:
        """Each set of keys and cell that is marked as feared."""
        shown = self.snapshot if self.values_with is None else None
        return np.argwhere(shown.feared)[:MOST_MARKS].tolist() if shown else []

    @property
    def shows_values_at_pointer(self) -> bool:
        cell, now = self.pointed, self.snapshot
        if cell is None or now is None or self._world.patrols:  # Each tick has its own.
            return False
        value = now.opinions[self._keys_at(now, cell)].values[cell]
        return self._world.tile(cell).traits.is_ground and not np.isnan(value)

    def _keys_at(self, now: Snapshot, cell: int) -> int:
        return now.keys_at(self._world, cell) if self.values_with is None else self.values_with

    @property
    def _arrival(self) -> int | None:
        """The step at which the patrols are held, to show what the squad meets at a cell."""
        return None if self.pointed is None else self._arrivals.get(self.pointed)

    @property
    def _advised(self) -> int | None:
        result = self._result
        return (result.fork or result.advice).cell if result and result.advice else None

    def _show(self, snapshot: Snapshot, flow: Flow, lanes: Lanes | None = None) -> None:
        self.snapshot = snapshot
        lanes = lanes or [lane.onward for lane in snapshot.lanes]
        self._flow.show(flow, lanes, self.out)
        self.walls = [] if self._level.learner else false_walls(self._world, snapshot)[:MOST_MARKS]
        self.mills = max(flow.to_and_fro.values(), default=0) >= FAINTEST
        self.lanes = [
            keys for keys, lane in enumerate(lanes) if max(lane.values(), default=0) >= FAINTEST
        ]
        # Elsewhere an arrow is left over from long ago. A squad that is out walks nowhere.
        fresh = (snapshot.flow.departures >= STILL_WALKED) & bool(snapshot.marks[-1].alive)
        self._arrows = np.where(fresh, snapshot.opinion.arrows, NO_ARROW)
        if self._freezes:
            chill = snapshot.chill
            self.frost.lay({cell: float(chill[cell]) for cell in frosted(self._world, snapshot)})

    def _look(self) -> shading.Look:
        world, episode = self._world, max(0, self._episode)
        state = world.encode(State(0, self.values_with or 0))
        look = shading.bare(world, episode, state)
        if self.values_with is not None and self.snapshot:
            opinion = self.snapshot.opinions[self.values_with]
            values = np.resize(opinion.values, world.states)
            look = shading.shaded(world, episode, np.nan_to_num(values), ~np.isnan(values), state)
            arrows = (opinion.arrows + shading.FIRM) * (opinion.arrows != NO_ARROW)
            look = replace(look, arrows=arrows * shading.floor_of(world, episode, state))
        return replace(look, skin=self._skin, labels=False)

    def _draw_arrows(self, ui: Ui, settings: Settings) -> None:
        """Off the river, the move that most of the squad thinks best, where it still goes."""
        pads = set(map(self._world.cell, settings.calm))  # From these, it is the only move.
        river = self._flow.carries() - pads | {self._advised}  # Advice may be about the minority.
        for cell in np.flatnonzero(self._arrows != NO_ARROW)[:MOST_MARKS].tolist():
            tile = self._world.tile(cell)
            bare = tile.kind in (Kind.FLOOR, Kind.DOOR) and not tile.blocks(self._episode)
            if bare and cell not in river:
                floor_marks.draw_arrow(
                    ui, self.live_board.camera, cell, self._arrows[cell], cell in pads
                )

    def _draw_tags(self, tags: Tags, look: shading.Look, settings: Settings) -> None:
        now, result, valued = self.snapshot, self._result, look.figures is not None
        tags.start()
        tags.prizes()
        if self.pointed is not None:
            tags.beat(self.pointed, int(self.live_board.tick or 0))
        if now and now.stages and not self.focus and (route := now.stages[-1].route):
            tags.waits(route)
        if now and (not self.focus or self.focus.falls):
            tags.falls(now.hearts, self._level.rules.lives)
        if self.pointed is not None and self._arrival is not None and not valued:
            tags.note(self.pointed, f"{counted(self._arrival, 'step')} in")
        doors = cells_of(self._world, Kind.DOOR)
        if self.focus:
            doors = [
                door for door in doors if door in self.focus.door_times or door == self.pointed
            ]
        tags.stays(self.stays)
        tags.door_times(doors, self._episode, self.running, raised=valued or bool(self._arrivals))
        if look.figures is not None:
            tags.values(look.figures)
        for place in result.marked.idle[:MOST_MARKS] if result and not valued else ():
            if place in settings.sparks:
                tags.note(self._world.cell(place), "unused")
        for cell in result.marked.turned_back if result and not result.fork else ():
            tags.beside(cell, "turned back", "undo")

    def _draw_callouts(self, callouts: Callouts, plain: bool) -> None:
        result = self._result
        fork = result and result.fork
        if (
            result
            and fork
            and plain
            and not (self.shows_values_at_pointer and self.pointed == fork.cell)
        ):
            callouts.fork(fork, fork_title(result, fork))
        elif self._advised is not None:
            callouts.ring(self._advised)

    def _move_doors(self, episode: int) -> None:
        world, before, self._episode = self._world, self._episode, episode
        if world.phase(episode) == world.phase(before):
            return
        moved = shading.floor_of(world, episode) != shading.floor_of(world, before)
        for cell in np.flatnonzero(moved)[:8].tolist():
            tint = theme.ORANGE if world.tile(cell).blocks(episode) else theme.CYAN
            self.live_board.effects.burst(cell, tint)
            self.live_board.effects.pulse(cell, tint)
        self.live_board.sound("door")
