from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode

from qgame import InputError
from qgame.gym import GridEnv, GridVectorEnv

GRID, COPIES = "qgame.gym:qgame/Grid-v0", 5
UP, RIGHT, DOWN, LEFT = range(4)
VAULT = Path(__file__).parent / "worlds" / "vault.toml"
GATES = """map = "GASBG"
[tiles]
A = { kind = "door", opens_at = 3, closes_at = 20 }
B = { kind = "door", opens_at = 9 }
"""
CASES = {
    "doors": {"source": GATES, "max_steps": 9, "slip": 0.3},
    "ice": {"source": "frozen-lake-4x4", "max_episode_steps": 6},
    "always sideways": {"source": "four-by-three", "slip": 1},
    "keys and patrols": {"source": VAULT, "slip": 0.1},
    "cliff, with a longer limit": {"source": "cliff-walk", "max_episode_steps": 550},
    "both limits": {"desc": ["S.G"], "max_steps": 4, "max_episode_steps": 7},
}


def same(ours, theirs):
    *arrays, info = ours
    *expected, expected_info = theirs
    assert data_equivalence(arrays, expected, exact=True)
    assert data_equivalence(info, expected_info, exact=True)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("case", CASES)
def test_it_gives_what_single_environments_give(case, mode):
    ours = gymnasium.make_vec(GRID, COPIES, autoreset_mode=mode, **CASES[case])
    theirs = gymnasium.make_vec(GRID, COPIES, "sync", {"autoreset_mode": mode}, **CASES[case])
    assert isinstance(ours, GridVectorEnv) and ours.metadata["autoreset_mode"] is mode
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space

    def reset(seed=None, **options):
        same(*(envs.reset(seed=seed, options=dict(options)) for envs in (ours, theirs)))

    reset(seed=3)
    endings, random = 0, np.random.default_rng(0)
    for step, actions in enumerate(random.integers(4, size=(800, COPIES))):
        result = ours.step(actions)
        same(result, theirs.step(actions))
        over = result[2] | result[3]
        endings += over.sum()
        if mode is AutoresetMode.DISABLED and over.any():
            reset(reset_mask=over)
        if step == 600:
            reset()
        if step == 650:
            reset([9, None, 7, 7, 1], reset_mask=np.array([1, 1, 0, 1, 0], bool))
        if step == 700:
            reset(episode=8)
    assert endings and ours.episodes.tolist() == list(theirs.get_attr("episode"))


@pytest.mark.filterwarnings("error")
def test_gymnasiums_wrappers_and_specs_work_on_it():
    made = gymnasium.make_vec(GRID, 2, source="corridor", render_mode="ansi")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(gymnasium.make_vec(made.spec))
    envs.reset()
    info = [envs.step([RIGHT, LEFT])[4] for _ in range(7)][-1]
    assert (info["_episode"].tolist(), info["episode"]["l"][0]) == ([True, False], 7)
    assert ["[G]" in frame for frame in envs.render()] == [True, False]


def test_what_it_returns_is_the_callers_to_keep_or_change():
    envs = GridVectorEnv(2, "corridor")
    first, _ = envs.reset()
    start = first[0]
    second, _, terminated, *_ = envs.step([RIGHT, RIGHT])
    second[:], terminated[:] = 0, True
    assert (first[0], envs.step([RIGHT, RIGHT])[0][0]) == (start, start + 2)


def test_copies_with_no_seed_slip_differently():
    envs = GridVectorEnv(200, "frozen-lake-4x4")
    envs.reset()
    assert set(envs.step([RIGHT] * 200)[0]) == {0, 1, 4}


@pytest.mark.parametrize(
    "actions", [[0, 4], [-1, 0], [0.5, 1], ["up", "up"], [None, 1], [1], 1, [[1, 1]]]
)
def test_bad_actions_are_refused(actions):
    with pytest.raises(InputError, match="action"):
        GridVectorEnv(2, "corridor").step(actions)


@pytest.mark.parametrize(
    "keywords",
    [{"num_envs": 0}, {"autoreset_mode": "soon"}, {"max_episode_steps": 0}, {"alpha": 1}],
)
def test_bad_settings_are_refused(keywords):
    with pytest.raises(InputError, match=next(iter(keywords))):
        GridVectorEnv(**keywords)


def test_with_no_autoreset_a_finished_copy_must_be_reset():
    envs = GridVectorEnv(2, desc=["SG"], autoreset_mode="Disabled")
    envs.step([LEFT, RIGHT])
    with pytest.raises(gymnasium.error.ResetNeeded, match="copy 1"):
        envs.step([LEFT, LEFT])


def test_text_shows_the_doors_as_they_stand():
    env = GridEnv(GATES, "ansi")
    assert env.render() == " G  A [S] B  G\n"
    env.reset(options={"episode": 3})
    env.step(LEFT)
    assert env.render() == " G [.] S  B  G\n"


def test_text_shows_keys_locks_and_patrols():
    env = GridEnv('map = """\nSKLG\n....\n"""\n[[patrols]]\npath = [[1, 2], [1, 3]]', "ansi")
    assert env.render() == "[S] K  L  G\n .  .  *  .\n"
    env.step(RIGHT)
    assert env.render() == " S [.] .  G\n .  .  .  *\n"
