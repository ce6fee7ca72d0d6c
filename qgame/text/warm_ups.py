"""What the two warm-ups say."""

from qgame.levels.warm_ups import FogWalk, NextLight
from qgame.text.basics import counted
from qgame.world.tiles import Event


def fog_words(walk: FogWalk) -> str:
    last = walk.last
    if walk.done:
        return (
            f"Found, in {counted(walk.squad.episode, 'episode')} and "
            f"{counted(walk.squad.steps, 'step')}. "
            "That is all that an agent ever gets: where it is, and a reward. With no map, "
            "the squad has to wander to find the gem."
        )
    if last is None:
        return (
            "An agent has no map. Walk with the arrow keys, or click beside the robot. Each "
            "step brings a reward, and most are a small cost. Somewhere out there is a gem."
        )
    if last.fell:
        return "A fall: a bad reward, and back to the start. You know one more thing now."
    if last.event == Event.BAIT:
        return (
            "A sweet: a small reward, and the episode is over. Take it again and again, or "
            "look for better?"
        )
    return "Keep walking. The gem is out there, and only trying will tell you where."


def light_words(game: NextLight, walking: bool) -> str:
    if game.understood or game.all_lit:
        return (
            "Value spreads back from the gem, one cell a trip. The number is the reward "
            "that the robot "
            "now expects from there. One lucky find teaches an agent very little: it has "
            "to come back."
        )
    if walking:
        return "Watch: after each step, the robot updates only the cell that it has just left."
    if not game.guesses:
        return (
            "This robot will walk the outlined route to the gem. A cell lights up when it "
            "learns that the cell leads to a reward. Click the cell that you think will "
            "light first."
        )
    if game.guesses[-1]:
        return "Right. It walks the same route again. Which cell lights next?"
    return (
        "Not that one. A cell lights when a step from it lands on the gem, or on a cell "
        "that is lit already. Which is next?"
    )
