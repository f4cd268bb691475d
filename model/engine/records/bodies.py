"""A body, by the jobs that its fields do, and its shapes."""

from typing import Final

from model.designs.design import MOST_PARTS
from model.geometry.bodies import Motion, Sensor

FIXED, DRIVEN, FREE, HINGED, SLIDING = map(int, Motion)
_, ZONE, BEAM = map(int, Sensor)
BOX, CIRCLE, ARC = range(3)
"""Kinds of shape."""
GROUND: Final = 0
"""The floor's body. It also stands for the backboard, which holds every stop."""
FIRST_PART: Final = 4
BODIES: Final = FIRST_PART + 1 + 2 * MOST_PARTS
"""Each part has one, even if it is not solid, and may have a counterweight."""
MOST_SHAPES_A_BODY: Final = 8
"""A drawn track has more. The limit on a design's sections keeps all of them within the same store."""


class Nearness:
    """For finding what a body could touch: neighbours.py and islands.py."""

    margin: float  # px. All that is this near has rows.
    box_due: float  # The odometer's reading at which it could leave its box.
    neighbour_count: int
    listed: int  # The last gathering that reached it,
    paired: int  # that finished with it,
    supported: int  # and in which it bore load.


class Mount:
    """What holds a hinged or sliding body: motion.py and stops.py."""

    damping: float  # 1/s
    stiffness: float
    overweight: float  # The mass whose weight pulls it along its travel.
    low_stop: float  # An angle, or a travel.
    high_stop: float


class Surface:
    """What it is like to touch. A value that it does not have is NONE."""

    bounce: float
    friction: float
    static_friction: float
    grip: float  # A wheel rubs by this in place of friction.
    rolling_resistance: float  # px. The torque against its spin, for each unit of normal force.
    swivels: int  # It moves as its centre does, as a point mass on a cord.


class Joining:
    """What it is joined to: islands.py, free_place.py and elimination.py."""

    first_anchor: int  # Or NONE.
    assembly: int  # The lowest body that it is pinned or glued to, or itself.
    next_member: int  # Of that assembly, round in a ring.
    loose: int  # Nothing fixes that assembly to the board.
    factored: int  # The last matrix that it was in,
    first_place: int  # its first row there,
    last_term: int  # and its latest term.


class InAir:
    """air.py."""

    volume: float  # 0 for what the air does not act on.
    end_drag: float  # See `Bulk`.
    side_drag: float  # Or NONE.
    resistance: float  # In this substep: the drag for each px/s,
    wind_x: float
    wind_y: float
    arm_x: float  # the mean arm to its centre,
    arm_y: float
    fan: int  # and the body of a fan that blows on it, or NONE.
    ax: float  # Its acceleration in the last substep, but for the drag.
    ay: float


class Launching:
    """How it starts, at time 0 or when its gate is crossed."""

    x: float  # Where it was put.
    y: float
    vx: float
    vy: float
    spin: float
    waits_for: int  # A gate's body, or 0.
    shifted: int  # It was placed inside something, and moved out.


class Rocker:
    """For a tile that is hinged at whichever edge of its base it leans toward: rocking.py."""

    half_base: float  # px. It is 0 for any other body.
    side: float  # The edge that it leans on, −1 or 1; or 0 while it is upright.
    base_x: float  # The middle of its base.
    kept_share: float  # Of its spin, as it goes over onto the other edge.
    least_spin: float  # With less, it stays upright.


class Coasting:
    """While no force needs solving: coast.py."""

    ax: float
    ay: float
    angular_acceleration: float
    allowance: float  # The odometer's reading that ends it.


class Rest:
    """For sleep, and for telling when it is set off: rest.py."""

    moved_at: float  # When it was last not still.
    quick_at: float  # When it last moved fast enough to be seen to.
    island_speed: float  # That of the fastest in its island, after the last step.
    eased_at: float  # When that was last no more than the step before.
    resting: int  # To the eye.
    settling: int  # It began at rest, and has neither stopped nor been set off since.


