"""What each level of "First light" tells the player is true of it."""

from levels.tries import play

from qgame.storage.catalog import built_in
from qgame.world.tiles import Event


def touched_the_gem(attempt):
    return attempt.squad.count(Event.GOAL) > 0


def test_first_steps_even_those_that_touch_the_gem_drop_it_without_random_moves():
    greedy = play("first-steps", epsilon=0.0)
    touched = touched_the_gem(greedy)
    assert greedy.ending_on("B") > 0.95
    assert touched.sum() > 20 and greedy.verdict.optimal[touched].mean() < 0.25
    assert play("first-steps", epsilon=0.5).wins
    wild = play("first-steps", epsilon=0.95)
    assert wild.learned > 0.95 and wild.alive < 0.1


def test_the_long_walk_pays_for_epsilon_at_every_trap():
    assert built_in("the-long-walk").world.letters.count("T") == 4
    assert play("the-long-walk", epsilon=0.0).ending_on("B") > 0.6
    assert play("the-long-walk", epsilon=0.1).wins and play("the-long-walk").wins
    middling = play("the-long-walk", epsilon=0.5)
    assert middling.learned > 0.95 and middling.alive < 0.01


def test_first_spark_needs_one_by_each_sweet_and_they_cost_no_falls():
    unaided, solved = play("first-spark", sparks=()), play("first-spark")
    assert solved.wins and solved.falls < unaided.falls + 0.1
    assert all(play("first-spark", sparks=(), epsilon=e).loses for e in (0.02, 0.1, 0.3, 0.6))
    one = play("first-spark", sparks=((1, 13),))
    assert one.loses and one.arriving_in(19) + one.ending_on("B") == 1
    assert play("first-spark", sparks=((1, 3), (1, 13), (1, 14))).alive < 0.01


def test_word_of_mouth_needs_a_trail_that_starts_on_the_route():
    way = ((3, 3), (2, 3), (1, 3), (1, 4), (1, 5), (2, 5), (3, 5), (3, 6), (3, 7))
    assert play("word-of-mouth", sparks=()).ending_on("B") > 0.95
    assert play("word-of-mouth", sparks=way[:6]).wins
    assert play("word-of-mouth", sparks=way[1:7]).ending_on("B") > 0.95
    assert play("word-of-mouth", sparks=way[-6:]).ending_on("B") > 0.95
    short = play("word-of-mouth", sparks=way[:3])
    touched = touched_the_gem(short)
    assert touched.sum() > 50 and short.verdict.optimal[touched].mean() < 0.75


def test_daybreak_needs_epsilon_at_the_gate_and_sparks_beyond():
    trail = built_in("daybreak").solved.sparks
    assert play("daybreak").wins
    assert play("daybreak", epsilon=0.0).ending_on("B") > 0.95
    assert play("daybreak", sparks=()).learned < 0.1
    assert play("daybreak", epsilon=0.0, sparks=((7, 11), *trail)).alive < 0.01
    bold = play("daybreak", epsilon=0.3)
    assert bold.learned > 0.95 and bold.alive < 0.01
