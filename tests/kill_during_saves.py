"""Kill a process that is saving, again and again, and check its files after each kill."""

import itertools
import os
import random
import signal
import sys
import time
from pathlib import Path

from qgame.learning.scenario import Scenario
from qgame.storage.drafts import Draft
from qgame.storage.level_records import Try
from qgame.storage.library import Library
from qgame.storage.profile import Profile
from qgame.world.world import World

VERSIONS = [Scenario(World(("S" + fill * 30 + "G",)), name="Maze") for fill in ".#"]


def save_for_ever(folder, ready):
    profile, library, draft = Profile(folder), Library(folder), Draft(folder)
    entry = library.find("Maze")
    draft.recover()
    os.write(ready, b"!")
    for version in itertools.cycle(VERSIONS):
        profile.add_try("level", Try({"epsilon": 0.5}, 1.0, 3))
        entry = library.save(version, over=entry)
        draft.keep(version)


def main(folder, kills):
    Library(folder).save(VERSIONS[0])
    draft = Draft(folder)
    draft.keep(VERSIONS[0])
    draft.close()
    moments, tries = random.Random(0), 0
    for _ in range(kills):
        waiting, ready = os.pipe()
        if not (child := os.fork()):
            try:
                save_for_ever(folder, ready)
            finally:
                os._exit(1)
        os.close(ready)
        os.read(waiting, 1)
        os.close(waiting)
        time.sleep(moments.uniform(0, 0.01))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1])

        profile = Profile(folder)
        assert profile.notices == [] and profile.record("level").count >= tries
        tries = profile.record("level").count
        [entry] = Library(folder).entries()
        assert entry.scenario in VERSIONS and draft.recover() in VERSIONS
        draft.close()
    assert tries > 0


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
