"""The sandbox's curve keeps true means in bounded memory."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from qgame.scenes.sandbox.return_history import BUCKETS, ReturnHistory


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(1, 2 * BUCKETS), min_size=1, max_size=6))
def test_the_means_are_the_same_however_the_episodes_arrive(pieces):
    returns, curve = np.random.default_rng(0).normal(size=sum(pieces)), ReturnHistory()
    for piece in np.split(returns, np.cumsum(pieces)[:-1]):
        curve.add(piece, piece, piece)
    means = curve.means("return")
    assert len(returns) // curve.width == len(means) <= BUCKETS
    expected = returns[: len(means) * curve.width].reshape(-1, curve.width).mean(axis=1)
    assert np.allclose(means, expected) and curve.last_return == returns[-1]
