"""The benchmark of bots runs, and prints what scripts expect."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "endless_bots.py"


@pytest.mark.slow
def test_each_bot_plays_to_the_end_and_is_reported():
    command = [sys.executable, SCRIPT, "--runs", "1", "--seed", "0", "--json"]
    table = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert list(table) == ["idle", "blind", "chaser", "planner"]
    assert all(set(row) == {"points", "seconds"} for row in table.values())
    assert table["planner"]["points"] > 3 * table["idle"]["points"] > 0
