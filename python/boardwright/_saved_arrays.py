"""Arrays in a saved state."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_bytes(array: NDArray[Any], dtype: str) -> bytes:
    """An array as it is saved. numpy's own pickles name modules that differ between versions."""
    return np.asarray(array, f"<{dtype}").tobytes()


def from_bytes(saved: bytes, dtype: str) -> NDArray[Any]:
    """What `to_bytes` was given, read-only."""
    return np.frombuffer(saved, f"<{dtype}").astype(dtype, copy=False)


def lies_within(array: NDArray[Any], lowest: int, highest: int) -> bool:
    """Whether every value does."""
    return not len(array) or bool(lowest <= array.min() and array.max() <= highest)
