"""A player's class meets the same world as the kernel, and its books are kept the same way."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import qgame
from qgame.base.cancellable import Work
from qgame.learning.squad import Squad
from qgame.levels.run import at_once
from qgame.own import crew
from qgame.own.learners import learner_of
from qgame.storage import catalog
from qgame.world.tiles import Event

WORLDS = Path(__file__).parents[1] / "worlds"


class Wanderer:
    """Q-learning that always moves at random, and notes what it is told."""

    def __init__(self, states, actions, random):
        self.q, self.random, self.told = np.zeros((states, actions)), random, []
        Wanderer.latest = self

    def act(self, state):
        return self.random.integers(4)

    def learn(self, *told):
        state, action, reward, next_state, terminated, _ = told
        self.told.append(told)
        target = reward + 0.95 * (0.0 if terminated else self.q[next_state].max())
        self.q[state, action] += 0.5 * (target - self.q[state, action])


class Stubborn(Wanderer):
    """It always asks to go up, though its table says left."""

    def act(self, state):
        self.q[:, 3] = 1
        return 0

    def learn(self, *told):
        self.told.append(told)


def own(source, kind=Wanderer, **settings):
    return replace(qgame.load(source, **settings), learner=learner_of(kind))


@pytest.mark.parametrize("name", ["vault", "crossing", "windy", "jumps", "cliff-walk", "late-door"])
def test_the_kernel_keeps_the_same_books_when_it_is_given_the_same_moves(name):
    scenario = own(WORLDS / f"{name}.toml", slip=0, max_steps=12, alpha=0.5, gamma=0.95)
    scenario = scenario.changed({"initial_q": 0, "algorithm": "q-learning"})
    episodes = 5 + min(scenario.world.door_changes, default=20)
    squad = scenario.squad(1, 3, log=50, lives=4).run(episodes)
    kernel = Squad(scenario.world, scenario.settings, log=50, lives=4)
    for _, action, *_ in Wanderer.latest.told:
        kernel.force(action)

    assert (kernel.episode, kernel.standing()) == (episodes, squad.standing())
    for books in ("q", "visits", "traffic", "earned", "timeouts", "policies"):
        assert np.allclose(getattr(squad, books), getattr(kernel, books)), books
    assert all(squad.count(event) == kernel.count(event) for event in list(Event)[1:])
    facts = ["state", "entered", "to", "action", "event", "ends", "over", "reward"]
    assert squad.latest_steps(50)[facts].tolist() == kernel.latest_steps(50)[facts].tolist()


def test_learn_is_told_an_ending_apart_from_running_out_of_steps():
    own(["S.G"], max_steps=3).squad().run(200)
    told = Wanderer.latest.told
    assert {type(value) for value in told[0]} == {int, float, bool}
    assert {(to, cut) for _, _, _, to, ended, cut in told if ended} == {(2, False)}
    assert sum(ended or cut for *_, ended, cut in told) == 200 > sum(cut for *_, cut in told) > 0


def test_a_move_slips_to_each_side_as_often_as_the_world_says():
    squad = own(["...", ".S.", "..G"], Stubborn, slip=0.3, max_steps=1).squad(log=1).run(6000)
    assert squad.traffic[0, 4] / 6000 == pytest.approx([0.7, 0.15, 0, 0.15], abs=0.02)
    assert {action for _, action, *_ in Wanderer.latest.told} == {0}


@pytest.mark.parametrize(
    ("pieces", "early", "late"),
    [
        ({}, {0}, {0}),
        ({"sparks": [(0, 0)]}, {0, 1, 2, 3}, {0, 1, 2, 3}),
        ({"sparks": [(0, 0)], "calm": [(0, 0)]}, {3}, {3}),
        ({"lantern": [(50, 0, 1)]}, {0}, {0, 1, 2, 3}),
        ({"lantern": [(0, 0, 2)], "epsilon": 1}, {0}, {0}),
    ],
)
def test_pieces_overrule_its_move_and_learn_is_told_the_real_one(pieces, early, late):
    own(["S..G"], Stubborn, max_steps=1, **pieces).squad().run(100)
    moves = [action for _, action, *_ in Wanderer.latest.told]
    assert (set(moves[:50]), set(moves[50:])) == (early, late)


def test_an_agent_is_the_same_in_any_squad_however_the_run_is_cut(monkeypatch):
    scenario = own("ice-rink", sparks=[(1, 1)], max_steps=15)
    whole = scenario.squad(5, 7, log=9, lives=2).run(12)
    monkeypatch.setattr(crew, "SECONDS", 0)  # A turn is then a single step.
    monkeypatch.setattr(crew, "SHORTEST_TURN", 0)
    monkeypatch.setattr(crew, "TURN_BY_STATE", 0)
    cut = scenario.squad(5, 7, log=9, lives=2).run(5).run(12)
    for books in ("q", "earned", "falls", "visits", "traffic"):
        assert np.array_equal(getattr(whole, books), getattr(cut, books)), books
    assert np.array_equal(whole.log["to"], cut.log["to"])
    assert np.array_equal(scenario.squad(1, 7, first=3).run(12).q[0], whole.q[3])
    assert not np.array_equal(whole.q[0], whole.q[1])
    assert not np.array_equal(scenario.squad(1, 8).run(12).q[0], whole.q[0])


def test_a_file_and_its_class_give_the_same_run_and_the_starter_learns(learner_file, processes):
    path, _ = learner_file()
    kind = crew.class_in(str(path), path.read_bytes())
    from_file = qgame.train(catalog.DEFAULT_WORLD, agents=10, learner=path)
    from_class = qgame.train(catalog.DEFAULT_WORLD, agents=2, learner=kind)
    assert from_file.optimal_share >= 0.9
    assert np.array_equal(from_file.q, from_class.q)
    assert np.array_equal(from_file.total_return[:2], from_class.total_return)
    assert from_file.epsilon is None
    assert "mine.py" in repr(from_file)
    assert processes
    assert all(process.wait(10) is not None for process in processes)


def test_a_table_may_be_a_property_and_is_read_before_any_episode():
    class Two(Wanderer):
        def __init__(self, states, actions, random):
            self.halves = np.ones((2, states, actions))

        q = property(lambda self: self.halves.sum(axis=0))

    assert (qgame.train(["S.G"], 0, learner=Two).q == 2).all()


def test_a_watched_try_gets_the_verdict_of_attempt():
    level = qgame.load(catalog.levels()[0])
    level = replace(level, challenge=replace(level.rules, episodes=8))
    watched = at_once(replace(level, learner=learner_of(Wanderer)), level.settings, Work(1))
    judged = qgame.attempt(level, learner=Wanderer)
    assert np.array_equal(watched.verdict.earned, judged.verdict.earned)
    assert np.array_equal(watched.verdict.passed, judged.verdict.passed)
    assert watched.advice is None


def test_a_setting_that_it_cannot_use_is_named():
    with pytest.warns(UserWarning) as warned:
        qgame.train(["S.G"], 1, learner=Wanderer, epsilon=0.2, gamma=0.5, slip=0.1, calm=[(0, 0)])
    assert [str(one.message).split()[0] for one in warned] == ["epsilon", "gamma"]


def test_the_starter_with_no_epsilon_wins_by_its_sparks(learner_file):
    path, _ = learner_file("self.epsilon = 1.0", "self.epsilon = 0.0")
    sparks = qgame.load("first-spark").solved.sparks
    assert qgame.attempt("first-spark", agents=30, learner=path, sparks=sparks).stars == 3
    assert qgame.attempt("first-spark", agents=30, learner=path).stars == 0


def test_an_edit_that_comes_while_steps_are_awaited_leaves_no_agent_in_a_wall(learner_file):
    path, _ = learner_file("        values =", "        return 1\n        values =")
    squad = own(["S...G"], path).squad(log=1)
    squad.advance(steps=2)  # Its process takes far longer to start than this waits.
    assert squad.waiting
    squad.move_to(qgame.load(["S.#.G"]).world)
    squad.run(0)
    assert (squad.steps, squad.standing().state) == (2, 0)
    assert squad.run(1).timeouts == 1
