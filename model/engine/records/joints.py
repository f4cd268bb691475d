"""Joints last for a whole run. Each asks one thing of its bodies' velocities, in the equation of its own number."""

from typing import Annotated, Final

PIN, PIN_DOWN, GEARING, CORD, PUSH, STREAM = range(6)
"""Kinds of joint, in the order of their numbers. A PIN holds across the board, and the next joint holds it down."""
JOINTS: Final = 1536
ANCHORS: Final = 4 * JOINTS
TERMS: Final = 16
"""Enough for a rope's two ends and its sheaves."""
EQUATIONS: Final = JOINTS + 1024
"""Those after the joints' are lent to contacts."""
MATRIX: Final = 1 << 18


class AnchorRecord:
    """A point of a body at which a joint acts."""

    x: float  # On the board, at the start of the substep.
    y: float
    vx: float
    vy: float
    arm_x: float  # From the point that its body turns about.
    arm_y: float
    local_x: float
    local_y: float
    reach: float  # The length of its arm.
    radius: float  # Of a gear's teeth, or of a drum. It is signed.
    direction: float  # Of the cord that leaves it, if that touches a drum. Whole turns are counted.
    body: int
    joint: int
    next: int  # On the same body, or NONE.


class JointRecord:
    gap: float  # px. Its equation's speed is the rate at which this grows.
    opening: float  # That rate, at the start of the substep,
    last_opening: float  # and of the two before.
    earlier_opening: float
    spare: float  # px. A slack cord is sure not to tighten while this is above 0.
    force: float  # The last substep's,
    span: float  # and how long that was.

    length: float  # At which its gap is 0.
    way: float  # 1 for a cord that cannot get longer, and −1 for one that cannot get shorter.
    stiffness: float  # A coil's, or 0.
    damping: float
    speed: float  # Of a motor, or of the air.
    strength: float  # A push's force, or the most that a motor gives.
    x: float  # The direction of a push, of a stream, or of the force between teeth.
    y: float
    half_width: float  # A stream's.
    seconds: float  # A push has this long left.

    reading_impulse: float  # Over the substeps on either side of the last sample,
    reading_span: float
    read_at: float  # which was at this time.

    kind: int
    rigid: int  # It is there to do no work, unlike a coil, a motor or a push.
    turns: int  # Its direction is its body's.
    first_anchor: int
    anchor_count: int
    owner: int  # The body that stands for its part.
    force_kind: int
    sampled: int
    waits_for: int  # A gate's body, until that is crossed; or 0.
    listed: int  # The last gathering that reached it,
    row: int  # and how many rows there were by then.
    together: int  # It held at time 0.


class Term:
    """A body's share in an equation: the force and the moment that a unit of impulse is to it."""

    x: float
    y: float
    spin: float
    body: int
    at_x: float  # Where that force acts.
    at_y: float


class Equation:
    """speed + softness × impulse = target, unless that needs an impulse beyond its bounds."""

    target: float
    softness: float
    response: float  # The speed that a unit of its impulse makes.
    impulse: float
    low: float
    high: float
    start_speed: float
    step: float  # The change of impulse that elimination finds.
    sliding: float  # For friction at its limit, its sign; otherwise 0.
    coefficient: float  # That limit is this times the impulse
    normal: int  # of this equation; or NONE.
    active: int
    row: int  # For a contact's, that row
    component: int  # and which of its impulses.
    term_count: int
    terms: Annotated[list[Term], Term, TERMS]


class MatrixRow:
    """Only its entries from `first` to the diagonal are kept, and the same of its column."""

    step: float
    inverse_pivot: float
    own: float  # What it was built from besides its terms. See `_own_entry`.
    equation: int
    first: int
    origin: int  # Where in the world's `matrix` its column 0 would be.


class MatrixTerm:
    """A copy of a term, as it was when the matrix was built."""

    x: float
    y: float
    spin: float
    heeds: float  # 1, or 0 if its equation asks nothing of its speed.
    body: int
    place: int  # Its equation's row.
    previous: int  # The same body's term before it, or NONE.


class MatrixEntry:
    """One below the diagonal, and its mirror image."""

    lower: float
    upper: float
