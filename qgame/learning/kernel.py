"""The one loop: choose, move, learn, keep the books. Every animation, judge and sweep runs it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy import uint64 as u64

from qgame.base.arrays import Records
from qgame.base.jit import compiled, inlined
from qgame.learning import rules
from qgame.learning.bits import LANES, STRIDE, roll
from qgame.learning.choosing import choose, count_move
from qgame.learning.learners import LEARNERS
from qgame.learning.memory import UNDECIDED, Agent, Update
from qgame.learning.rules import q_learning
from qgame.world.tiles import Event

NOTHING, FALL = int(Event.NONE), int(Event.FALL)
ROLLS_TWICE = np.array([learner.rolls_twice for learner in LEARNERS.values()])


def _one_among(names: Sequence[str], first: int = 0) -> Callable[..., Update]:
    """A function that applies the rule of the learner with a given number."""
    rule: Callable[..., Update] = getattr(rules, names[first].replace("-", "_"))
    if first + 1 == len(names):
        return inlined(lambda learner, agent, s, a, r, s2: rule(agent, s, a, r, s2))
    later = _one_among(names, first + 1)

    @inlined
    def apply(learner: int, agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
        if learner == first:
            return rule(agent, s, a, r, s2)
        return later(learner, agent, s, a, r, s2)

    return apply


apply_rule = _one_among(list(LEARNERS))


@inlined
def learn(memory: Any, learner: Any, agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    if memory is None:
        return q_learning(agent, s, a, r, s2)
    return apply_rule(learner, agent, s, a, r, s2)


@inlined
def begin_episode(progress: Any, dice: Any, lane: Any, plan: Records) -> bool:
    """False if the agent has no episode left."""
    playing = progress.episode < u64(len(plan))
    dice.stride[lane] = u64(STRIDE) if playing else u64(0)
    if playing:
        progress.now = plan[progress.episode]
        dice.epsilon[lane] = progress.now.epsilon
    return bool(playing)


@compiled
def advance(
    runs: Records,
    knob_values: Records,
    outcomes: Records,
    plan: Records,
    squad: Records,
    luck: Records,
    tables: Records,
    results: Records,
    budget: int,
    tally: tuple[int, ...],
    memory: Any,
    spots: Records | None,
    exploration: int | None,
    watch: tuple[Records, Records] | None,
) -> None:
    """Step each agent until it has played the episodes of `plan`, or taken `budget` steps.

    `watch` receives each step, and counts the uses of each outcome by agents with lives left.
    Numba compiles a loop for each set of argument types, without the branches that it cannot take.
    So the learner's number comes as the length of `tally`, and no `memory` means Q-learning. One
    watched loop holds every rule, so that a change of learner never stalls a frame.
    """
    run, knobs = runs[0], knob_values[0]
    alpha, gamma, slip, max_steps = knobs.alpha, knobs.gamma, run.slip, run.max_steps
    learner = len(tally) if watch is None else np.int64(run.learner)
    twice = memory is not None and ROLLS_TWICE[learner]
    may_have_chosen = memory is not None or watch is not None

    for group in range(u64(len(luck))):
        dice, first = luck[group], group * u64(LANES)
        lanes, playing = min(u64(LANES), u64(len(squad)) - first), 0
        for lane in range(lanes):
            playing += begin_episode(squad[first + lane], dice, lane, plan)
        for _ in range(budget):
            if not playing:
                break
            roll(dice, lanes, slip, twice)
            for lane in range(lanes):
                if not dice.stride[lane]:
                    continue
                i = first + lane
                progress = squad[i]
                agent = Agent(
                    tables[i], alpha, gamma, knobs, progress, memory, i, dice, lane, spots,
                    exploration, max_steps,
                )  # fmt: skip

                # Choose, unless SARSA or a player already has.
                s = progress.state
                a, explores = choose(exploration, agent, s, dice.whim[lane])
                if may_have_chosen and progress.next_action != UNDECIDED:
                    a, explores = progress.next_action, progress.next_explores
                    progress.next_action = UNDECIDED

                # Move, and learn.
                direction = a + dice.turn[lane] & u64(3)
                move = (progress.now.doors + s) * u64(4) + direction
                outcome = outcomes[move]
                r, s2, event = outcome.reward, u64(outcome.ahead), outcome.event
                count_move(exploration, agent, s, a)
                update = learn(memory, learner, agent, s, a, r, s2)

                # Keep the books.
                steps = progress.steps + u64(1)
                if watch is not None:
                    log, traffic = watch
                    step = log[i, (progress.past_steps + progress.steps) % u64(log.shape[1])]
                    step.state, step.entered, step.to = s, outcome.entered, outcome.to
                    step.action, step.direction, step.explored = a, direction, explores
                    step.event, step.reward, step.coin = event, r, dice.coin[lane]
                    step.updated, step.updated_action = update.state, update.action
                    step.before, step.after = update.before, update.before + update.change
                    step.rewards, step.discount = update.rewards, update.discount
                    step.future = update.future
                    step.ends, step.over = outcome.ends, outcome.ends or steps >= max_steps
                    tables[i, outcome.entered].visits += u64(1)
                    traffic[move] += progress.events[FALL] < run.lives
                progress.state, progress.steps, progress.earned = s2, steps, progress.earned + r
                if event == NOTHING and steps < max_steps:
                    continue
                progress.events[event] += u64(1)
                if outcome.ends or steps >= max_steps:
                    result = results[progress.number, progress.episode]
                    result.earned, result.steps = progress.earned, steps
                    progress.timeouts += u64(not outcome.ends)
                    progress.past_steps += steps
                    progress.episode += u64(1)
                    progress.state, progress.steps, progress.earned = run.start, u64(0), 0.0
                    progress.next_action = UNDECIDED
                    playing -= not begin_episode(progress, dice, lane, plan)
