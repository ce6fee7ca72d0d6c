import importlib
import sys
from collections import Counter
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import qgame
from qgame import InputError
from qgame.gym import GridEnv
from qgame.storage.catalog import WORLDS
from qgame.world.world import World

UP, RIGHT, DOWN, LEFT = range(4)
GYMNASIUM_ORDER = (LEFT, DOWN, RIGHT, UP)


def merged(outcomes):
    chances = Counter()
    for chance, *result in outcomes:
        chances[tuple(result)] += chance
    return dict(chances)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [name for group in WORLDS.values() for name in group])
def test_every_world_passes_check_env(name):
    check_env(gymnasium.make("qgame.gym:qgame/Grid-v0", source=name).unwrapped)


@pytest.mark.parametrize("slippery", [True, False])
@pytest.mark.parametrize("size", ["4x4", "8x8"])
def test_frozen_lake_transitions_equal_gymnasiums(size, slippery):
    theirs = gymnasium.make("FrozenLake-v1", map_name=size, is_slippery=slippery).unwrapped.P
    ours = GridEnv(f"frozen-lake-{size}", **{} if slippery else {"slip": 0}).P
    assert ours.keys() == theirs.keys()
    for state in theirs:
        for their_action, action in enumerate(GYMNASIUM_ORDER):
            assert merged(ours[state][action]) == pytest.approx(merged(theirs[state][their_action]))


def test_steps_slip_as_the_table_says():
    env, landed = GridEnv("four-by-three"), Counter()
    env.reset(seed=0)
    for _ in range(4000):
        env.reset()
        landed[env.step(UP)[0]] += 1 / 4000
    assert dict(landed) == pytest.approx({4: 0.8, 8: 0.1, 9: 0.1}, abs=0.02)


@pytest.mark.parametrize(
    ("action", "last"), [(RIGHT, (1.0, True, False)), (LEFT, (0.0, False, True))]
)
def test_an_ending_is_apart_from_a_time_out(action, last):
    env = GridEnv("corridor", max_steps=7)
    for _ in range(2):
        env.reset()
        assert [env.step(action)[1:4] for _ in range(7)] == [(0.0, False, False)] * 6 + [last]


def test_a_cliff_leads_back_to_the_start():
    env = GridEnv("cliff-walk")
    start, _ = env.reset()
    assert env.step(RIGHT)[:4] == (start, -100.0, False, False)


def test_doors_follow_the_episode_count():
    env = GridEnv("late-gate")

    def gets_through(**how):
        start, _ = env.reset(**how)
        env.step(RIGHT)
        return env.step(RIGHT)[0] == start + 2

    assert [gets_through() for _ in range(102)] == [False] * 100 + [True] * 2
    assert not gets_through(seed=1)
    assert gets_through(options={"episode": 100})


def test_frames_show_the_agent_move():
    env = GridEnv("corridor", render_mode="rgb_array")
    env.reset()
    before = env.render()
    env.step(RIGHT)
    assert (before.dtype, before.shape[2]) == (np.uint8, 3)
    assert before.shape[0] * 8 == before.shape[1] * 3
    assert (env.render() != before).any()
    assert GridEnv("corridor").render() is None


@pytest.mark.parametrize("keywords", [{"alpha": 0.1}, {"slip": 2}, {"render_mode": "human"}])
def test_bad_settings_are_refused(keywords):
    with pytest.raises(InputError, match=next(iter(keywords))):
        GridEnv("corridor", **keywords)


@pytest.mark.parametrize("action", [-1, 4, 0.5, "up"])
def test_bad_actions_are_refused(action):
    with pytest.raises(InputError, match="an action is 0, 1, 2 or 3"):
        GridEnv("corridor").step(action)


def test_a_missing_gymnasium_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "gymnasium", None)
    monkeypatch.delitem(sys.modules, "qgame.gym")
    with pytest.raises(ImportError, match="pip install gymnasium"):
        importlib.import_module("qgame.gym")


@pytest.mark.parametrize(
    ("keywords", "steps"),
    [({}, 200), ({"max_episode_steps": 300}, 300), ({"max_episode_steps": 9}, 9),
     ({"source": "frozen-lake-4x4", "slip": 0}, 100)],
)  # fmt: skip
def test_an_episode_is_cut_where_it_was_asked_to_be(keywords, steps):
    made = gymnasium.make("qgame.gym:qgame/Grid-v0", **{"source": "two-ways"} | keywords)
    for env in (made, gymnasium.make(made.spec)):
        env.reset()
        assert [env.step(LEFT)[3] for _ in range(steps)] == [False] * (steps - 1) + [True]


def test_the_state_can_be_set_and_an_unknown_option_is_refused():
    env = gymnasium.make("qgame.gym:qgame/Grid-v0", source="frozen-lake-4x4", slip=0)
    env.reset()
    env.unwrapped.s = 14
    assert env.step(RIGHT)[:3] == (15, 1.0, True)
    with pytest.raises(InputError, match="unknown reset option 'state'"):
        env.reset(options={"state": 3})


@pytest.mark.parametrize("rows", [["SF", "HG"], "SF\nHG", np.asarray(["SF", "HG"], dtype="c")])
def test_rows_are_a_source_and_a_desc(rows):
    assert GridEnv(desc=rows).world == qgame.load(rows).world == World(("SF", "HG"))


def test_keys_and_patrols_are_part_of_the_state():
    env = GridEnv(Path(__file__).parent / "worlds" / "vault.toml")
    env.reset()
    states = [env.step(UP)[0] for _ in range(3)]
    assert env.observation_space.n == 45 * 2 * 8
    assert [env.world.decode(state) for state in states] == [(18, 0, 1), (9, 0, 2), (0, 1, 3)]
