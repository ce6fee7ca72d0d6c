"""The command line's arguments. Each command's code is imported only when it runs."""

import argparse
import errno
import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, NoReturn

from qgame import __version__
from qgame.base.limits import COUNTS, Allowed, InputError, Limit
from qgame.commands import flags
from qgame.commands.terminal import warn
from qgame.learning.settings import SETTINGS

FILE_HELP = "a .toml or .txt file, or the name of a built-in world or level"
WITH_OWN_LEARNER = ("sandbox", "play", "train", "export", "attempt")


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(allow_abbrev=False, **options)
        self._negative_number_matcher = re.compile(r"-[\d.]")  # argparse takes -1e-3 for a flag.

    def _print_message(self, message: str, file: Any = None) -> None:
        """argparse hides a failure to write."""
        print(message, end="", flush=True)

    def error(self, message: str) -> NoReturn:
        raise InputError(message.removeprefix("argument "))


def _add_flag(
    parser: "argparse._ActionsContainer", key: str, allowed: Allowed, default: int | None = None
) -> None:
    parser.add_argument(
        "--" + key.replace("_", "-"),
        type=flags.argument(partial(flags.value, key, allowed)),
        default=default,
        metavar=flags.placeholder(allowed),
        help=flags.meaning(allowed) + ("" if default is None else f" (default {default})"),
    )


def _add_numbers(parser: Parser, **defaults: int | None) -> None:
    for key, default in defaults.items():
        _add_flag(parser, key, COUNTS[key], default)


