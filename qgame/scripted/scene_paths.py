"""How to reach each scene from the menu, for `qgame screenshot`."""

from collections.abc import Callable
from pathlib import Path

import pygame

from qgame.endless.inputs import Act
from qgame.scenes.ending import Ending
from qgame.scenes.endless.play import EndlessPlay
from qgame.scenes.endless.start import EndlessStart
from qgame.scenes.level.course import Course
from qgame.scenes.level.scene import LevelScene
from qgame.scenes.sandbox.scene import Sandbox
from qgame.scripted.player import Player
from qgame.storage import catalog
from qgame.storage.packs import Pack
from qgame.ui.canvas import Point
from qgame.world.world import Place

# A label to click, a key to press, seconds to wait, or anything else to do.
Move = str | int | float | Callable[[Player], object]


def _solve_first_level(player: Player) -> None:
    player.slide("Exploration ε", catalog.built_in(catalog.levels()[0]).solved.epsilon)


def _open_endless(player: Player) -> None:
    player.app.scene.push(EndlessStart(player.services, seed=2027))


def _opening(name: str) -> Move:
    def open_level(player: Player) -> None:
        course = Course.built_in("campaign" if name in catalog.campaign() else "drills")
        player.app.scene.push(LevelScene(player.services, course, course.keys.index(name)))
        player.wait(0.5)

    return open_level


def _placing(name: str, count: int | None = None) -> Move:
    """The first sparks of the level's solution."""

    def place(player: Player) -> None:
        for cell in catalog.built_in(name).solved.sparks[:count]:
            player.drag(cell_pixel(player, cell))

    return place


def cell_pixel(player: Player, place: Place) -> Point:
    """The middle of a cell of the open level's board."""
    scene = player.app.scene
    assert isinstance(scene, LevelScene)
    return scene.board.live_board.camera.rect_of(scene.level.world.cell(place)).center


def _keep_some_levels(player: Player) -> None:
    for name in catalog.levels()[:3]:
        player.services.library.save(catalog.built_in(name))


def _keep_a_pack(player: Player) -> None:
    levels = tuple(map(catalog.built_in, catalog.levels()[:8]))
    player.services.library.keep_pack(Pack("Week 1", levels))


def _play_endless(seconds: float) -> Move:
    """Lights the first door, and then lets the run go on unseen, taking the first of each offer."""

    def play(player: Player) -> None:
        scene = player.app.scene
        assert isinstance(scene, EndlessPlay)
        run = scene.run
        while run.seconds < seconds and not run.over:
            if run.offer:
                run.do(Act.PICK)
            news = run.advance()
            if news.snaps:
                run.do(Act.DARK)
            elif run.chances and not run.inputs:
                run.do(Act.LIGHT, run.chances[0].cell)

    return play


def _on(row: int, column: int) -> Move:
    """A click on a cell of the sandbox's board."""

    def click(player: Player) -> None:
        scene = player.app.scene
        assert isinstance(scene, Sandbox)
        camera = scene.view.live_board.camera
        player.drag(camera.rect_of(row * camera.columns + column).center)

    return click


