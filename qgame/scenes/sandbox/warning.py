"""What is wrong with the sandbox's run, if anything."""

from qgame.scenes.sandbox.session import Session
from qgame.scenes.sandbox.truth import Truth
from qgame.scenes.shared.own_learner import fault_words
from qgame.world.tiles import Event, Kind

FRUITLESS_EPISODES = 30
STALLED_SECONDS = 2


def warning_of(session: Session, truth: Truth, learning: bool) -> str | None:
    """A goal that was never reached is news only on the `learning` tab."""
    squad, facts = session.squad, truth.facts
    if squad.fault:
        return fault_words(squad.fault)
    if session.learner and session.seconds_stalled >= STALLED_SECONDS:
        return f"{session.learner.name} has not answered for {session.seconds_stalled:.0f} s."
    if facts and facts.obstacle:
        return facts.obstacle
    fruitless = squad.episode >= FRUITLESS_EPISODES and not squad.count(Event.GOAL)[0]
    if learning and fruitless and session.world.has(Kind.GOAL):
        return "The goal was never reached, so no value can spread from it."
    return None
