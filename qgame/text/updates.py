"""What is said around a worked update."""

from qgame.learning.exploration import lantern_at, shines_on
from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.learning.views import Step
from qgame.world.tiles import ACTIONS
from qgame.world.world import World


def choice_formula(squad: Squad, step: Step, settings: Settings, ahead: bool = False) -> str:
    """How the move of agent 0's latest step was chosen, or of the one just `ahead`."""
    place = squad.world.place(squad.world.decode(step.state).cell)
    episode = squad.episode - (step.over and not ahead)
    lamp = lantern_at(settings.lantern, episode)
    if place in settings.calm:
        return "On a calm pad, a = argmax Q(s,·)"
    if place in settings.sparks:
        return "On a spark, a = any move"
    if lamp and shines_on(lamp, place, squad.lantern_reach):
        return "In the lantern's light, a = any move"
    return settings.way.formula


def question_words(world: World, step: Step) -> str:
    return f"Q of {_updated(world, step)}? Step again for the answer."


def _updated(world: World, step: Step) -> str:
    return f"{ACTIONS[step.updated_action]} from {world.place(world.decode(step.updated).cell)}"


def afterword(squad: Squad, step: Step, settings: Settings) -> str:
    """Of the latest step of agent 0, which was taken under `settings`."""
    if step.learned and (step.updated, step.updated_action) != (step.state, step.action):
        last = (
            "The rest were updated too. Last: " if step.over else "This updates an earlier move: "
        )
        return f"{last}{_updated(squad.world, step)}."
    if step.over and not settings.learner.memory:
        if step.ends:
            return "The episode ended, so nothing more is to come."
        return "Time ran out. The next state still counts."
    return settings.learner.afterword.format(
        settings=settings,
        next_move=ACTIONS[squad.standing().next_action or 0],
        coin="AB"[step.coin],
        earlier=len(squad.traces()) - 1,
    )