_ENDLESS: tuple[Move, ...] = (_open_endless, 0.2, "Start", 0.2)
_SANDBOX: tuple[Move, ...] = ("Sandbox", "Look around first")
_TRAINED = (*_SANDBOX, "+50", 1.0, "+50", 1.0, "+50", 1.5)
_LAB = (*_TRAINED, "Lab")
_LEVEL = ("Campaign", "Play level 1", 1.5)
_WALK = (pygame.K_UP, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_LEFT, pygame.K_UP) * 2
SCENES: dict[str, tuple[Move, ...]] = {
    "menu": (20.0,),
    "intro": ("Sandbox",),
    "sandbox": (*_TRAINED, "Step", 1.0),
    "q-values": (*_TRAINED, "Q", 1.0),
    "visits": (*_TRAINED, "Visits", 1.0),
    "exact": (*_SANDBOX, "+50", 1.0, "Exact", 1.0),
    "editor": (*_SANDBOX, "Edit", "Bait"),
    "pieces": (
        *_TRAINED,
        "Edit",
        "Spark",
        _on(5, 6),
        _on(5, 5),
        "Pad",
        _on(2, 6),
        "Lantern",
        _on(2, 3),
    ),
    "states": (*_SANDBOX, "World", "Crab keep", "+500", 9.0, "Key 2", _on(2, 6), 1.0),
    "watch": (*_SANDBOX, "Watch for", "Explore too little, get stuck", 30.0),
    "worlds": (*_SANDBOX, "World", 1.0),
    "help": (*_SANDBOX, "Help"),
    "lab": _LAB,
    "map": (*_LAB, "Map"),
    "race": (*_LAB, "Race", "Q-learning against SARSA on the cliff", 7.0),
    "shortcut-race": (*_LAB, "Race", "Dyna-Q against Dyna-Q+ at a shortcut", 7.0),
    "be-the-agent": (*_LAB, "Be the agent", *_WALK, 1.0),
    "plan": (*_LAB, "Plan", *["One sweep"] * 6, 1.0),
    "policy-iteration": (*_LAB, "Plan", "Policy iteration", *["One sweep"] * 6, "Improve now", 1.0),
    "make": (*_SANDBOX, "World", "Sweet tooth", 9.0, "Edit", "Make a challenge", "Make it fair"),
    "campaign": ("Campaign", 1.0),
    "level": _LEVEL,
    "run": (*_LEVEL, _solve_first_level, "Run", 3.0),
    "debrief": (*_LEVEL, "Run", "Skip", 3.0),
    "win": (*_LEVEL, _solve_first_level, "Run", "Skip", 3.0),
    "success-curve": (*_LEVEL, _solve_first_level, "Run", "Skip", 2.0, "Success curve", 0.5),
    "drills": ("Campaign", "Drills", 1.0),
    "fog": (_opening("the-long-walk"), *_WALK, 1.0),
    "next-light": (_opening("word-of-mouth"), 0.5, pygame.K_RIGHT, pygame.K_RETURN, 3.0),
    "placing": (_opening("upstream"), _placing("upstream", 3), "Run", "Skip", 3.0),
    "par": (_opening("upstream"), _placing("upstream"), "Run", "Skip", 3.0),
    "why": (_opening("the-narrows"), _placing("the-narrows"), "Run", "Skip", 3.0, "Why?", 1.0),
    "throttle": (_opening("throttle"), "Run", lambda p: p.hold(pygame.K_SPACE, True), 5.0),
    "ending": (lambda player: player.app.scene.push(Ending(player.services)),),
    "endless": (_open_endless, 0.2),
    "steering": (*_ENDLESS, _play_endless(43), 2.0),
    "upgrades": (*_ENDLESS, _play_endless(40), 0.5),
    "game-over": (*_ENDLESS, _play_endless(3600), 2.5),
    "my-levels": (_keep_some_levels, "My levels", 0.5),
    "make-pack": (_keep_a_pack, "My levels", "Week 1", "Edit a copy", 1.0),
    "pack": (_keep_a_pack, "My levels", "Week 1", 0.5),
    "open-pack": (_keep_a_pack, "My levels", "Open a pack"),
    "hand-in": (
        *(_keep_a_pack, "My levels", "Week 1", "Play level 1", 1.5, _solve_first_level),
        *("Run", "Skip", 3.0, "Back", 0.5, Player.settle, "Hand in"),
    ),
    "settings": ("Settings",),
}


def perform(player: Player, moves: tuple[Move, ...]) -> None:
    for move in moves:
        if isinstance(move, str):
            player.click(move)
        elif isinstance(move, int):
            player.press(move)
        elif isinstance(move, float):
            player.wait(move, pace=0.1)
        else:
            move(player)
    player.hover((-1, -1))
    player.wait(0.3)


def picture_of(
    scene: str, size: tuple[int, int], folder: Path, text_size: float = 1.0
) -> pygame.Surface:
    player = Player(folder, size)
    try:
        perform(player, SCENES[scene])
        player.services.profile.set_preferences(text_size=text_size)
        for _ in range(50):  # Each draws one more thumbnail.
            player.frame(seconds=0.02)
        return player.surface
    finally:
        player.close()
