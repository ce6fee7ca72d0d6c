"""Step as a question to a class: the next update's numbers first, and its answer when asked."""

from copy import deepcopy

from qgame.learning.squad import Squad
from qgame.learning.views import Step


class Quiz:
    """A copy of the agent takes the step, so nothing on the screen can give the answer away."""

    def __init__(self) -> None:
        self.on = False
        self._asked: tuple[object, Step] | None = None

    def ask(self, squad: Squad) -> Step | None:
        """The question for a press of Step. None if the step should now be taken."""
        if not self.on or self.question(squad):
            return None
        shared = {id(part): part for part in (squad.world, squad.settings)}
        twin = deepcopy(squad, {**shared, id(squad.listener): None})
        twin.advance(steps=1)
        self._asked = (_moment(squad), twin.latest_step())
        return self.question(squad)

    def question(self, squad: Squad) -> Step | None:
        """It lapses when the agent moves, or anything changes that its answer depends on."""
        if self.on and self._asked and self._asked[0] == _moment(squad) and self._asked[1].learned:
            return self._asked[1]
        return None


def _moment(squad: Squad) -> object:
    return squad, squad.steps, squad.settings, squad.world
