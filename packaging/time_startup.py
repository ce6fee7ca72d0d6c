"""Time a built qgame from launch to its first frame, and until it can learn. Needs Xvfb."""

import argparse
import mmap
import os
import pty
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from qgame.ui import theme

PATIENCE = 60


def wait_for_menu(screen: mmap.mmap, shown: bool = True) -> float:
    """The menu's first button is a run of amber pixels."""
    red, green, blue = theme.AMBER[:3]
    amber, deadline = bytes((blue, green, red)), time.perf_counter() + PATIENCE
    while (amber in screen[len(screen) // 4 : len(screen) // 2]) != shown:
        if time.perf_counter() > deadline:
            raise TimeoutError("the screen did not change")
        time.sleep(0.01)
    return time.perf_counter()


def wait_for_learner(terminal: int) -> float:
    """Numba says when it has loaded the learner, or compiled and saved it."""
    with open(terminal, encoding="utf-8") as lines:
        next(line for line in lines if "[cache] data" in line and "kernel" in line)
    return time.perf_counter()


def launch(program: Path, variables: dict[str, str], screen: mmap.mmap) -> tuple[float, float]:
    ours, theirs = pty.openpty()  # A pipe would be buffered.
    began = time.perf_counter()
    with subprocess.Popen([program], env=variables, stdout=theirs) as game:
        try:
            os.close(theirs)
            learner = ThreadPoolExecutor(1).submit(wait_for_learner, os.dup(ours))
            times = wait_for_menu(screen) - began, learner.result(PATIENCE) - began
        finally:
            game.terminate()
    os.close(ours)
    wait_for_menu(screen, shown=False)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as dist/qgame/qgame")
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-fbdir", scratch]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        try:
            assert server.stdout
            display = f":{server.stdout.readline().strip()}"
            common = {"DISPLAY": display, "NUMBA_DEBUG_CACHE": "1", "SDL_AUDIODRIVER": "dummy"}
            with Path(scratch, "Xvfb_screen0").open("rb") as file:
                screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            homes = [common | {"HOME": f"{scratch}/{run}"} for run in range(options.runs)]
            for title in ("first run", "later runs"):
                runs = [launch(options.program.absolute(), home, screen) for home in homes]
                for place, event in enumerate(("first frame", "can learn")):
                    times = [run[place] for run in runs]
                    best, median = min(times), statistics.median(times)
                    print(f"{title}, {event}: best {best:.2f} s, median {median:.2f} s")
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    main()
