"""How an agent learns: the keys of a file's [agent] table, each declared once."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from qgame.base.declaring import check_fields, setting, settings_of
from qgame.base.limits import (
    MAX_SIDE,
    Choice,
    InputError,
    Limit,
    Shaped,
    brief,
    checked,
    items_of,
    place_of,
)
from qgame.base.scales import CountKnob, DecayKnob, Knob, LogKnob
from qgame.learning.learners import (
    EXPLORATIONS,
    LEARNERS,
    LEAST_LIST,
    Exploration,
    Learner,
    readers_of,
)
from qgame.world.world import Place, World

MAX_CHANGES = 10_000
USUAL_PATH = 6000  # Steps, for sizing work.
EPSILON = Limit(0, 1, "exploration ε in the first episode")

Schedule = tuple[tuple[int, float], ...]
# From an episode on, the lantern is at a row and a column. An episode alone puts it out.
Lantern = tuple[tuple[int, ...], ...]


def _rising(episodes: list[int]) -> None:
    for earlier, later in pairwise(episodes):
        if later <= earlier:
            raise InputError(f"episodes must rise, but {later} follows {earlier}")


def _schedule(value: object) -> Schedule:
    entries = items_of(value, "a list of [episode, ε] pairs", MAX_CHANGES)
    pairs = (items_of(entry, "a pair [episode, ε]", 2, 2) for entry in entries)
    schedule = tuple((checked("episode", at), EPSILON.checked("epsilon", e)) for at, e in pairs)
    _rising([episode for episode, _ in schedule])
    return schedule


def _places(value: object) -> tuple[Place, ...]:
    cells = items_of(value, "a list of cells, such as [[1, 3], [1, 7]]", MAX_SIDE**2)
    return tuple(dict.fromkeys(map(place_of, cells)))


def _lantern(value: object) -> Lantern:
    form, moves = "[episode, row, column], or [episode] to put it out", []
    for entry in items_of(value, f"a list of {form}", MAX_CHANGES):
        episode, *place = items_of(entry, form, MAX_CHANGES, 1)
        if len(place) not in (0, 2):
            raise InputError(f"expected {form}, not {brief(entry)}")
        moves.append((checked("episode", episode), *(place_of(place) if place else ())))
    _rising([episode for episode, *_ in moves])
    return tuple(moves)


@dataclass(frozen=True)
class Settings:
    algorithm: str = setting("q-learning", Choice(tuple(LEARNERS), "the learner"))
    alpha: float = setting(
        0.5,
        Limit(0, 1, "learning rate α"),
        LogKnob(
            "Learning rate α", "α", 0.01, 1,
            "How far a step moves a Q-value toward what it just saw.",
        ),
        too_low="each step teaches so little that the episodes run out",
        too_high="one unlucky step can undo what many lucky ones taught",
    )  # fmt: skip
    gamma: float = setting(
        0.95,
        Limit(0, 1, "discount γ"),
        Knob(
            "Discount γ", "γ", 0.5, 1, "What a reward is still worth for each step that it is away."
        ),
        too_low="a prize ten steps off keeps {left:.0f} % of its worth",
        too_high="waiting costs so little that detours look just as good",
    )
    epsilon: float = setting(
        1.0,
        EPSILON,
        Knob(
            "Exploration ε", "ε", 0, 1,
            "The chance of a random move, in place of the best-looking one.",
        ),
    )  # fmt: skip
    decay: float = setting(
        0.997,
        Limit(0, 1, "factor applied to ε after each episode; 1 for none"),
        DecayKnob(
            "ε half-life", "half-life", 0, 1, "The decay: how many episodes it takes ε to halve."
        ),
    )
    epsilon_min: float = setting(
        0.02,
        Limit(0, 1, "where the decay stops"),
        Knob("Lowest ε", "lowest ε", 0, 1, "The decay stops here."),
    )
    initial_q: float = setting(
        0.0,
        Limit(-1e300, 1e300, "every Q-value before learning"),
        Knob(
            "Initial Q", "initial Q", -1, 1,
            "What the agent assumes of a move that it has never tried. High is optimistic.",
        ),
        too_low="untried moves soon look worse than the first prize",
        too_high="every move must disappoint many times to be dropped",
    )  # fmt: skip
    trace_decay: float = setting(
        0.9,
        Limit(0, 1, "λ, for q-lambda"),
        Knob("Trace decay λ", "λ", 0, 1, "How far back along the path each surprise is passed."),
        too_low="news of the goal fades within a few steps of it",
        too_high="moves far back share in what they did not cause",
    )
    planning_steps: int = setting(
        10,
        Limit(0, 1000, "replays after each real step, for Dyna", whole=True),
        CountKnob(
            "Planning steps", "planning", 0, 50, "Remembered moves replayed after each real one.", 0
        ),
        too_low="value spreads too slowly",
        too_high="memories outweigh what really happens",
    )
    schedule: Schedule | None = setting(
        None, Shaped(_schedule, "episode:ε pairs, in place of ε and its decay", "0:1,40:0")
    )
    calm: tuple[Place, ...] = setting(
        (), Shaped(_places, "row:column of each cell where ε is 0", "1:3,1:7"), since_format=2
    )
    sparks: tuple[Place, ...] = setting(
        (), Shaped(_places, "row:column of each cell where ε is 1", "1:6,2:6"), since_format=2
    )
    lantern: Lantern = setting(
        (),
        Shaped(_lantern, "episode:row:column; ε is 1 on the 3 × 3 there", "120:2:6,220:off"),
        since_format=2,
    )
    n_steps: int = setting(
        4,
        Limit(1, LEAST_LIST, "steps that each update waits for, for n-step-sarsa", whole=True),
        CountKnob("Steps n", "n", 1, 32, "How many real rewards each update waits for.", 0),
        since_format=2,
        too_low="news of the goal travels only n steps a trip",
        too_high="each update takes in the luck of many later moves",
    )
    kappa: float = setting(
        0.001,
        Limit(0, 1e6, "κ, the bonus for moves long untried, for dyna-q-plus"),
        LogKnob("Bonus κ", "κ", 1e-5, 0.1, "How fast a move that is left alone grows tempting."),
        since_format=2,
        too_low="old moves are hardly ever checked again",
        too_high="checking old moves crowds out using the best",
    )
    exploration: str = setting(
        "epsilon", Choice(tuple(EXPLORATIONS), "how a move is chosen"), since_format=2
    )
    temperature: float = setting(
        0.1,
        Limit(0, 1e6, "how even the odds are, for softmax; 0 is greedy"),
        LogKnob("Temperature", "temperature", 0.01, 10, "High makes every move about as likely."),
        since_format=2,
    )
    ucb_c: float = setting(
        1.0,
        Limit(0, 1e6, "weight of the bonus for rare moves, for ucb"),
        Knob("Bonus c", "c", 0, 4, "How much a seldom tried move is favoured."),
        since_format=2,
    )

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def learner(self) -> Learner:
        return LEARNERS[self.algorithm]

    @property
    def way(self) -> Exploration:
        return EXPLORATIONS[self.exploration]

    @property
    def is_plain(self) -> bool:
        """Q-learning with ε, whose loop is the quickest to compile."""
        return (self.algorithm, self.exploration) == (Settings.algorithm, Settings.exploration)

    @property
    def memories(self) -> tuple[str, ...]:
        return self.learner.memory + self.way.memory

    def with_value(self, key: str, value: Any) -> "Settings":
        return replace(self, **{key: value})

    def for_own_learner(self) -> "Settings":
        """What is left when the player's class does the rest: the pieces, and γ to judge by."""
        pieces = {piece: getattr(self, piece) for piece in PIECES}
        return Settings(gamma=self.gamma, epsilon=0.0, decay=1.0, **pieces)

    def reads(self, key: str) -> bool:
        """Whether its learner and its way of exploring use this setting."""
        readers = readers_of(key)
        return readers is None or getattr(self, readers[0]) in readers[1]

    @property
    def updates_per_step(self) -> int:
        """Roughly, for sizing work."""
        return 1 + int(self.learner.extra_updates(self, USUAL_PATH) * self.learner.usual_share)

    @property
    def places(self) -> dict[str, list[Place]]:
        """The cells that each kind of piece is put on."""
        lit = [(move[1], move[2]) for move in self.lantern if len(move) > 1]
        return {"sparks": [*self.sparks], "calm": [*self.calm], "lantern": lit}


AGENT_KEYS = tuple(settings_of(Settings))
PIECES = tuple(Settings().places)
FADING_KEYS = ("epsilon", "decay", "epsilon_min")  # A schedule replaces these.
SETTINGS = settings_of(Settings) | settings_of(World)
KNOBS = {key: declared.knob for key, declared in SETTINGS.items() if declared.knob}
