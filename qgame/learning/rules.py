"""The learning rules, to be read beside Sutton and Barto. Numba inlines them into `kernel`.

Each is told of one step: in state `s` the agent took action `a`, was paid `r`, and came to `s2`.
After an ending, `s2` is a state that is worth 0. Each returns what `update` worked out.
"""

from typing import Any

from numpy import uint64 as u64

from qgame.base.jit import inlined
from qgame.learning.bits import any_move_or_one_of, below, draw, greatest, greedy_if, set_q
from qgame.learning.choosing import epsilon_at, epsilon_greedy
from qgame.learning.learners import FAINTEST_TRACE
from qgame.learning.memory import Agent

Update = tuple[Any, Any, Any]  # The old estimate, what the future was worth, and the change.


@inlined
def change_of(agent: Agent, q: Any, r: Any, future: Any) -> Any:
    return agent.alpha * (r + agent.gamma * future - q)


@inlined
def update(agent: Agent, s: Any, a: Any, r: Any, future: Any) -> Update:
    """Q(s,a) ← Q(s,a) + α [r + γ future − Q(s,a)]"""
    q = agent.table[s].q[a]
    change = change_of(agent, q, r, future)
    set_q(agent.table[s], a, q + change)
    return q, future, change


@inlined
def q_learning(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 6.5: the future is worth the best move from there."""
    return update(agent, s, a, r, agent.table[s2].max_q)


@inlined
def sarsa(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 6.4: choose the next move now, and learn from that one."""
    a2, explores = epsilon_greedy(agent, s2, second_whim(agent))
    agent.progress.next_action, agent.progress.next_explores = a2, explores
    return update(agent, s, a, r, agent.table[s2].q[a2])


@inlined
def expected_sarsa(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 6.6: learn from the mean of the moves that it might choose next."""
    epsilon = epsilon_at(agent, s2)
    q, best = agent.table[s2].q, agent.table[s2].max_q
    mean = (q[0] + q[1] + q[2] + q[3]) / 4
    return update(agent, s, a, r, best + epsilon * (mean - best))


@inlined
def double_q(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 6.7: one table picks the next move, and the other values it. A coin says which."""
    halves = agent.memory.halves[agent.number]
    one = agent.dice.coin[agent.lane]
    other, ahead = u64(1) - one, halves[s2]
    _, best = greatest(ahead[0].q[one], ahead[1].q[one], ahead[2].q[one], ahead[3].q[one])
    future = ahead[any_move_or_one_of(best, greedy_if(True, second_whim(agent)))].q[other]
    both = halves[s, a].q
    q = both[one]
    change = change_of(agent, q, r, future)
    both[one] = q + change
    set_q(agent.table[s], a, (q + change + both[other]) / 2)  # It acts on their mean.
    return q, future, change


@inlined
def q_lambda(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 12.10, Watkins's: earlier moves share the change, each by its fading trace."""
    table, progress, traces = agent.table, agent.progress, agent.memory.traces[agent.number]
    if progress.steps == 0 or table[s].q[a] < table[s].max_q:
        progress.listed = 0  # A new episode, or a move that is not greedy, cuts the traces.
    q, future, change = q_learning(agent, s, a, r, s2)
    fade, kept = agent.gamma * agent.knobs.trace_decay, u64(0)
    for n in range(progress.listed):
        state, action, trace = traces[n].state, u64(traces[n].action), traces[n].trace * fade
        if trace >= FAINTEST_TRACE and (state != s or action != a):
            set_q(table[state], action, table[state].q[action] + change * trace)
            traces[kept].state, traces[kept].action, traces[kept].trace = state, action, trace
            kept += u64(1)
    traces[kept].state, traces[kept].action, traces[kept].trace = s, a, 1.0
    progress.listed = kept + u64(1)
    return q, future, change


@inlined
def dyna_q(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 8.2: learn, remember what the move did, then learn again from remembered moves."""
    model, tried = agent.memory.model[agent.number], agent.memory.tried[agent.number]
    learned, progress = q_learning(agent, s, a, r, s2), agent.progress
    if not model[s, a].known:
        tried[progress.listed].state, tried[progress.listed].action = s, a
        progress.listed += u64(1)
    model[s, a].reward, model[s, a].next_state, model[s, a].known = r, s2, True
    for _ in range(agent.knobs.planning_steps):
        move = tried[below(progress.listed, draw(agent.dice, agent.lane))]
        state, action = u64(move.state), u64(move.action)
        outcome = model[state, action]
        q_learning(agent, state, action, outcome.reward, u64(outcome.next_state))
    return learned


@inlined
def second_whim(agent: Agent) -> Any:
    """More luck, for a learner whose record says `rolls_twice`."""
    return agent.dice.second_whim[agent.lane]
