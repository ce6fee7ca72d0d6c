"""The learning rules, written once. `advance` serves the animation, the judge and every sweep.

Indices are unsigned because Numba tests each signed index for wrap-around.
"""

from typing import Any

import numpy as np
from numpy import uint64 as u64

from qgame.base.jit import compiled, inlined
from qgame.learning.settings import FAINTEST_TRACE
from qgame.world.moves import Records
from qgame.world.world import Kind

# In the order of settings.ALGORITHMS.
Q_LEARNING, SARSA, EXPECTED_SARSA, DOUBLE_Q, Q_LAMBDA, DYNA_Q = range(6)
UNDECIDED = 4
LANES = 32  # Agents that take turns, so that the processor overlaps their steps.
ANY_ACTION = 0b1111 << 4
STRIDE = 0x9E3779B97F4A7C15  # Of a random stream.
CERTAIN = 1 << 20  # Probabilities are counted in 20 bits.
FLOOR = int(Kind.FLOOR)


def _record(**fields: Any) -> np.dtype[Any]:
    return np.dtype(list(fields.items()), align=True)


RULES = _record(
    alpha="f8", gamma="f8", trace_decay="f8", planning_steps="u8", slip="u8", max_steps="u8",
    start="u8",
)  # fmt: skip
# What is fixed for an episode: its ε, out of CERTAIN, and the first row of the move table for the
# doors as they then stand.
EPISODE = _record(explore="u4", doors="u4")
# `episode` indexes the plan. `entered` counts cliffs and endings by Kind. `listed` is the length
# of the agent's list of traces or of remembered moves.
AGENT = _record(
    cell="u8", episode="u8", doors="u8", steps="u8", earned="f8", past_steps="u8",
    next_action="u8", next_explores="?", listed="u8", entered=("u8", 5), timeouts="u8",
)  # fmt: skip
# The random streams of LANES agents, side by side. A finished agent's has a stride of 0.
DICE = _record(
    **dict.fromkeys(
        ("stream", "stride", "explore", "whim", "turn", "next_whim", "coin"), ("u8", LANES)
    )
)
# `value` is max Q, and `best` has a bit for each action that attains it. Where no agent can
# stand all stay 0, so no value flows out of a finished episode. `visits` is kept only with a log.
CELL = _record(q=("f8", 4), value="f8", best="u8", visits="u8", padding="u8")
RESULT = _record(earned="f8", steps="u8")
HALVES = _record(q=("f8", (2, 4)))
PAIR = _record(cell="u4", action="u4", trace="f8")
MEMORY = _record(reward="f8", to="u4", seen="?")
# `before` and `after` are of the estimate that changed: for Double Q, the table `half`.
STEP = _record(
    cell="u2", entered="u2", to="u2", action="u1", direction="u1", kind="u1", half="u1",
    explored="?", over="?", reward="f8", future="f8", before="f8", after="f8",
)  # fmt: skip

# PICK[16 * mask + n] for n below 12 is uniform over the mask's actions: 1, 2, 3 and 4 divide 12.
_TIED = [[action for action in range(4) if mask >> action & 1] or [0] for mask in range(16)]
PICK = np.array([tied[n % len(tied)] for tied in _TIED for n in range(16)], np.uint8)
# UNSWAP[action, mask] moves bit n of the mask to bit action ^ n.
UNSWAP = np.array(
    [[sum((mask >> n & 1) << (a ^ n) for n in range(4)) for mask in range(16)] for a in range(4)],
    np.uint8,
)


@inlined
def draw(dice: Any, lane: Any) -> Any:
    """64 random bits (SplitMix64): 20 for exploring, 20 for slipping, 24 for picking."""
    bits = dice.stream[lane] = dice.stream[lane] + dice.stride[lane]
    bits = (bits ^ bits >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> u64(27)) * u64(0x94D049BB133111EB)
    return bits ^ bits >> u64(31)


@inlined
def below(count: Any, bits: Any) -> Any:
    return (bits >> u64(40)) * u64(count) >> u64(24)


@inlined
def whim(explore: Any, bits: Any) -> Any:
    """The luck of one ε-greedy choice: a tie-breaker, plus ANY_ACTION if it is to explore."""
    # The top bits are set when the subtraction wraps. A branch here would be mispredicted.
    return (bits & u64(CERTAIN - 1)) - explore >> u64(56) & u64(ANY_ACTION) | below(12, bits)


