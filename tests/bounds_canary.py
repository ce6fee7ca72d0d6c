"""Succeeds only if compiled code checks its indices, as it does with NUMBA_BOUNDSCHECK=1."""

import numpy as np
import pytest

from qgame.solving.bellman import look_further

to, values = np.full((1, 4), -1, np.int32), np.zeros(2)
with pytest.raises(IndexError):
    look_further(to, np.zeros((1, 4)), 0.0, np.ones(1, np.int32), 1, values, values)
