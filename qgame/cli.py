"""The command line's arguments. Each command's code is imported only when it runs."""

import argparse
import gc
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from qgame import __version__
from qgame.base.limits import LIMITS, InputError, brief, check_choice, checked
from qgame.learning.settings import AGENT_KEYS, ALGORITHMS, Schedule, Settings
from qgame.world.world import WORLD_KEYS

FILE_HELP = "a .toml or .txt file, or the name of a built-in world or level"


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self._negative_number_matcher = re.compile(r"-[\d.]")  # argparse takes -1e-3 for a flag.

    def error(self, message: str) -> NoReturn:
        raise InputError(message.removeprefix("argument "))


def _argument(read: Callable[[str], Any]) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _number(key: str, text: str) -> float:
    try:
        value = int(text) if text.isdecimal() else float(text)
    except ValueError:
        hint = "; use a decimal point" * ("," in text)
        raise InputError(f"{brief(text)} is not a number{hint}") from None
    return checked(key, value)


def _schedule(text: str) -> Schedule | None:
    pairs = [pair.split(":") for pair in text.split(",")]
    if any(len(pair) != 2 for pair in pairs):
        raise InputError(f"{brief(text)} is not a list of episode:ε pairs, such as 0:1,40:0")
    schedule = tuple((int(_number("episodes", at)), _number("epsilon", e)) for at, e in pairs)
    return Settings(schedule=schedule).schedule


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d{1,5})[xX×](\d{1,5})", text)
    if not found or not (1024 <= int(found[1]) <= 7680 and 640 <= int(found[2]) <= 4320):
        raise InputError(f"{brief(text)} is not a size from 1024x640 to 7680x4320")
    return int(found[1]), int(found[2])


def _add_numbers(parser: "argparse._ActionsContainer", **defaults: int | None) -> None:
    for key, default in defaults.items():
        parser.add_argument(
            "--" + key.replace("_", "-"),
            type=_argument(partial(_number, key)),
            default=default,
            metavar="N" if LIMITS[key].whole else "X",
            help=LIMITS[key].meaning + ("" if default is None else f" (default {default})"),
        )


def _add_settings(parser: Parser) -> None:
    group = parser.add_argument_group("settings, in place of the file's")
    group.add_argument(
        "--algorithm",
        type=_argument(lambda text: check_choice("algorithm", text, ALGORITHMS)),
        metavar="NAME",
        help=", ".join(ALGORITHMS),
    )
    _add_numbers(group, **{key: None for key in AGENT_KEYS + WORLD_KEYS if key in LIMITS})
    group.add_argument(
        "--schedule",
        type=_argument(_schedule),
        metavar="0:1,40:0",
        help="episode:ε pairs, in place of ε and its decay",
    )


def build_parser() -> Parser:
    parser = Parser(
        prog="qgame",
        description="An arcade game that teaches Q-learning. With no command, opens the menu.",
    )
    parser.add_argument("--version", action="version", version=f"qgame {__version__}")
    parser.set_defaults(handler="window.menu")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(handler: str, summary: str, *, file: bool = True, json: bool = True) -> Parser:
        name = handler.split(".")[1].removesuffix("_")
        sub: Parser = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(handler=handler)
        if file:
            sub.add_argument("file", metavar="FILE", help=FILE_HELP)
            _add_settings(sub)
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON, for scripts")
        return sub

    sub = command("window.sandbox", "open the sandbox", file=False, json=False)
    sub.add_argument("file", metavar="FILE", nargs="?", help=FILE_HELP)
    _add_settings(sub)
    _add_numbers(sub, seed=0)
    command("window.play", "play a level, or a folder of levels", json=False)
    sub = command("window.endless", "play Endless", file=False, json=False)
    _add_numbers(sub, seed=None)

    sub = command("learning.train", "train agents, with no window")
    _add_numbers(sub, episodes=None, agents=1, seed=None, threads=None)
    sub.add_argument("--curves", action="store_true", help="add the mean of each episode")
    command("learning.solve", "print the exact solution")

    sub = command("learning.sweep", "map success over two knobs")
    sub.add_argument("--x", default="epsilon", metavar="KNOB", help="across (default epsilon)")
    sub.add_argument("--y", default="decay", metavar="KNOB", help="up (default decay)")
    sub.add_argument("--csv", metavar="OUT.csv", help="save the map")
    _add_numbers(sub, points=21, agents=50, episodes=200, seed=0, threads=None)

    sub = command("learning.export", "train, then save the board, table or curves", json=False)
    sub.add_argument("--board", metavar="OUT.png", help="the board of agent 0")
    sub.add_argument("--q", metavar="OUT.csv", help="the Q-table of agent 0")
    sub.add_argument("--curves", metavar="OUT.csv", help="the mean of each episode")
    _add_numbers(sub, episodes=None, agents=1, seed=None, threads=None)

    sub = command("levels.attempt", "judge one try at a level")
    _add_numbers(sub, agents=100, seed=None, threads=None)
    sub = command("levels.check", "check that levels are fair", file=False)
    sub.add_argument("files", metavar="FILE", nargs="*", help="default: the campaign")
    _add_numbers(sub, threads=None)

    sub = command("levels.make", "turn a world into a fair level")
    sub.add_argument("out", metavar="OUT.toml", help="where to save it; must not exist")
    sub.add_argument("--knobs", default="epsilon", help="with commas between (default epsilon)")
    sub.add_argument("--brief", default="", help="what the player is told")
    sub.add_argument("--name", help="default: the world's")
    command("levels.list_", "list the built-in worlds and levels", file=False)

    sub = command("window.screenshot", "draw a scene, with no display", file=False, json=False)
    sub.add_argument("scene", metavar="SCENE", help="menu, sandbox, ...; a wrong name lists them")
    sub.add_argument("out", metavar="OUT.png")
    sub.add_argument("--size", type=_argument(_size), default=(1280, 720), metavar="1280x720")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe has no ε and no arrows.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Unused, and slow to start its threads.
    try:
        options = build_parser().parse_args(arguments)
        module, function = options.handler.split(".")
        status = getattr(import_module(f"qgame.commands.{module}"), function)(options)
        sys.stdout.flush()
        gc.freeze()  # Or Python would sweep all of Numba's objects on its way out.
        return int(status or 0)
    except InputError as error:
        print(f"qgame: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader left early, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
