"""Array types and the helpers that every statistic shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def dot(*vectors: NDArray[Any]) -> Any:
    """The sum of the vectors' product, as a Python number; exact for integers.

    einsum makes no temporary and, unlike BLAS, wakes no threads.
    """
    return np.einsum(",".join("i" * len(vectors)) + "->", *vectors).item()


def run_edges(ordered: NDArray[Any]) -> Ints:
    """Where each run of equal values starts, then the length."""
    starts = np.ones(len(ordered) + 1, dtype=np.bool_)
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:-1])
    return np.flatnonzero(starts)