@inlined
def roll(dice: Any, lanes: Any, slip: Any, twice: bool) -> None:
    """The next step's luck for a group of agents. These loops compile to vector instructions."""
    for lane in range(lanes):
        bits = draw(dice, lane)
        slips = (bits >> u64(20) & u64(CERTAIN - 1)) - slip >> u64(62)
        dice.whim[lane] = whim(dice.explore[lane], bits)
        dice.turn[lane] = slips & (bits >> u64(20) | u64(1))  # None, or a quarter either way.
    for lane in range(lanes if twice else u64(0)):
        bits = draw(dice, lane)
        dice.next_whim[lane], dice.coin[lane] = whim(dice.explore[lane], bits), bits & u64(1)


@inlined
def choose(best: Any, luck: Any) -> Any:
    return u64(PICK[best << u64(4) | luck])


@inlined
def greatest(a: Any, b: Any, c: Any, d: Any) -> tuple[Any, Any]:
    """The largest of four values, and a mask of those that equal it."""
    top = max(a, max(b, max(c, d)))
    return top, u64((a >= top) + 2 * (b >= top) + 4 * (c >= top) + 8 * (d >= top))


@inlined
def store(cell: Any, action: Any, q: Any) -> None:
    """Set one Q-value. Only the other three are read, so that no read waits for the write."""
    row = cell.q
    top, tied = greatest(q, row[action ^ u64(1)], row[action ^ u64(2)], row[action ^ u64(3)])
    row[action], cell.value, cell.best = q, top, UNSWAP[action, tied]


@inlined
def read_plan(agent: Any, dice: Any, lane: Any, plan: Records) -> bool:
    """Set an agent up for its episode. False if it has none left."""
    playing = agent.episode < u64(len(plan))
    dice.stride[lane] = u64(STRIDE) if playing else u64(0)
    if playing:
        dice.explore[lane], agent.doors = plan[agent.episode].explore, plan[agent.episode].doors
    return bool(playing)


@inlined
def follow_traces(
    agent: Any, table: Records, traces: Records, action: Any, change: Any, fade: Any
) -> None:
    """Q(λ): pass this step's change back to the earlier pairs, each by its trace."""
    kept = u64(0)
    for n in range(agent.listed):
        cell, earlier, trace = traces[n].cell, traces[n].action, traces[n].trace * fade
        if trace >= FAINTEST_TRACE and (cell != agent.cell or earlier != action):
            store(table[cell], u64(earlier), table[cell].q[earlier] + change * trace)
            traces[kept].cell, traces[kept].action, traces[kept].trace = cell, earlier, trace
            kept += u64(1)
    traces[kept].cell, traces[kept].action, traces[kept].trace = agent.cell, action, 1.0
    agent.listed = kept + u64(1)


@inlined
def remember(agent: Any, seen: Records, model: Records, action: Any, move: Any) -> None:
    """Dyna-Q: note what this move did."""
    memory = model[agent.cell, action]
    if not memory.seen:
        seen[agent.listed].cell, seen[agent.listed].action = agent.cell, action
        agent.listed += u64(1)
    memory.reward, memory.to, memory.seen = move.reward, move.to, True


@inlined
def replay(table: Records, model: Records, pair: Any, alpha: Any, gamma: Any) -> None:
    """Dyna-Q: learn again from a remembered move."""
    memory, q = model[pair.cell, pair.action], table[pair.cell].q[pair.action]
    target = memory.reward + gamma * table[memory.to].value
    store(table[pair.cell], u64(pair.action), q + alpha * (target - q))


