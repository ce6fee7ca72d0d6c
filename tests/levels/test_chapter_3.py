"""What each level of "Still water" tells the player is true of it."""

from dataclasses import replace

from levels.tries import AGENTS, SEED, down, play

from qgame.learning.squad import Squad
from qgame.storage.catalog import built_in
from qgame.world.flow import flow_of
from qgame.world.tiles import ACTIONS


def test_the_jetty_needs_its_pads_on_the_cells_that_every_trip_crosses():
    assert play("the-jetty", epsilon=0.3).wins and play("the-jetty", epsilon=0.4).wins
    timid, wild = play("the-jetty", epsilon=0.1), play("the-jetty", epsilon=0.6)
    assert timid.learned < 0.65 and timid.alive > 0.95
    assert wild.learned > 0.95 and wild.loses
    for seldom_crossed in ((1, 7), (6, 12)):
        astray = play("the-jetty", calm=((3, 2), (3, 4), seldom_crossed))
        assert astray.learned > 0.95 and astray.loses
    everywhere = (*built_in("the-jetty").solved.calm, (1, 7), (6, 12))
    guarded = play("the-jetty", calm=everywhere, epsilon=0.6)
    assert guarded.verdict.falls.max() <= guarded.level.world.letters.count("T")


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


def test_the_weir_s_worse_doors_take_the_squad_away_from_the_best():
    by_the_traps = play("the-weir", calm=((1, 3), (1, 16), (3, 11), (4, 12)))
    assert by_the_traps.alive > 0.95 and by_the_traps.arriving_in(21) > 0.6
    assert play("the-weir", calm=((1, 3), (1, 6), (1, 16), (3, 11))).arriving_in(21) > 0.4
    turning, pads = (1, 11), built_in("the-weir").solved.calm
    assert play("the-weir", calm=(*pads, turning)).learned < 0.01
    assert play("the-weir", sparks=(turning,)).alive < 0.01


def test_the_weir_s_fading_makes_early_risks_dear_and_late_ones_cheap():
    def halving_in(episodes):
        return play("the-weir", decay=0.5 ** (1 / episodes))

    assert halving_in(90).wins and halving_in(150).wins
    assert halving_in(40).arriving_in(45) > 0.5 and halving_in(400).alive < 0.2
    late_guarded = play("the-weir", calm=((1, 3), (1, 6), (1, 8), (3, 11)))
    assert not late_guarded.wins and late_guarded.falls > halving_in(110).falls + 10


def visits_a_trip(name, place, until, **changes):
    """In the 40 episodes before `until`."""
    level = built_in(name)
    squad = Squad(level.world, replace(level.solved, **changes), AGENTS, SEED, log=1)
    squad.run(until - 40).traffic.fill(0)
    flow = flow_of(level.world, squad.run(until).traffic, AGENTS * 40)
    return flow.departures[level.world.cell(place)]


def test_the_millrace_s_worst_traps_are_beside_the_head_of_the_trail():
    on_the_route, nook = ((2, 2), (2, 5), (8, 3)), (1, 6)
    careful = play("the-millrace", calm=on_the_route)
    assert careful.learned > 0.95 and careful.loses and play("the-millrace").wins
    assert play("the-millrace", calm=(nook, (2, 5), (8, 3))).wins
    for place in (nook, (2, 5), (2, 7)):
        assert visits_a_trip("the-millrace", place, 280, calm=on_the_route) > 2
    assert visits_a_trip("the-millrace", (8, 3), 280, calm=on_the_route) < 1.2
    assert visits_a_trip("the-millrace", nook, 280, sparks=()) < 0.1


def test_the_boathouse_s_turning_is_found_by_passing_it_often():
    solved, turning = built_in("the-boathouse").solved, (1, 9)
    plain = ((2, 9), *down(6, 3, 6))
    assert play("the-boathouse").wins and play("the-boathouse", sparks=plain).learned < 0.75
    assert visits_a_trip("the-boathouse", turning, 120) > 4
    assert visits_a_trip("the-boathouse", turning, 120, sparks=plain) < 2
    assert play("the-boathouse", sparks=(*plain, turning)).alive < 0.01
    assert play("the-boathouse", calm=(*solved.calm[:2], turning)).learned < 0.01
