"""The rules of Endless are those of 2.1.0, whose saved runs must go on."""

import shutil
from pathlib import Path

from qgame.endless.run import Act, Input, Run
from qgame.storage.endless_file import EndlessFile

FILE_OF_2_1 = Path(__file__).parents[1] / "fixtures" / "endless-2.1" / "endless.json"


def test_a_run_that_2_1_saved_in_wave_five_replays_to_the_same_points(tmp_path):
    shutil.copy(FILE_OF_2_1, tmp_path)
    saved = EndlessFile(tmp_path, []).run
    assert {act for _, act, _ in saved.inputs} == set(Act)
    run = Run.replayed(saved.seed, [Input(*one) for one in saved.inputs], saved.ticks)
    assert (run.wave, run.points) == (5, saved.points) == (5, 181_995)
