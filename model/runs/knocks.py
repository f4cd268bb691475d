"""A run's knocks, for sounding them."""

from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

GENTLEST: Final = 12.0
"""px/s. A smaller change of speed is a thing settling or rolling, and is left out."""


class Knocks(NamedTuple):
    """Columns, in order of time. Two things that both move have a row each. In a crowd only the hardest are kept."""

    t: NDArray[np.float64]
    thing: NDArray[np.int64]
    by: NDArray[np.int64]
    """Both are places in `ids`."""
    kick: NDArray[np.float64]
    """px/s: the impulse on `thing`, divided by its mass. So it tells no more of a hidden mass than the motion does."""
    ids: tuple[str, ...]
    """Of parts and boundaries."""


def first_few(groups: NDArray[np.int64], merit: NDArray[np.float64], most: int) -> NDArray[np.intp]:
    """The places, in their own order, of those with the most merit in each group.

    >>> first_few(np.array([0, 0, 0, 1]), np.array([5.0, 1.0, 7.0, 2.0]), 2).tolist()
    [0, 2, 3]
    """
    order = np.lexsort((-merit, groups))
    ranks = np.arange(len(order)) - groups[order].searchsorted(groups[order])
    return np.sort(order[ranks < most])
