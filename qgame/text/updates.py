"""What is said under a worked update."""

from qgame.learning.settings import Settings
from qgame.learning.squad import Squad
from qgame.learning.views import Step
from qgame.world.tiles import ACTIONS


def afterword(squad: Squad, step: Step, settings: Settings) -> str:
    """Of the latest step of agent 0, which was taken under `settings`."""
    if step.learned and (step.updated, step.updated_action) != (step.state, step.action):
        place = squad.world.place(squad.world.decode(step.updated).cell)
        last = (
            "The rest were updated too. Last: " if step.over else "This updates an earlier move: "
        )
        return f"{last}{ACTIONS[step.updated_action]} from {place}."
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
