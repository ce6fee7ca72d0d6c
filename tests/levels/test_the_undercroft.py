"""What The undercroft tells the player is true."""

from dataclasses import replace

from levels.tries import down, play, pointing, solved_until, stops

from levels import tries
from qgame.learning.squad import Squad


def test_the_undercroft_s_old_road_empties_only_with_the_sparks_at_the_foot_of_the_stair():
    top, by_the_traps = down(6, 1, 3), (7, 9)

    def strays(**changes):
        """Visits a trip to the old road by the traps, once the stair is learned."""
        level = won.level
        squad = Squad(level.world, replace(level.solved, **changes), 200, tries.SEED, log=1)
        cell = level.world.cell(by_the_traps)
        before = squad.run(295).visits[:, cell].sum()
        return (squad.run(300).visits[:, cell].sum() - before) / (5 * squad.size)

    won = play("the-undercroft")
    assert won.wins and won.arriving_in(50) > 0.9
    assert strays(lantern=((205, 5, 5), (265, 2, 5), (290,))) < 0.05
    stair = ((205, 5, 5), (290,))
    assert strays(sparks=top, lantern=stair) > 0.6
    later = stops(300, (8, 9), (8, 16), each=40)
    lit = play("the-undercroft", sparks=top, lantern=(*stair, *later))
    assert lit.alive < 0.05 and pointing(lit.squad, (1, 6), "down") > 0.9


def test_the_undercroft_s_stair_is_learned_from_below_before_its_top_door_is_lit():
    squad = solved_until("the-undercroft", 265)
    assert pointing(squad, (4, 6), "down") > 0.9 and pointing(squad, (1, 6), "right") > 0.9
    assert pointing(squad.run(285), (1, 6), "down") > 0.9
