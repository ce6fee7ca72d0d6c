"""Tuned JAX Q-learning, the fastest peer found. Needs `jax`.

`python jax_peer.py AGENTS` prints steps per second, compile time left out.
"""

# ruff: noqa: E402 (XLA reads its flags when jax is imported)
import os
import sys
from functools import partial

AGENTS = int(sys.argv[1])
if AGENTS == 1:  # XLA then compiles the loop as a single kernel, about 20 times faster.
    os.environ["XLA_FLAGS"] = (
        "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=1000000"
    )

import jax
import jax.numpy as jnp
import lake
from jax import lax

NEXT, REWARD, ENDS = jnp.array(lake.NEXT), jnp.array(lake.REWARD), jnp.array(lake.ENDS)
# TIE[mask * 12 + u] is a uniform pick among the actions whose bit is set in mask.
_TIED = [[a for a in range(4) if mask >> a & 1] or [0] for mask in range(16)]
TIE = jnp.array([tied[u % len(tied)] for tied in _TIED for u in range(12)])
# Slices compile to faster code than indexing does, also under vmap.
at = partial(lax.dynamic_index_in_dim, keepdims=False, allow_negative_indices=False)


def top(q):
    return jnp.maximum(jnp.maximum(q[0], q[1]), jnp.maximum(q[2], q[3]))


def step(carry, bits):
    table, s, t, goals = carry
    q = at(table, s)
    best = top(q)
    tied = (q[0] == best) + 2 * (q[1] == best) + 4 * (q[2] == best) + 8 * (q[3] == best)
    explore = (bits & 0xFFFF) < round(lake.EPSILON * 65536)
    u = ((bits >> 16) * 36 >> 16).astype(jnp.int32)
    a = at(TIE, jnp.where(explore, 15, tied) * 12 + lax.rem(u, 12))
    i = s * 12 + a * 3 + lax.div(u, 12)
    n, r = at(NEXT, i), at(REWARD, i)
    moved = q + lake.ALPHA * (r + lake.GAMMA * top(at(table, n)) - q)
    q = jnp.where(jnp.arange(4) == a, moved, q)
    table = lax.dynamic_update_index_in_dim(table, q, s, 0, allow_negative_indices=False)
    over = at(ENDS, i) | (t + 1 >= lake.MAX_STEPS)
    return (table, jnp.where(over, 0, n), jnp.where(over, 0, t + 1), goals + r), None


def train(key, steps, block):
    def run_block(carry, k):
        return lax.scan(step, carry, jax.random.bits(k, (block,), jnp.uint32))

    first = (jnp.zeros((64, 4), jnp.float32), jnp.int32(0), jnp.int32(0), jnp.float32(0))
    return lax.scan(run_block, first, jax.random.split(key, steps // block))[0]


def measure(agents: int) -> float:
    keys = [jax.random.key(seed) for seed in range(3)]
    if agents == 1:
        steps = 15_000_000
        job = partial(train, steps=steps, block=1000)
    else:
        steps, keys = 50_000, [jax.random.split(key, agents) for key in keys]
        job = jax.vmap(partial(train, steps=steps, block=100))
    compiled = jax.jit(job).lower(keys[0]).compile()

    def run(seed: int) -> int:
        assert jax.block_until_ready(compiled(keys[seed]))[3].mean() > 0, "no goal was reached"
        return agents * steps

    return lake.steps_per_second(run)


print(measure(AGENTS))
