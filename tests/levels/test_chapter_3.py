"""What each level of "Still water" tells the player is true of it."""

from dataclasses import replace

from levels.tries import AGENTS, SEED, down, play

from qgame.learning.squad import Squad
from qgame.storage.catalog import built_in
from qgame.world.flow import flow_of
from qgame.world.tiles import ACTIONS


def test_guard_rails_make_any_epsilon_safe():
    bare = play("guard-rails", calm=())
    assert bare.learned > 0.5 and bare.alive < 0.01
    timid, wild = play("guard-rails", epsilon=0.1), play("guard-rails", epsilon=1.0)
    assert timid.loses and wild.wins
    traps = wild.level.world.letters.count("T")
    assert wild.verdict.falls.max() <= traps


def test_crossroads_pad_shuts_good_and_bad_doors_alike():
    every_crossing = play("crossroads", calm=((4, 3), (4, 7), (4, 11)))
    assert every_crossing.falls < 0.1 and every_crossing.arriving_in(28) > 0.95
    assert play("crossroads", calm=((3, 3), (5, 3), (3, 7), (5, 7))).alive < 0.01
    assert play("crossroads", calm=((3, 3), (5, 3), (4, 7), (3, 11))).wins


def test_the_sluices_need_pads_as_one_way_gates_and_not_at_every_trap():
    near, far = ((1, 3), (1, 4), (1, 5)), ((6, 9), (6, 10))
    guarded = play("the-sluices", calm=near + far)
    assert guarded.loses and guarded.alive == 1
    assert guarded.squad.timeouts.mean() > 0.7 * guarded.level.rules.episodes
    for gates in (((3, 7), (4, 4)), ((4, 7), (5, 4)), ((4, 6), (6, 4))):
        assert play("the-sluices", calm=near + gates).wins
    level, gate = built_in("the-sluices"), (4, 7)
    squad = Squad(level.world, level.solved, AGENTS, SEED, log=1).run(40)
    moves = squad.traffic[0, level.world.cell(gate)]
    assert moves[ACTIONS.index("left")] > 2 * moves[ACTIONS.index("up")]


def test_toll_gate_is_found_only_by_risking_its_trap():
    toll, door = (1, 10), (2, 10)
    pads = (*built_in("toll-gate").solved.calm, toll)
    for epsilon in (0.1, 0.6):
        padded = play("toll-gate", calm=pads, epsilon=epsilon)
        assert padded.alive == 1 and padded.arriving_in(30) > 0.95
    sparked = play("toll-gate", sparks=(toll, door), epsilon=0.0)
    assert sparked.learned > 0.95 and sparked.alive < 0.01
    assert play("toll-gate", sparks=()).learned < 0.8
    assert play("toll-gate", epsilon=0.08).wins and play("toll-gate", epsilon=0.15).wins


def visits_a_trip(name, place, until, **changes):
    """In the 40 episodes before `until`."""
    level = built_in(name)
    squad = Squad(level.world, replace(level.solved, **changes), AGENTS, SEED, log=1)
    squad.run(until - 40).traffic.fill(0)
    flow = flow_of(level.world, squad.run(until).traffic, AGENTS * 40)
    return flow.departures[level.world.cell(place)]


def test_the_millrace_s_worst_traps_are_beside_the_head_of_the_trail():
    on_the_route = ((1, 3), (7, 2), (7, 5))
    careful = play("the-millrace", calm=on_the_route)
    assert careful.learned > 0.95 and careful.loses and play("the-millrace").wins
    for place in ((1, 7), (1, 9)):
        assert visits_a_trip("the-millrace", place, 200, calm=on_the_route) > 2
    assert visits_a_trip("the-millrace", (7, 5), 200, calm=on_the_route) < 1.2


def test_the_boathouse_s_turning_is_found_by_passing_it_often():
    solved, turning = built_in("the-boathouse").solved, (1, 9)
    plain = ((2, 9), *down(6, 3, 6))
    assert play("the-boathouse").wins and play("the-boathouse", sparks=plain).learned < 0.75
    assert visits_a_trip("the-boathouse", turning, 120) > 4
    assert visits_a_trip("the-boathouse", turning, 120, sparks=plain) < 2
    assert play("the-boathouse", sparks=(*plain, turning)).alive < 0.01
    assert play("the-boathouse", calm=(*solved.calm[:2], turning)).learned < 0.01
