"""What The night orchard tells the player is true."""

from levels.tries import play, solved_until, stops


def test_the_night_orchard_throws_robots_down_every_turning_that_starts_in_it():
    def lit(place, start=110, each=60):
        return play("the-night-orchard", lantern=stops(start, place, each=each))

    def in_the_orchard(place):
        squad = solved_until("the-night-orchard", 170, lantern=stops(110, place, each=60))
        return squad.q[:, squad.world.cell((3, 11))].any(axis=1).mean()

    shortcut, beside_it = (7, 12), (7, 13)
    centred = lit(shortcut)  # The orchard's door is dark, but the road in front of it is lit.
    assert centred.learned > 0.9 and centred.alive < 0.05
    assert lit(shortcut, each=10).loses
    assert in_the_orchard(shortcut) > 0.95 and in_the_orchard(beside_it) == 0
    assert lit(beside_it).wins
    assert lit((5, 13)).wins  # The shortcut is dark, but the road in front of it is lit.
    assert lit((8, 12)).learned == 0  # The shortcut is lit, but the road is dark.
    assert lit(beside_it, start=0, each=80).learned == 0  # Still shut.