@compiled
def advance(
    settings: Records,
    moves: Records,
    plan: Records,
    agents: Records,
    luck: Records,
    tables: Records,
    results: Records,
    budget: int,
    algorithm: int | None,
    halves: Records | None,
    lists: tuple[Records, Records] | None,
    log: Records | None,
) -> None:
    """Step each agent until it has played the episodes of `plan`, or taken `budget` steps.

    `halves` is Double Q's memory, `lists` that of Q(λ) and Dyna-Q, and `log` receives each step.
    Numba compiles away the branches of each argument that is None. With no `algorithm` either,
    what is left is plain Q-learning.
    """
    rules = settings[0]
    alpha, gamma, slip, max_steps = rules.alpha, rules.gamma, rules.slip, rules.max_steps
    twice = algorithm is not None and algorithm in (SARSA, DOUBLE_Q)
    if lists is not None:
        pairs, model = lists

    for group in range(u64(len(luck))):
        dice, first = luck[group], group * u64(LANES)
        lanes, playing = min(u64(LANES), u64(len(agents)) - first), 0
        for lane in range(lanes):
            playing += read_plan(agents[first + lane], dice, lane, plan)
        for _ in range(budget):
            if not playing:
                break
            roll(dice, lanes, slip, twice)
            for lane in range(lanes):
                if not dice.stride[lane]:
                    continue
                i = first + lane
                agent = agents[i]
                cell = agent.cell
                here = tables[i, cell]

                # Act, unless SARSA or a player has already chosen.
                action, explores = choose(here.best, dice.whim[lane]), dice.whim[lane] >= ANY_ACTION
                if algorithm is not None and agent.next_action != UNDECIDED:
                    action, explores = agent.next_action, agent.next_explores
                    agent.next_action = UNDECIDED
                direction = action + dice.turn[lane] & u64(3)
                move = moves[(agent.doors + cell) * u64(4) + direction]
                to, reward, kind = move.to, move.reward, move.kind
                there = tables[i, to]

                # Each learner has its own idea of what the next cell is worth.
                before, future, half = here.q[action], there.value, u64(0)
                if algorithm is not None:
                    if algorithm == SARSA:
                        agent.next_action = choose(there.best, dice.next_whim[lane])
                        agent.next_explores = dice.next_whim[lane] >= ANY_ACTION
                        future = there.q[agent.next_action]
                    elif algorithm == EXPECTED_SARSA:
                        mean = (there.q[0] + there.q[1] + there.q[2] + there.q[3]) / 4
                        future += dice.explore[lane] / CERTAIN * (mean - future)
                    elif halves is not None and algorithm == DOUBLE_Q:
                        half, ahead = dice.coin[lane], halves[i, to].q
                        q = ahead[half]
                        _, best = greatest(q[0], q[1], q[2], q[3])
                        favourite = choose(best, dice.next_whim[lane] & u64(15))
                        before = halves[i, cell].q[half, action]
                        future = ahead[half ^ u64(1), favourite]
                    elif algorithm == Q_LAMBDA and (agent.steps == 0 or before < here.value):
                        agent.listed = 0

                # Learn: Q(s,a) ← Q(s,a) + α[r + γ·future − Q(s,a)].
                change = alpha * (reward + gamma * future - before)
                if halves is not None and algorithm == DOUBLE_Q:
                    both = halves[i, cell].q
                    both[half, action] = before + change
                    store(here, action, (before + change + both[half ^ u64(1), action]) / 2)
                else:
                    store(here, action, before + change)
                if lists is not None:
                    if algorithm == Q_LAMBDA:
                        fade = gamma * rules.trace_decay
                        follow_traces(agent, tables[i], pairs[i], action, change, fade)
                    elif algorithm == DYNA_Q:
                        remember(agent, pairs[i], model[i], action, move)
                        for _ in range(rules.planning_steps):
                            pair = pairs[i, below(agent.listed, draw(dice, lane))]
                            replay(tables[i], model[i], pair, alpha, gamma)

                # Keep the books.
                steps = agent.steps + u64(1)
                if log is not None:
                    step = log[i, (agent.past_steps + agent.steps) % u64(log.shape[1])]
                    step.cell, step.entered, step.to = cell, move.entered, to
                    step.action, step.direction, step.explored = action, direction, explores
                    step.kind, step.reward, step.half = kind, reward, half
                    step.before, step.future, step.after = before, future, before + change
                    step.over = move.ends or steps >= max_steps
                    tables[i, move.entered].visits += u64(1)
                agent.cell, agent.steps, agent.earned = to, steps, agent.earned + reward
                if kind == FLOOR and steps < max_steps:
                    continue
                agent.entered[kind] += u64(1)
                if move.ends or steps >= max_steps:
                    result = results[i, agent.episode]
                    result.earned, result.steps = agent.earned, steps
                    agent.timeouts += u64(not move.ends)
                    agent.past_steps += steps
                    agent.episode += u64(1)
                    agent.cell, agent.steps, agent.earned = rules.start, u64(0), 0.0
                    agent.next_action = UNDECIDED
                    playing -= not read_plan(agent, dice, lane, plan)