def _add_settings(parser: Parser) -> None:
    group = parser.add_argument_group("settings, in place of the file's")
    for key, declared in SETTINGS.items():
        _add_flag(group, key, declared.allowed)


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
            sub.add_argument("file", metavar="FILE", type=flags.path, help=FILE_HELP)
            _add_settings(sub)
        if name in WITH_OWN_LEARNER:
            meaning = "your own learner, in place of the game's; `qgame starter` writes one"
            sub.add_argument("--learner", metavar="FILE.py", type=flags.path, help=meaning)
        if json:
            sub.add_argument("--json", action="store_true", help="print JSON, for scripts")
        return sub

    sub = command("window.sandbox", "open the sandbox", file=False, json=False)
    sub.add_argument("file", metavar="FILE", type=flags.path, nargs="?", help=FILE_HELP)
    _add_settings(sub)
    _add_numbers(sub, seed=0)
    command("window.play", "play a level, a pack, or a folder of levels", json=False)
    sub = command("window.endless", "play Endless", file=False, json=False)
    _add_numbers(sub, seed=None)

    sub = command("learning.train", "train agents, with no window")
    _add_numbers(sub, episodes=None, agents=1, seed=None, threads=None)
    sub.add_argument("--curves", action="store_true", help="add the mean of each episode")
    sub = command("learning.starter", "write a learner of your own to edit", file=False, json=False)
    sub.add_argument(
        "out", metavar="OUT.py", type=flags.path, nargs="?", default="my_learner.py",
        help="must not exist (default my_learner.py)",
    )  # fmt: skip
    sub = command("learning.solve", "print the exact solution")
    _add_numbers(sub, episode=None)
    sub.add_argument(
        "--policy", choices=("best", "random"), default="best", help="whose values (default best)"
    )

    sub = command("learning.sweep", "map success over two knobs, or over learners")
    for axis, way, usual in (("x", "across", "epsilon"), ("y", "up", "decay")):
        meaning = f"{way}: a knob, algorithm or exploration (with ε-greedy, default {usual})"
        sub.add_argument(f"--{axis}", metavar="KNOB", help=meaning)
        sub.add_argument(f"--{axis}s", metavar="A,B,C", help="its values, in place of --points")
    sub.add_argument("--csv", metavar="OUT.csv", type=flags.output(".csv"), help="save the map")
    _add_numbers(sub, points=21, agents=50, episodes=200, seed=0, threads=None)

    sub = command("learning.export", "train, then save pictures, the table or curves", json=False)
    sub.add_argument(
        "--board", metavar="OUT.png", type=flags.output(".png"), help="the board of agent 0"
    )
    sub.add_argument(
        "--chart", metavar="OUT.png", type=flags.output(".png"), help="return and steps, by episode"
    )
    sub.add_argument(
        "--gif", metavar="OUT.gif", type=flags.output(".gif"), help="agent 0 as it learns"
    )
    sub.add_argument("--white", action="store_true", help="pictures on white, for print")
    sub.add_argument(
        "--q", metavar="OUT.csv", type=flags.output(".csv"), help="the Q-table of agent 0"
    )
    sub.add_argument(
        "--curves", metavar="OUT.csv", type=flags.output(".csv"), help="the mean of each episode"
    )
    _add_numbers(sub, episodes=None, agents=1, seed=None, threads=None)

    sub = command("levels.attempt", "judge one try at a level")
    _add_numbers(sub, agents=100, seed=None, threads=None)
    sub = command("levels.check", "check that levels are fair", file=False)
    sub.add_argument(
        "files",
        metavar="FILE",
        type=flags.path,
        nargs="*",
        help="default: the campaign and the drills",
    )
    _add_numbers(sub, threads=None)

    sub = command("levels.make", "turn a world into a fair level")
    sub.add_argument(
        "out",
        metavar="OUT.toml",
        type=flags.output(".toml"),
        help="where to save it; must not exist",
    )
    sub.add_argument(
        "--knobs",
        default="epsilon",
        help="one or two of epsilon (the default), decay, schedule, alpha, gamma and initial_q, "
        "with a comma between; or sparks, calm or lantern",
    )
    sub.add_argument("--brief", default="", help="what the player is told")
    sub.add_argument("--name", help="default: the world's")

    sub = command("marking.mark", "judge a folder of hand-ins again, into one CSV", file=False)
    sub.add_argument("folder", metavar="FOLDER", type=flags.path, help="the students' files")
    sub.add_argument(
        "--pack",
        type=flags.path,
        help="what was set: a pack, a folder, a level, campaign or drills",
    )
    sub.add_argument(
        "--csv", metavar="OUT.csv", type=flags.output(".csv"), help="default: a new marks.csv"
    )
    _add_flag(sub, "seconds", Limit(0.01, 86_400, "the most time to spend on one hand-in"), 60)
    _add_numbers(sub, threads=None)
    command("levels.list_", "list the built-in worlds and levels", file=False)

    sub = command("window.screenshot", "draw a scene, with no display", file=False, json=False)
    sub.add_argument("scene", metavar="SCENE", help="menu, sandbox, ...; a wrong name lists them")
    sub.add_argument("out", metavar="OUT.png", type=flags.output(".png"))
    sub.add_argument(
        "--size", type=flags.argument(flags.size), default=(1280, 720), metavar="1280x720"
    )
    _add_flag(sub, "text_size", Limit(1, 2, "times the usual size of text"), 1)
    return parser


class _Closed(io.BytesIO):
    def write(self, data: object) -> int:
        raise OSError(errno.EBADF, "standard output is closed")


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A Windows pipe has no ε and no arrows.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Unused, and slow to start its threads.
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_Closed(), write_through=True)
    try:
        options = build_parser().parse_args(arguments)
        module, function = options.handler.split(".")
        status = getattr(import_module(f"qgame.commands.{module}"), function)(options)
        sys.stdout.flush()
        gc.freeze()  # Or Python would sweep all of Numba's objects on its way out.
        return int(status or 0)
    except InputError as error:
        warn([str(error)])
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # Files have messages of their own, so this is standard output.
        with suppress(OSError):  # Or Python would fail again as it flushes on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):  # The reader left early, as `head` does.
            return 141
        warn([f"{error.filename or 'the output cannot be written'}: {error.strerror or error}"])
        return 2
