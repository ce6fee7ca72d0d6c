"""The sandbox screen: it lays out the parts, and passes the player's wishes between them."""

from dataclasses import replace
from enum import Enum, auto

import pygame

from qgame.learning.scenario import Scenario
from qgame.scenes.make_level import MakeLevel
from qgame.scenes.sandbox import inspector, projector, readouts
from qgame.scenes.sandbox.editor import Editor
from qgame.scenes.sandbox.filing import Filing
from qgame.scenes.sandbox.knobs_tab import KnobsTab
from qgame.scenes.sandbox.lab_tab import LabTab
from qgame.scenes.sandbox.pointing import Pointing
from qgame.scenes.sandbox.session import STEPS_AT_1X, Session
from qgame.scenes.sandbox.tools import Aid
from qgame.scenes.sandbox.transport import Transport
from qgame.scenes.sandbox.truth import Truth
from qgame.scenes.sandbox.view import VIEWS, Shows, View
from qgame.scenes.sandbox.warning import warning_of
from qgame.scenes.sandbox.watch_tab import WatchTab
from qgame.scenes.shared import chrome, state_picker
from qgame.scenes.shared.dialogs import Dialog
from qgame.scenes.shared.scene import Scene
from qgame.scenes.shared.services import Services
from qgame.scenes.world_picker import WorldPicker
from qgame.storage import catalog
from qgame.storage.drafts import Draft, Unsaved
from qgame.storage.experiments import Demo
from qgame.storage.library import Entry, Origin
from qgame.ui import theme
from qgame.ui.inputs import CTRL
from qgame.ui.layout import Box
from qgame.ui.widgets import Ui


class Tab(Enum):
    LEARN = auto()
    EDIT = auto()
    WATCH = auto()
    LAB = auto()


TABS = {Tab.LEARN: "Learn", Tab.EDIT: "Edit", Tab.WATCH: "Watch for", Tab.LAB: "Lab"}
INTRO = (
    "This robot has no map. It cannot see the gem or the traps. All it knows is which cell it is "
    "on, and the reward that each move brings.\n\n"
    "It keeps a score, Q, for every move from every cell, and corrects one after each step. Watch "
    "the amber spread back from the gem as it learns."
)
EDITED = "The world changed, so the Q-table, episodes, ε and curve were reset."
OTHER_STATES = "The size, the keys or the patrols' ticks changed, so the table could not be kept."
OWN_SET_ASIDE = "This experiment is about the game's learner, so yours was set aside."


