"""A real collision as a point on a class's graph."""

from typing import NamedTuple


class MomentumPoint(NamedTuple):
    """Total momenta, in kg m/s."""

    group: str
    before: float
    after: float
    margin: float
    conserved: bool | None
