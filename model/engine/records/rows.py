"""A row is one thing that two bodies' velocities must obey. Pairs outlast a substep, and islands are solved whole."""

from typing import Annotated, Final

TOUCH, STOP = range(2)
"""Kinds of row. contacts.py and stops.py each make their kind and aim it. The solver treats all alike."""
PUSHES, FRICTION, BOTH = 1, 2, 3
"""Which of a row's impulses a solve may change."""
ROWS: Final = 8192
ROWS_A_PAIR: Final = 6
NEAR, LOGGED, TANGLED, JAM_LOGGED = 1, 2, 4, 8
"""A pair's flags: they are neighbours; their first meeting is logged; they ignore each other; their jam is logged."""
TOGETHER, SPED_LOWER, SPED_HIGHER = 16, 32, 64
"""And for the chain: they touched at time 0; one has sped up the body with the lower number, or with the higher."""
JOINED: Final = 128
"""They never meet."""


class Row:
    """For a TOUCH: a point x, y of body b, widened by `radius`, near a face of body a whose normal is nx, ny."""

    a_x: float  # The normal speed is these six times the two bodies' velocities.
    a_y: float
    a_spin: float
    b_x: float
    b_y: float
    b_spin: float
    target: float  # The least normal speed that is allowed.
    normal_mass: float  # The impulse that changes that speed by 1.
    normal_impulse: float
    friction: float  # The coefficient.

    a_slip_x: float  # The slip is these six times the velocities.
    a_slip_y: float
    a_slip_spin: float
    b_slip_x: float
    b_slip_y: float
    b_slip_spin: float
    start_slip: float
    slip_mass: float
    coupling: float  # The slip that a unit of normal impulse makes.
    softness: float  # The slip that a wheel's grip allows for each unit of friction.
    friction_impulse: float

    start_roll: float  # The difference of the spins.
    rolling_resistance: float
    rolling_mass: float
    rolling_impulse: float

    normal_change: float  # In the solver's latest sweeps,
    friction_change: float
    normal_trend: float  # and the way that they have been going.
    friction_trend: float
    start_speed: float  # The normal speed before the solve.

    gap: float
    nx: float
    ny: float
    x: float
    y: float
    radius: float
    bend: float  # The curvature of the point's path along the face.
    ahead: float  # The room before the face ends, each way.
    behind: float
    opening: float  # The point's speed along the normal,
    passing: float  # and square to it.
    bounce: float
    sliding_friction: float  # `friction` is one of these two.
    static_friction: float
    grip: float  # A wheel's, or NONE.
    normal_force: float  # The last substep's.
    friction_force: float
    rolling_force: float

    a: int
    b: int
    active: int  # It is in the solve.
    a_shifts: int  # Off for a body that only turns, which spares most of the sums for a row of tiles.
    b_shifts: int
    shape_a: int
    shape_b: int
    key: int  # It tells a pair's rows apart, from one substep to the next.
    pair: int
    touching: int
    watched: int  # Its hit is timed instead; or, in an impact, it bounces.
    kind: int
    is_news: int  # Its touch is to be logged.


class RowForces:
    normal: float
    friction: float
    rolling: float
    key: int


class PairRecord:
    """Two neighbours."""

    written: int  # The gathering that `forces` come from.
    held: int  # The last gathering in which they touched, for an episode or a coast.
    episode: int  # That which is under way, or NONE.
    winding: float  # Where one rides the other, if that has loops; or NONE. See strands.py.
    count: int
    forces: Annotated[list[RowForces], RowForces, ROWS_A_PAIR]


class Island:
    """Bodies that share rows or joints, as ranges of the world's `awake`, `rows` and `awake_joints`."""

    least_gap: float
    first_body: int
    end_body: int
    first_row: int
    end_row: int
    first_joint: int
    end_joint: int
    joined_count: int  # Of its bodies.
    is_struck: int  # Some row needs an impact.
    is_closing: int  # A ball would sink into something.
    has_upright: int  # It has a rocker that could be tipped.
    has_resting: int