class Cause:
    """What last pressed on it, held it or let it go: chain.py."""

    at: float
    impulse: float
    by: int
    gate: int  # The one that `by` crossed, or NONE.


class Shove:
    """While contacts are speeding up a body that already moves: chain.py."""

    at: float
    energy: float  # Its kinetic energy before they began.
    is_marked: int  # This solve has made it a link, if something that moves is the cause.


class LatestLink:
    """How it was last set off: chain.py."""

    at: float
    odometer: float
    angle: float
    pending: int  # It is not recorded yet.
    by: int
    gate: int
    order: int  # Among all links, since several can share an instant.


class Logging:
    """What a run records of it: log.py and rest.py."""

    angle_sign: float  # −1 where runs count its angle anticlockwise.
    balance: float  # For a tile, the lean past which it falls; or NONE.
    skid_time: float
    tracked: int  # Above 0, its path and contacts are recorded. Of two that meet, the higher is the striker.
    turns: int  # Its angle is sampled.
    scores: int  # A goal that names nothing wants it.
    store: int  # Its kind's place in the energy account.
    forces: int  # They are wanted.
    fallen: int
    skidding: int


class BodyRecord:
    """It has three velocities, and an inverse mass for each, which is zero where it cannot move so.

    A sliding body's `vx` is along its travel. What the solver's inner loop reads comes first, in one line of cache.
    """

    next_vx: float  # The velocities that are being solved for.
    next_vy: float
    next_spin: float
    inverse_x: float
    inverse_y: float
    inverse_inertia: float
    vx: float
    vy: float
    spin: float
    free_vx: float  # What the next ones would be without contacts.
    free_vy: float
    free_spin: float

    x: float  # The point that it turns about.
    y: float
    angle: float
    cos: float
    sin: float
    travel: float
    speed: float  # Of its fastest corner.

    reach: float  # From x, y to the furthest corner of its shapes' cores,
    rim: float  # and of its outline.
    mass: float
    inertia: float
    centre_x: float  # Of mass, from x, y.
    centre_y: float
    datum: float  # The y at which its centre has no potential energy.

    motion: int  # FIXED, DRIVEN, FREE, HINGED or SLIDING. Bodies are numbered in this order.
    moves: int  # It is not fixed, waiting or jammed.
    shifts: int  # It moves other than by turning.
    sweeps: int  # Turning moves its outline, as it does not move a ball's or a roller's.
    joined: int  # It has an anchor.
    jammed: int
    posed: int  # Its shapes are where it is.
    first_shape: int
    shape_count: int
    has_loops: int  # It is a track that crosses itself.
    sensor: int  # ZONE, BEAM or 0.
    wants: int  # For a zone, the one body that counts, or 0. For a beam, whether something waits for it.

    odometer: float  # No point of its outline has gone further than this. It is read together with `near`.
    near: Nearness
    rest: Rest
    rocker: Rocker
    mount: Mount
    surface: Surface
    launch: Launching
    coast: Coasting
    cause: Cause
    shove: Shove
    link: LatestLink
    log: Logging
    joining: Joining
    air: InAir


class Shape:
    """A core that is widened by `radius`. A BOX's may be a line, a CIRCLE's is a point, and an ARC's is an arc."""

    x: float  # Its middle, or an arc's centre, on the board.
    y: float
    cos: float  # Its direction.
    sin: float
    half_length: float
    half_width: float
    radius: float
    arc_radius: float
    arc_cos: float  # An arc spans this angle on either side of its direction.
    arc_sin: float
    slide_x: float  # The way that it goes as its body travels.
    slide_y: float
    local_x: float  # Its middle and its direction on its body.
    local_y: float
    local_cos: float
    local_sin: float
    winding: float  # rad that a track's loops have turned before it,
    winds: float  # and turn clockwise along it. See strands.py.
    kind: int
    body: int
    joined_start: int  # Another track carries on from this end.
    joined_end: int
