"""What The back lane tells the player is true."""

from pathlib import Path

import pytest
from levels.tries import Try, play, stops

from qgame.storage.reader import parse

NAME = "the-back-lane"
FILE = next((Path(__file__).parents[2] / "levels" / "drills").glob(f"*-{NAME}.toml"))
FORK, DOOR, DOORSTEP, SIDE_TURNING = (4, 2), (2, 13), (1, 13), (7, 15)


@pytest.mark.parametrize(
    ("start", "centre", "stay"), [(205, DOOR, 30), (190, DOOR, 30), (220, DOORSTEP, 40)]
)
def test_a_spark_at_the_fork_wins_with_loose_light(start, centre, stay):
    assert play(NAME, lantern=stops(start, centre, each=stay)).wins


def test_nobody_passes_the_door_without_the_spark_at_the_fork():
    assert play(NAME, sparks=(DOORSTEP,)).learned < 0.05


def test_the_side_turning_leads_only_to_the_sweet():
    lured = play(NAME, sparks=(SIDE_TURNING,), lantern=stops(215, (4, 15), (2, 14), each=22))
    assert lured.learned < 0.05 and lured.ending_on("c") > 0.5


def test_the_lantern_cannot_stand_in_for_the_spark():
    assert play(NAME, sparks=(DOORSTEP,), lantern=stops(200, FORK, each=45)).alive < 0.05


def test_the_spark_fails_if_the_low_road_is_two_steps_shorter():
    text = FILE.read_text(encoding="utf-8")
    shorter = Try(parse(text.replace("..B#\n", "B###\n"), NAME))
    assert shorter.arriving_in(23) < 0.05 and shorter.alive > 0.95
