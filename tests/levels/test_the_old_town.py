"""What The old town tells the player is true."""

from levels.tries import play, solved_until, stops, value_at


def test_the_old_town_s_street_hears_of_the_gem_s_door_only_if_somebody_walks_it():
    tunnel, by_the_gem, last_door, street = (7, 2), (4, 20), (7, 5), (7, 7)
    as_they_open = (*stops(113, tunnel, each=12), *stops(183, by_the_gem, each=15))
    ending = stops(280, last_door, each=45)

    def lit(*moves):
        return play("the-old-town", lantern=moves)

    def heard(**changes):
        return (value_at(solved_until("the-old-town", 280, **changes), street) > 0.9).mean()

    won = play("the-old-town")
    assert won.wins and won.arriving_in(31) > 0.9
    assert heard() > 0.95 and heard(lantern=as_they_open) < 0.05
    assert lit(*as_they_open, *ending).arriving_in(37) > 0.9
    assert lit(*as_they_open, *stops(215, tunnel, each=28), *ending).wins  # Messengers.
    assert lit(*as_they_open[:2], *stops(280, last_door, by_the_gem, each=22)).ending_on("B") > 0.9
