"""The known answers for worlds with state and for ε on the map, from a separate implementation."""

import hashlib
from dataclasses import replace

import numpy as np
import pytest
from learning.test_known_answers import THREE_POINTS, percent, study

import qgame
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.levels.judge import attempt
from qgame.solving.routes import optimal_route
from qgame.solving.solver import solve
from qgame.world.world import World

# Of the tables and returns that version 1.0.0 gives. Levels and saved tries depend on them.
DIGESTS = {
    "q-learning": "39c25bfddff5bbe7",
    "sarsa": "c52c62d03d5d9786",
    "expected-sarsa": "67bb4e1d8df6bb41",
    "double-q": "44ec6ce5a558ea8b",
    "q-lambda": "45b9cd94dabf8d03",
    "dyna-q": "5c6683e0e17ca106",
}
RUNS = {
    "late-gate": {"slip": 0.2, "initial_q": 0.3},
    "cliff-walk": {"max_steps": 40},
    "sweet-tooth": {"schedule": ((0, 1), (30, 0.1))},
}


@pytest.mark.parametrize("algorithm", DIGESTS)
def test_a_learner_gives_the_tables_of_the_first_release_bit_for_bit(algorithm):
    digest = hashlib.sha256()
    for world, settings in RUNS.items():
        run = qgame.train(world, 150, agents=40, seed=7, algorithm=algorithm, **settings)
        digest.update(run.q.tobytes() + run.total_return.tobytes())
    assert digest.hexdigest()[:16] == DIGESTS[algorithm]


@pytest.mark.parametrize(
    ("policy", "top", "bottom"),
    [
        ("best", [22.0, 24.4, 22.0, 19.4, 17.5], [14.4, 16.0, 14.4, 13.0, 11.7]),
        ("random", [3.3, 8.8, 4.4, 5.3, 1.5], [-1.9, -1.3, -1.2, -1.4, -2.0]),
    ],
)
def test_jumps(policy, top, bottom):
    assert qgame.solve(study("jumps"), policy=policy).values[[0, -1]].round(1).tolist() == [
        top,
        bottom,
    ]


def test_windy():
    assert qgame.solve(study("windy")).start_value == pytest.approx(-15)
    assert qgame.train(study("windy"), 170, agents=200).steps / 200 == pytest.approx(8200, rel=0.02)


@pytest.mark.parametrize(
    ("name", "slip", "value", "steps"),
    [("vault", 0, 0.077815, 15), ("vault", 0.2, -0.187696, None), ("crossing", 0, 2.334089, 13)],
)
def test_start_values(name, slip, value, steps):
    solution = solve(study(name, slip=slip).world, 0.95)
    assert solution.start_value == pytest.approx(value, abs=5e-7)
    assert steps in (None, optimal_route(solution).steps)


@pytest.mark.parametrize(("epsilon", "known"), [(0, 18), (0.3, 85)])
def test_crossing(epsilon, known):
    run = qgame.train(study("crossing"), 400, agents=3000, epsilon=epsilon)
    assert 100 * run.optimal_share == pytest.approx(known, abs=THREE_POINTS)


def without(pieces, *cells):
    return tuple(cell for cell in pieces if cell not in cells)


SPARKS, PADS, TRAIL = (
    study("sparks").solved.sparks,
    study("calm").solved.calm,
    study("trail").solved.sparks,
)


@pytest.mark.parametrize(
    ("name", "changes", "known", "falls"),
    [
        ("sparks", {"sparks": ()}, 0, 16),
        ("sparks", {"sparks": SPARKS[:3]}, 0, 16),
        ("sparks", {}, 100, 16),
        ("sparks", {"sparks": without(SPARKS, (3, 6), (6, 6))}, 54, 16),
        ("sparks", {"sparks": (), "epsilon": 0.5}, 0, 358),
        ("lantern", {}, 100, None),
        ("lantern", {"lantern": ((120, 2, 6), (240,))}, 0, None),
        ("lantern", {"lantern": ((20, 2, 6), (70, 5, 6), (120,))}, 0, None),
        ("calm", {"epsilon": 0}, 0, 9),
        ("calm", {"epsilon": 0.1}, 7, 9),
        ("calm", {"epsilon": 0.3}, 78, 9),
        ("calm", {}, 100, 9),
        ("calm", {"calm": without(PADS, (1, 3))}, 0, 189),
        ("trail", {}, 100, None),
        ("trail", {"sparks": TRAIL[:4]}, 55, None),
        ("trail", {"sparks": TRAIL[1:]}, 0, None),
        ("trail", {"sparks": tuple((1, column) for column in range(4, 10))}, 3, None),
        ("spare-key", {}, 100, None),
        ("spare-key", {"sparks": ((2, 6), (3, 6), (4, 6))}, 0, None),
    ],
)
def test_placing_studies(name, changes, known, falls):
    level = study(name)
    settings = replace(level.solved, **changes)
    assert percent(level, known, settings) == pytest.approx(known, abs=THREE_POINTS)
    if falls:
        assert attempt(level, settings).falls.mean() == pytest.approx(falls, rel=0.03, abs=0.6)


def test_a_pad_beats_a_spark_and_the_light_and_the_light_is_three_by_three():
    world = World((".....",) * 2 + ("..S..",) + (".....",) * 2, max_steps=4000)
    settings = Settings(
        alpha=0,
        epsilon=0,
        calm=((1, 1), (4, 4)),
        sparks=((4, 3), (4, 4)),
        lantern=((0, 1, 1), (1,)),
    )
    squad = Squad(world, settings, log=4000)
    for lit in ({0, 1, 2, 5, 7, 10, 11, 12}, set()):
        steps = squad.run(squad.episode + 1).latest_steps(4000)
        assert set(steps["state"][steps["explored"]].tolist()) == lit | {23}
        assert not set(steps["state"][~steps["explored"]].tolist()) & (lit | {23})


@pytest.mark.parametrize("algorithm", DIGESTS)
def test_sparks_on_every_cell_are_the_same_as_epsilon_1(algorithm):
    world = study("vault").world
    everywhere = tuple(map(world.place, range(world.size)))
    sparked, wild = (
        Squad(world, Settings(algorithm, decay=1, **how), 3).run(60).q
        for how in ({"epsilon": 0, "sparks": everywhere}, {"epsilon": 1})
    )
    assert np.array_equal(sparked, wild)


def test_a_squad_keeps_its_table_in_a_changed_world_and_adapts():
    squad = Squad(World(("S..G", "....")), Settings(alpha=1, epsilon=0.3, decay=1), 20).run(200)
    before = squad.q.copy()
    squad.move_to(walled := World(("S.TG", "....")))
    assert np.array_equal(squad.q, before)
    assert solve(walled, 0.95).are_optimal(squad.run(900).policies).all()
    assert not squad.fits(World(("S.KG", "....")))
