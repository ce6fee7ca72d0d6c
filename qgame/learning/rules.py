"""The learning rules, to be read beside Sutton and Barto. Numba inlines them into `kernel`.

Each is told of one step: in state `s` the agent took action `a`, was paid `r`, and came to `s2`.
After an ending, `s2` is a state that is worth 0. Each returns the update that it made.
"""

import math
from typing import Any

from numpy import uint64 as u64

from qgame.base.jit import inlined
from qgame.learning.bits import any_move_or_one_of, below, draw, greatest, greedy_if
from qgame.learning.choosing import choose, expected_q
from qgame.learning.learners import FAINTEST_TRACE, LEAST_LIST
from qgame.learning.memory import UNDECIDED, Agent, Update
from qgame.learning.rows import set_q


@inlined
def toward(
    agent: Agent, s: Any, a: Any, q: Any, rewards: Any, discount: Any, future: Any
) -> Update:
    change = agent.alpha * (rewards + discount * future - q)
    return Update(s, a, q, rewards, discount, future, change)


@inlined
def update(agent: Agent, s: Any, a: Any, rewards: Any, discount: Any, future: Any) -> Update:
    """Q(s,a) ← Q(s,a) + α [rewards + discount × future − Q(s,a)]"""
    made = toward(agent, s, a, agent.table[s].q[a], rewards, discount, future)
    set_q(agent.table[s], a, made.before + made.change)
    return made