class Sandbox(Scene):
    SMALLEST = theme.CRAMPED_SCREEN
    KEYS = (
        ("Space", "Play or pause"),
        ("N, E", "One step, one episode"),
        ("F, H", "50 or 500 more episodes"),
        ("R", "Reset"),
        ("W", "Walk the route"),
        ("V", "Next view"),
        ("T, G", "Next tab, next chart"),
        ("=, −, 0", "Zoom in, out, fit"),
        *state_picker.KEYS,
        ("1 to 9, Shift+1 to 4", "Tiles, in Edit"),
        ("P, S, C, L", "Patrol, spark, pad, lantern, in Edit"),
        ("Enter, Shift+arrows", "Paint, with the board in focus"),
        ("Ctrl+Z, Ctrl+Y", "Undo, redo, in Edit"),
        ("Ctrl+O, S, C", "Open, save, copy a world"),
    )

    def __init__(self, services: Services, scenario: Scenario | None = None, seed: int = 0) -> None:
        super().__init__(services)
        draft = Draft(services.folder)
        recovered = None if scenario else draft.recover()
        first = scenario or recovered or catalog.built_in(catalog.DEFAULT_WORLD)
        self.session = session = Session(first, seed)
        self.truth = Truth(services.jobs, session)
        self.view = View(session, self.truth, services.audio)
        self._chart = readouts.ChartPanel(self.session, self.truth)
        self._charts_turn = False  # In a hurry, the chart and the values take turns to be redrawn.
        self.filing = Filing(self, session, draft)
        self.editor = Editor(session.scenario, self._edit, services.say)
        self.keeps_table = False  # Through an edit.
        self.pointing, self.transport = Pointing(session, self.view), Transport(session, self.view)
        self.knobs, self.watch = KnobsTab(services, session), WatchTab(session)
        self.lab = LabTab(self, session)
        self.kept = False  # By the menu, which shows it again as it was left.
        self.tab = Tab.LEARN
        self._learn_open = False  # On a cramped screen, where any other tab is open if chosen.
        self._greeted = services.profile.preferences.seen_intro
        if recovered:
            self.filing.edited = True
            others = len(draft.waiting())
            more = f" The list of worlds (Ctrl+O) has {others} more." * bool(others)
            services.say(f"Your unsaved world is back, as you left it.{more}")

    @property
    def busy(self) -> bool:
        moving = self.session.running or self.session.squad.waiting or self.view.live_board.busy
        return moving or not self.truth.current

    def open(self, scenario: Scenario, origin: Origin, unsaved: bool = False) -> None:
        def load() -> None:
            # Saving first may have changed the very file that was picked.
            entry = origin.entry
            now = self.services.library.origin_of(entry.path) if entry else origin
            self._load((now.entry and now.entry.scenario) or scenario)
            self.filing.opened(now, unsaved)
            if scenario.about:
                self.services.say(scenario.about)

        self.filing.before_leaving(load)

    def suspend(self) -> None:
        self.filing.keep_draft()
        self.lab.odds.cancel()

    def close(self) -> None:
        self.suspend()
        self.session.pause()
        if not self.kept:
            self.filing.close()

    def update(self, seconds: float) -> None:
        session = self.session
        if session.learner is not self.services.own.learner:
            self.transport.forget_steps()
            session.use(self.services.own.learner)
        session.mind_the_learner(seconds)
        if session.squad.fault:
            self.transport.forget_steps()
        ready = self.services.can_run(session.settings)
        if ready and (stepped := self.transport.update(seconds)) is not None:
            self.pointing.selected = stepped % session.world.size
        self.view.update(seconds)
        self.filing.update(seconds)

    def use_spare_time(self, deadline: float) -> None:
        if self.session.running:  # A job that starts while a frame is drawn competes with it.
            self.truth.refresh()
        if self.services.can_run(self.session.settings):
            self.session.use_spare_time(deadline)

    def draw(self, ui: Ui) -> None:
        session, truth = self.session, self.truth
        self._charts_turn ^= True
        if not self._greeted:
            self._greet()
        if session.hurried and ui.key(pygame.K_ESCAPE):
            session.pause()
        bar, body, leaving = chrome.header(ui, self)
        if leaving and self.kept:
            self.pop()
        elif leaving:
            self.filing.before_leaving(self._leave_for_good)
        self.filing.read_keys(ui)
        if ui.cramped:
            self._draw_cramped(ui, bar, body)
            return
        self._draw_world_button(ui, bar.cut_left(170 if bar.w > 900 else 130, 14))
        side = chrome.side_panel(ui, body)
        self.transport.draw(ui, side.cut_top(36))
        self._draw_side(ui, side)
        chart = chrome.chart_panel(ui, body)
        self._draw_board(ui, body)
        readouts.draw_header(ui, bar, session, truth, self.services.can_run(self.session.settings))
        self._draw_chart_panel(ui, chart)

    def _draw_cramped(self, ui: Ui, bar: Box, body: Box) -> None:
        transport = bar.cut_right(projector.TRANSPORT, 6)
        self._draw_world_button(ui, bar)
        self.transport.draw(ui, transport)
        self.view.draw_picker(ui, body, self.tab == Tab.EDIT)
        board, side, strip = projector.places(ui, body, self._learn_open or self.tab != Tab.LEARN)
        if strip is None:
            close = Box(side.right - 30, side.y + 2, 30, 30)
            self._draw_side(ui, side, tabs_width=side.w - 36)
            if ui.button("Close the panel", close, icon="close", bare=True):
                self.tab, self._learn_open = Tab.LEARN, False
        else:
            self._draw_rail(ui, side)
        self._draw_board(ui, board)
        if strip and self.pointing.selected is not None:
            self._draw_inspector(ui, strip)
        elif strip:
            self._draw_chart_panel(ui, ui.panel(strip).inset(-4, -8))

    def _draw_rail(self, ui: Ui, box: Box) -> None:
        self.lab.odds.cancel()
        with ui.column(box, "rail"):
            views = {shows: words.label for shows, words in VIEWS.items()}
            self.view.shows = projector.pick(ui, views, self.view.shows) or self.view.shows
            if tab := projector.pick(ui, TABS, None) or (Tab.LEARN if ui.key(pygame.K_t) else None):
                self.tab, self._learn_open = tab, True
            projector.draw_progress(ui, self.session, self.truth)

    def _draw_world_button(self, ui: Ui, place: Box) -> None:
        name, tip = "• " * self.filing.unsaved + self.session.scenario.name, "Open another world"
        if ui.button(name, place, icon="down", name="World", key=CTRL + pygame.K_o, tip=tip):
            drafts, moved = self.filing.other_drafts(), self.filing.moved
            self.push(WorldPicker(self.services, self._picked, moved, drafts, self._resume))

    def _draw_inspector(self, ui: Ui, box: Box) -> None:
        facts = self.truth.facts
        inspector.draw(
            ui, box, self.session, self.pointing.inspected, facts.solution if facts else None
        )

    def _draw_chart(self, ui: Ui, box: Box) -> None:
        readouts.draw_chart(ui, box, self.session, self.truth)

    def _leave_for_good(self) -> None:
        self.filing.opened(Origin())
        self.pop()

    def _greet(self) -> None:
        self._greeted = True
        self.services.profile.set_preferences(seen_intro=True)
        choices = {"Play": self.session.play, "Look around first": None}
        self.push(Dialog(self.services, "An agent that knows nothing", INTRO, choices))

    def _draw_side(self, ui: Ui, side: Box, tabs_width: float | None = None) -> None:
        session, tabs = self.session, side.cut_top(34, 10)
        tabs.w = tabs_width or tabs.w
        before, self.tab = self.tab, ui.tabs(TABS, self.tab, tabs)
        if ui.key(pygame.K_t):
            self.tab = Tab(self.tab.value % len(Tab) + 1)
        if self.tab not in (before, Tab.LEARN):
            self.pointing.selected = None  # The inspector would crowd out the tab's own controls.
        inspects = self.tab == Tab.LEARN or (
            self.pointing.selected is not None and not self._painting
        )
        if inspects and not ui.cramped:
            self._draw_inspector(ui, side.cut_bottom(inspector.HEIGHT, 10))
        if self.tab != Tab.LAB:
            self.lab.odds.cancel()
        with ui.column(side, self.tab.name):
            if self.tab == Tab.LEARN and self.knobs.draw(ui):
                session.pause()
                self.view.walk_the_route()
            elif self.tab == Tab.EDIT:
                self._draw_edit_tab(ui)
            elif self.tab == Tab.WATCH and (trial := self.watch.draw(ui)):
                self.filing.before_leaving(lambda: self._start(trial))
            elif self.tab == Tab.LAB:
                self.lab.draw(ui, lambda: self.view.look(self.knobs.arrows), self._draw_chart)

    def _draw_edit_tab(self, ui: Ui) -> None:
        self.editor.draw(ui, self.session.scenario)
        tip = "An edit then resets nothing, and you can watch the robot adapt."
        self.keeps_table = ui.toggle("Keep the table through an edit", self.keeps_table, tip=tip)
        ui.caption("Keep and share")
        self.filing.draw(ui)
        if ui.button("Make a challenge", icon="star", tip="Turn this world into a fair level"):
            self.push(MakeLevel(self.services, self.session.scenario))

    @property
    def _painting(self) -> bool:
        return self.tab == Tab.EDIT and self.editor.tool != Aid.INSPECT

    def _draw_board(self, ui: Ui, box: Box) -> None:
        if not self.session.running:
            self.truth.refresh()
        board = self.view.draw(
            ui,
            box,
            self.knobs.arrows,
            self.tab == Tab.EDIT,
            may_lag=self.session.hurried and self._charts_turn,
        )
        if self._painting:
            self.pointing.paint(ui, board, self.editor)
        else:
            self.pointing.select(ui, board)

    def _draw_chart_panel(self, ui: Ui, box: Box) -> None:
        warning = warning_of(self.session, self.truth, learning=self.tab == Tab.LEARN)
        self._chart.draw(ui, box, warning, may_lag=self.session.hurried and not self._charts_turn)

    def _edit(self, scenario: Scenario) -> None:
        session = self.session
        before, had_learned = session.scenario, bool(session.squad.steps)
        redrawn = scenario.world != before.world
        # A built-in's words would no longer be true. The player's own are theirs to change.
        about = "" if redrawn and not self.filing.origin.typed else scenario.about
        kept = session.edit(replace(scenario, about=about), self.keeps_table)
        if not kept and self.keeps_table and had_learned:
            self.services.say(OTHER_STATES)
        elif not (kept or self.keeps_table) and (had_learned or not self.filing.edited):
            self.services.say(EDITED)
        self.pointing.selected, self.filing.edited = None, True
        self.services.audio.play("paint" if redrawn else _sound_of(before, scenario))

    def _picked(self, scenario: Scenario, entry: Entry | None) -> None:
        self.open(scenario, self.services.library.origin_of(entry.path) if entry else Origin())

    def _resume(self, draft: Unsaved) -> None:
        if scenario := self.filing.switch_to(draft):
            self._load(scenario)
        else:
            self.services.say("That unsaved world cannot be opened just now.")

    def _load(self, scenario: Scenario, key_blind: bool = False) -> None:
        self.session.scenario, self.session.key_blind = scenario.as_world(), key_blind
        self.session.reset()
        self.editor = Editor(self.session.scenario, self._edit, self.services.say)
        self.pointing.selected = self.view.picker.picked = None

    def _start(self, trial: Demo) -> None:
        session = self.session
        if session.learner:
            session.learner = None
            self.services.own.clear()
            self.services.say(OWN_SET_ASIDE)
        session.seed, session.speed = trial.seed, trial.steps_per_second / STEPS_AT_1X
        self._load(trial.scenario, trial.key_blind)
        self.filing.opened(Origin())
        self.view.shows = Shows.VALUES
        self.watch.started(trial)
        session.play(stop_at=trial.episodes)


def _sound_of(before: Scenario, after: Scenario) -> str:
    """Of a change to the pieces."""
    was, now = (sum(map(len, one.settings.places.values())) for one in (before, after))
    moved_light = before.settings.lantern != after.settings.lantern
    return "remove" if now < was else "lantern" if moved_light else "place"
