"""One record holds everything, so that a function needs one pointer."""

from typing import Annotated, Any, Final

import numpy as np

from model.engine.records.bodies import BODIES, MOST_SHAPES_A_BODY, BodyRecord, Shape
from model.engine.records.joints import (
    ANCHORS,
    EQUATIONS,
    JOINTS,
    MATRIX,
    TERMS,
    AnchorRecord,
    Equation,
    JointRecord,
    MatrixEntry,
    MatrixRow,
    MatrixTerm,
)
from model.engine.records.layout import WORD, Array, dtype_of
from model.engine.records.results import (
    EPISODES,
    EVENTS,
    IMPULSES,
    LINKS,
    EpisodeRecord,
    EventRecord,
    ImpulseRecord,
    LinkRecord,
)
from model.engine.records.rows import ROWS, Island, PairRecord, Row

SIGHTINGS: Final = 2048
_PAIRS: Final = BODIES * (BODIES + 1) // 2


class Sighting:
    """A centre that is near a gate or a goal, as it is at the start of a substep."""

    x: float
    y: float
    vx: float
    vy: float
    sensor: int
    body: int


class RunSettings:
    """A packed design is this, then its bodies, shapes, joints and anchors, and the pairs that never meet."""

    gravity: float
    air: float  # Its density, for each px³.
    last_step: int
    through_goal: int
    body_count: int
    shape_count: int
    joint_count: int
    anchor_count: int
    apart_count: int


class World(RunSettings):
    time: float
    span: float  # Of the substep, in s.
    longest_span: float  # That its speeds allow.
    pace: float  # The substeps a second that its curves need.
    creep_speed: float  # Under this, bodies that hold each other are still.
    closest: float  # The least distance yet from a goal.
    goal_time: float
    least_pivot: float  # That the matrix was factorised with.
    stirred_at: float  # When anything last moved.
    motor_work: float
    impact_loss: float
    friction_loss: float
    damping_loss: float
    push_work: float
    fan_work: float
    upthrust_work: float
    drag_loss: float

    step: int
    outcome: int
    surveying: int  # `closest` is wanted.
    work: int  # Counted, so that a run that is too busy always ends at the same place.
    hit_budget: int  # For timing hits exactly,
    paid_until: int  # and the step up to which that has had its income.
    exact: int  # There is some left.
    gathering: int  # How often rows have been gathered. It dates what is true of the latest time only.
    coast_until: int  # The last step that can take the short cut,
    coast_check: int  # and the next at which to look for one.
    all_free: int  # All that coasts is in flight, or slides.

    sticks: int  # Something has a static friction.
    first_stream: int  # The joints from here on are fans.
    factoring: int  # How many matrices have been built.
    force_stride: int  # Steps between samples if forces are wanted, or 0.

    awake_count: int
    awake_joint_count: int
    equation_count: int
    free_count: int  # Rows of the matrix,
    matrix_term_count: int  # and their terms.
    island_count: int
    row_count: int
    sighting_count: int
    news_count: int  # Rows whose touch is to be logged.
    turning_count: int  # Wheels.
    jammed_count: int
    fallen: int
    shifted_count: int
    set_off_count: int
    sampled_count: int
    zone_count: int
    event_count: int
    episode_count: int
    open_count: int
    link_count: int
    sample_count: int
    impulse_count: int
    impulses_kept: int  # The rest may yet be forgotten.

    awake: Annotated[list[int], int, BODIES]  # Bodies, island by island.
    seeds: Annotated[list[int], int, BODIES]  # Those that were awake before this gathering.
    sampled: Annotated[list[int], int, BODIES]
    zones: Annotated[list[int], int, BODIES]
    boxes: Annotated[Array, float, BODIES, 4]  # Left, top, right and bottom.
    islands: Annotated[list[Island], Island, BODIES]
    bodies: Annotated[list[BodyRecord], BodyRecord, BODIES]
    shapes: Annotated[list[Shape], Shape, BODIES * MOST_SHAPES_A_BODY]
    pair_flags: Annotated[list[int], np.int16, _PAIRS]  # Signed, or NumPy would refuse `& ~NEAR`.
    neighbours: Annotated[Array, int, BODIES, BODIES]
    dues: Annotated[list[float], float, _PAIRS]  # A pair cannot touch before the sum of its odometers is this.
    pairs: Annotated[list[PairRecord], PairRecord, _PAIRS]
    rows: Annotated[list[Row], Row, ROWS]
    sightings: Annotated[list[Sighting], Sighting, SIGHTINGS]
    events: Annotated[list[EventRecord], EventRecord, EVENTS]
    episodes: Annotated[list[EpisodeRecord], EpisodeRecord, EPISODES]
    open_episodes: Annotated[list[int], int, EPISODES]
    links: Annotated[list[LinkRecord], LinkRecord, LINKS]
    awake_joints: Annotated[list[int], int, JOINTS]  # Island by island.
    joints: Annotated[list[JointRecord], JointRecord, JOINTS]
    anchors: Annotated[list[AnchorRecord], AnchorRecord, ANCHORS]
    equations: Annotated[list[Equation], Equation, EQUATIONS]
    matrix_rows: Annotated[list[MatrixRow], MatrixRow, EQUATIONS]
    matrix_terms: Annotated[list[MatrixTerm], MatrixTerm, EQUATIONS * TERMS]
    matrix: Annotated[list[MatrixEntry], MatrixEntry, MATRIX]
    impulses: Annotated[list[ImpulseRecord], ImpulseRecord, IMPULSES]


_FIELDS: Final[Any] = dtype_of(World).fields
COUNTS_END: Final = _FIELDS["awake"][1] // WORD.itemsize
"""The words before this must be zero at the start. The rest of a world is always written before it is read."""
SETTINGS_WORDS: Final = dtype_of(RunSettings).itemsize // WORD.itemsize
BODY_TABLE, SHAPE_TABLE, JOINT_TABLE, ANCHOR_TABLE = (
    (_FIELDS[name][1] // WORD.itemsize, _FIELDS[name][0].base.itemsize // WORD.itemsize)
    for name in ("bodies", "shapes", "joints", "anchors")
)
"""The word at which each begins, and the words in one of its records."""