@inlined
def q_learning(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 6.5: the future is worth the best move from there."""
    return update(agent, s, a, r, agent.gamma, agent.table[s2].max_q)


@inlined
def sarsa(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 6.4: choose the next move now, and learn from that one."""
    return update(agent, s, a, r, agent.gamma, agent.table[s2].q[choose_next(agent, s2)])


@inlined
def expected_sarsa(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 6.6: learn from the mean of the moves that it might choose next."""
    return update(agent, s, a, r, agent.gamma, expected_q(agent.exploration, agent, s2))


@inlined
def double_q(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 6.7: one table picks the next move, and the other values it. A coin says which."""
    halves = agent.memory.halves[agent.number]
    one = agent.dice.coin[agent.lane]
    other, ahead = u64(1) - one, halves[s2]
    _, best = greatest(ahead[0].q[one], ahead[1].q[one], ahead[2].q[one], ahead[3].q[one])
    future = ahead[any_move_or_one_of(best, greedy_if(True, second_whim(agent)))].q[other]
    both = halves[s, a].q
    made = toward(agent, s, a, both[one], r, agent.gamma, future)
    both[one] += made.change
    set_q(agent.table[s], a, (both[one] + both[other]) / 2)  # It acts on their mean.
    return made


@inlined
def q_lambda(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 12.10, Watkins's: earlier moves share the change, each by its fading trace."""
    table, progress, traces = agent.table, agent.progress, agent.memory.traces[agent.number]
    if progress.steps == 0 or table[s].q[a] < table[s].max_q:
        progress.listed = 0  # A new episode, or a move that is not greedy, cuts the traces.
    made = q_learning(agent, s, a, r, s2)
    fade, kept = agent.gamma * agent.knobs.trace_decay, u64(0)
    for n in range(progress.listed):
        state, action, trace = traces[n].state, u64(traces[n].action), traces[n].trace * fade
        if trace >= FAINTEST_TRACE and (state != s or action != a):
            set_q(table[state], action, table[state].q[action] + made.change * trace)
            traces[kept].state, traces[kept].action, traces[kept].trace = state, action, trace
            kept += u64(1)
    traces[kept].state, traces[kept].action, traces[kept].trace = s, a, 1.0
    progress.listed = kept + u64(1)
    return made


@inlined
def dyna_q(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 8.2: learn, remember what the move did, then learn again from remembered moves."""
    made = q_learning(agent, s, a, r, s2)
    remember(agent, s, a, r, s2)
    for _ in range(agent.knobs.planning_steps):
        state, action, reward, next_state = recall(agent)
        q_learning(agent, state, action, reward, next_state)
    return made


@inlined
def dyna_q_plus(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 8.3: in planning, a move that was last tried τ steps ago pays κ√τ more."""
    made, last_tried = q_learning(agent, s, a, r, s2), agent.memory.last_tried[agent.number]
    now = agent.progress.past_steps + agent.progress.steps + u64(1)
    if not agent.memory.model[agent.number, s, a].known:
        for untried in range(u64(4)):  # It imagines that they stay put, and pay nothing.
            remember(agent, s, untried, 0.0, s)
    remember(agent, s, a, r, s2)
    last_tried[s, a].step = now
    for _ in range(agent.knobs.planning_steps):
        state, action, reward, next_state = recall(agent)
        bonus = agent.knobs.kappa * math.sqrt(now - last_tried[state, action].step)
        q_learning(agent, state, action, reward + bonus, next_state)
    return made


@inlined
def n_step_sarsa(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 7.2: update the move of n steps ago. When the episode is over, update the rest."""
    recent, progress = agent.memory.recent[agent.number], agent.progress
    now, ring = progress.steps + u64(1), u64(LEAST_LIST)
    newest = recent[progress.steps % ring]
    newest.state, newest.action, newest.reward = s, a, r
    progress.listed += u64(1)
    a2, made = choose_next(agent, s2), nothing(s)
    while progress.listed >= (u64(1) if is_last(agent, s2) else agent.knobs.n_steps):
        rewards, discount, first = 0.0, 1.0, now - progress.listed
        for step in range(first, now):
            rewards, discount = (
                rewards + discount * recent[step % ring].reward,
                discount * agent.gamma,
            )
        state, action = u64(recent[first % ring].state), u64(recent[first % ring].action)
        made = update(agent, state, action, rewards, discount, agent.table[s2].q[a2])
        progress.listed -= u64(1)
    return made


@inlined
def monte_carlo(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> Update:
    """Section 5.4: when the episode is over, learn from the return after each move's first use."""
    firsts, met = agent.memory.first_visits[agent.number], agent.memory.met[agent.number]
    progress, made = agent.progress, nothing(s)
    if not met[s, a].already:
        new, met[s, a].already = firsts[progress.listed], True
        new.state, new.action, new.rewards, new.discount = s, a, 0.0, 1.0
        progress.listed += u64(1)
    latest = firsts[progress.listed - u64(1)]
    latest.rewards += latest.discount * r
    latest.discount *= agent.gamma
    g = 0.0
    while progress.listed and is_last(agent, s2):
        progress.listed -= u64(1)
        visit = firsts[progress.listed]
        g, met[visit.state, visit.action].already = visit.rewards + visit.discount * g, False
        made = update(agent, u64(visit.state), u64(visit.action), g, 0.0, 0.0)
    return made


@inlined
def remember(agent: Agent, s: Any, a: Any, r: Any, s2: Any) -> None:
    outcome, progress = agent.memory.model[agent.number, s, a], agent.progress
    if not outcome.known:
        move = agent.memory.tried[agent.number, progress.listed]
        move.state, move.action = s, a
        progress.listed += u64(1)
    outcome.reward, outcome.next_state, outcome.known = r, s2, True


@inlined
def recall(agent: Agent) -> tuple[Any, Any, Any, Any]:
    """A remembered step, each as likely as the others."""
    pick = below(agent.progress.listed, draw(agent.dice, agent.lane))
    move = agent.memory.tried[agent.number, pick]
    outcome = agent.memory.model[agent.number, move.state, move.action]
    return u64(move.state), u64(move.action), outcome.reward, u64(outcome.next_state)


@inlined
def choose_next(agent: Agent, s2: Any) -> Any:
    """Choose now the move that the agent will make from `s2`."""
    a2, explores = choose(agent.exploration, agent, s2, second_whim(agent))
    agent.progress.next_action, agent.progress.next_explores = a2, explores
    return a2


@inlined
def is_last(agent: Agent, s2: Any) -> Any:
    """Whether this step ends the episode, or uses up its time."""
    return s2 == u64(len(agent.table) - 1) or agent.progress.steps + u64(1) >= agent.max_steps


@inlined
def nothing(s: Any) -> Update:
    return Update(s, u64(UNDECIDED), 0.0, 0.0, 0.0, 0.0, 0.0)


@inlined
def second_whim(agent: Agent) -> Any:
    """More luck, for a learner whose record says `rolls_twice`."""
    return agent.dice.second_whim[agent.lane]
