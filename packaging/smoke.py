"""Use a built or installed qgame as a stranger would: from an empty folder, with nothing set up."""

import argparse
import json
import os
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from qgame import __version__
from qgame.scripted.scene_paths import SCENES
from qgame.storage import catalog

LONGEST_COMMAND = 300
SECONDS_OPEN = 4


class Program:
    def __init__(self, path: Path, scratch: Path) -> None:
        self.path, self.scratch = path, scratch
        self.folder = scratch / "dossier vidé"
        self.folder.mkdir()
        needed = ("SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "USERPROFILE", "LOCALAPPDATA")
        self.environment = {name: os.environ[name] for name in needed if name in os.environ} | {
            "PATH": "",
            "HOME": str(scratch),
            "QGAME_HOME": str(scratch / "data"),
            "NUMBA_CACHE_DIR": str(scratch / "cache"),
        }

    def run(self, *arguments: str, status: int = 0, env: dict[str, str] | None = None) -> str:
        done = subprocess.run(
            [self.path, *arguments],
            cwd=self.folder,
            env=self.environment | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=LONGEST_COMMAND,
        )
        assert done.returncode == status, done
        assert status or not done.stderr, done
        return done.stderr if status else done.stdout

    def json(self, *arguments: str, **variables: str) -> Any:
        return json.loads(self.run(*arguments, "--json", env=variables))


def knows_its_version_and_content(game: Program) -> None:
    assert game.run("--version").strip() == f"qgame {__version__}"
    listed = game.json("list")
    assert listed["levels"] == catalog.levels()
    assert listed["worlds"] == [name for names in catalog.WORLDS.values() for name in names]


def refuses_bad_input(game: Program) -> None:
    assert "absent.toml" in game.run("train", "absent.toml", status=2)


def trains_and_solves(game: Program) -> None:
    assert game.json("train", "corridor", "--agents", "20")["optimal_share"] == 1
    assert "→" in game.run("train", "corridor")
    assert game.json("solve", "cliff-walk")["start_value"] == -13


def wins_a_level(game: Program) -> None:
    name = catalog.levels()[0]
    epsilon = catalog.built_in(name).solved.epsilon
    assert game.json("attempt", name)["stars"] == 0
    assert game.json("attempt", name, "--epsilon", str(epsilon))["stars"] == 3


def runs_a_learner_with_no_python(game: Program) -> None:
    game.run("starter")
    file = game.folder / "my_learner.py"
    starter = file.read_text(encoding="utf-8")
    file.write_text(f"import collections, heapq, random, statistics\n{starter}", encoding="utf-8")
    flags = ("--learner", file.name)
    assert game.json("train", "corridor", "--agents", "20", *flags)["optimal_share"] == 1
    file.write_text(starter.replace("ALPHA = 0.5", "ALPHA = 1 / 0"), encoding="utf-8")
    assert "my_learner.py, line 5: Zero" in game.run("train", "corridor", *flags, status=2)


def reuses_its_compiled_code(game: Program) -> None:
    game.folder = game.scratch / "elsewhere"
    game.folder.mkdir()
    log = game.run("train", "corridor", env={"NUMBA_DEBUG_CACHE": "1"})
    assert "data loaded" in log and "data saved" not in log, log


def exports_pictures(game: Program) -> None:
    game.run("export", "corridor", "--chart", "chart.png", "--gif", "run.gif", "--white")
    assert (game.folder / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert (game.folder / "run.gif").read_bytes().startswith(b"GIF89a")


def draws_every_scene(game: Program) -> None:
    def draw(scene: str) -> bytes:
        game.run("screenshot", scene, f"{scene}.png")
        return (game.folder / f"{scene}.png").read_bytes()

    with ThreadPoolExecutor(2) as pool:
        pictures = list(pool.map(draw, SCENES))
    assert all(struct.unpack(">II", png[16:24]) == (1280, 720) for png in pictures)
    assert len(set(pictures)) == len(SCENES), "two scenes look the same"


def stays_open_with_and_without_sound(game: Program) -> None:
    for sound in ("dummy", "none"):
        variables = game.environment | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": sound}
        with tempfile.TemporaryFile() as errors:
            window = subprocess.Popen([game.path], cwd=game.folder, env=variables, stderr=errors)
            time.sleep(SECONDS_OPEN)
            status = window.poll()
            if sys.platform == "win32":  # There, one file's child would outlive its parent.
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(window.pid)], check=False)
            window.terminate()
            window.wait(LONGEST_COMMAND)
            errors.seek(0)
            assert (status, said := errors.read()) == (None, b""), (status, said)


def survives_a_damaged_cache(game: Program) -> None:
    expected = game.json("train", "corridor")
    indexes = list((game.scratch / "cache").rglob("*.nbi"))
    assert indexes
    for index in indexes:
        index.write_bytes(b"")
    assert game.json("train", "corridor") == expected


def needs_nowhere_to_write(game: Program) -> None:
    blocked = game.scratch / "a file"  # Not even an administrator can make a folder inside it.
    blocked.touch()
    nowhere = dict.fromkeys(("HOME", "QGAME_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    assert game.json("train", "corridor", **nowhere)["optimal_share"] == 1


CHECKS = (
    knows_its_version_and_content,
    refuses_bad_input,
    trains_and_solves,
    wins_a_level,
    runs_a_learner_with_no_python,
    reuses_its_compiled_code,
    exports_pictures,
    draws_every_scene,
    stays_open_with_and_without_sound,
    survives_a_damaged_cache,
    needs_nowhere_to_write,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as dist/qgame/qgame")
    parser.add_argument("--quick", action="store_true", help="do not draw every scene")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        game = Program(options.program.absolute(), Path(scratch))
        for check in CHECKS:
            if not (options.quick and check is draws_every_scene):
                check(game)
                print("ok:", check.__name__.replace("_", " "), flush=True)


if __name__ == "__main__":
    main()
