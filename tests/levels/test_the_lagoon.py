"""What The lagoon tells the player is true."""

from dataclasses import replace

from levels.tries import SEED, along, down

from qgame.learning.squad import Squad
from qgame.levels.judge import judge
from qgame.storage.catalog import built_in
from qgame.world.flow import flow_of


def lagoon(**changes):
    """The verdict on 100 robots, and a cell's visits a trip in the last 40 episodes."""
    level = built_in("the-lagoon")
    squad = Squad(level.world, replace(level.solved, **changes), 100, SEED, log=1)
    squad.run(level.rules.episodes - 40).traffic.fill(0)
    flow = flow_of(level.world, squad.run(level.rules.episodes).traffic, 100 * 40)
    return judge(level, squad), lambda place: flow.departures[level.world.cell(place)]


def test_the_lagoon_is_learned_by_a_few_trips_while_most_take_the_shore():
    shore, far_door, gate, others = (0, 4), (4, 17), (3, 4), ((4, 1), (7, 6), (9, 2))
    solved, visits = lagoon()
    assert solved.stars == 3 and visits(shore) > 0.7 and visits(far_door) < 0.3
    for pads in ((*others, (4, 9)), ((4, 1), *along(4, 9, 11))):
        guarded, visits = lagoon(calm=pads)
        assert guarded.optimal.mean() > 0.95 and guarded.stars == 0
        assert visits(gate) > 2 and visits(shore) < 0.15  # Thrown there, they turn back.
    unthrown, visits = lagoon(sparks=down(7, 7, 10))
    assert unthrown.stars == 0 and visits(shore) < 0.15


def test_the_lagoon_s_lower_pad_keeps_its_old_road_busy_too():
    old_road = (11, 4)
    assert lagoon()[1](old_road) > 0.7
    assert lagoon(calm=((4, 1), (3, 4), (9, 2)))[1](old_road) < 0.15
