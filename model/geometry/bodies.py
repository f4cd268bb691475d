"""How a part moves and what it is like to touch, in the only terms that the engine knows."""

import math
from enum import IntEnum
from typing import NamedTuple

from model.geometry.board import FLOOR
from model.geometry.pieces import Point

SPHERE_DRAG = 0.47
CUBIC_PX = 1e-6
"""m³, in which the density of air is given."""


class Motion(IntEnum):
    FIXED = 0
    DRIVEN = 1
    """Turned by a motor."""
    FREE = 2
    HINGED = 3
    SLIDING = 4


class Sensor(IntEnum):
    NONE = 0
    ZONE = 1
    """Notices a centre that enters it."""
    BEAM = 2
    """Notices a centre that crosses it."""


class Bulk(NamedTuple):
    """What the air acts on, in px² and px³."""

    volume: float = 0.0
    end_drag: float = 0.0
    """The drag coefficient times the area that a flow along the body's own x meets."""
    side_drag: float | None = None
    """The same along its y, unless it is round."""


def sphere(radius: float) -> Bulk:
    return Bulk(4 / 3 * math.pi * radius**3, SPHERE_DRAG * math.pi * radius**2)


class Body(NamedTuple):
    motion: Motion = Motion.FIXED
    mass: float = 0.0
    inertia: float = 0.0
    """About the hinge, or a free body's centre. A free body with none never spins."""
    centre: Point = (0.0, 0.0)
    """Of mass, from the part's x, y, at an angle and a travel of 0."""
    datum: float = FLOOR
    """The y at which the centre has no potential energy."""
    velocity: Point = (0.0, 0.0)
    spin: float = 0.0
    """rad/s, clockwise."""
    stops: tuple[float, float] = (-math.inf, math.inf)
    """The least and the greatest angle in degrees, or travel in px."""
    damping: float = 0.0
    stiffness: float = 0.0
    overweight: float = 0.0
    """The mass whose weight pulls a sliding body along its travel."""
    bounce: float | None = None
    friction: float | None = None
    static_friction: float | None = None
    rolling_resistance: float = 0.0
    """px. The torque against its spin, for each unit of normal force."""
    grip: float | None = None
    """It rubs by this law in place of friction."""
    swivels: bool = False
    """Its surface moves as its centre does, as a point mass on a cord."""
    balance: float | None = None
    """For a tile, which can be counted as fallen: the lean in degrees past which it falls."""
    sensor: Sensor = Sensor.NONE
    """A sensor's first piece is what it watches."""
    scores: bool = False
    """A goal that names nothing wants it."""
    bulk: Bulk = Bulk()
    pitch_radius: float = 0.0
    """Where its teeth meet another's."""
    drum: float = 0.0
    """The radius at which a rope that ends on it is wound."""
    loop_bends: tuple[float, ...] = ()
    """For a track that crosses itself: the degrees that each piece bends clockwise, or 0 if it is in no loop."""

    @property
    def turns(self) -> bool:
        return self.motion is Motion.DRIVEN or self.inertia > 0
