"""What Plan says of each method, and of how far it has come."""

from typing import NamedTuple

from qgame.solving.planning import LONGEST_EVALUATION, Method, Planner
from qgame.text.basics import counted


class MethodWords(NamedTuple):
    label: str
    about: str
    formulas: tuple[str, ...]
    remark: str


_EVALUATE = "V(s) ← Σ π(a|s) Σ p [r + γ V(s′)]"
METHODS = {
    Method.VALUE_ITERATION: MethodWords(
        "Value iteration",
        "A planner is given the map: it knows where each move leads and what it pays. It never "
        "walks. Each sweep updates every state at once, from those that it leads to.",
        ("V(s) ← max over a of Σ p [r + γ V(s′)]",),
        "Q-learning heads for the same values with no map, from one sampled move at a time.",
    ),
    Method.EVALUATION: MethodWords(
        "Evaluation",
        "Policy evaluation finds what a fixed policy π is worth. This one moves at random, so each "
        "sweep gives a state the mean of its four moves, and not the best.",
        (_EVALUATE,),
        "The arrows are not π. They are the moves that look best by its values, faint where "
        "several tie.",
    ),
    Method.POLICY_ITERATION: MethodWords(
        "Policy iteration",
        "Evaluate a policy π, make it greedy in its own values, and repeat until it stops "
        "changing. It starts by moving at random.",
        (_EVALUATE, "π(s) ← argmax over a of Σ p [r + γ V(s′)]"),
        "The arrows are π, faint where it shares among ties. It improves when its values settle, "
        f"or after {LONGEST_EVALUATION} sweeps.",
    ),
}


def ending_words(planner: Planner) -> str:
    sweeps = counted(len(planner.changes), "sweep")
    if planner.method != Method.POLICY_ITERATION:
        return f"Settled after {sweeps}: no value moves by a millionth."
    improvements = counted(len(planner.improved_at), "improvement")
    return f"Settled after {sweeps} and {improvements}: no move beats the policy's own."


def improvement_words(planner: Planner) -> str:
    states = counted(planner.switched, "state")
    return f"Improvement {len(planner.improved_at)} changed the policy in {states}."
