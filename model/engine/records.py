"""The stepper's memory: one `WORLD` record that holds everything, so a function needs one pointer.

Angles are radians and clockwise on screen. Masses are in balls. A body has three velocities, `vx`, `vy` and `spin`,
and an inverse mass for each, which is zero where it cannot move so. A sliding body's `vx` is along its travel.
"""

from typing import Any, Final

import numpy as np

from model.designs.design import MOST_PARTS
from model.geometry.bodies import Motion, Sensor

# Numba's records have no static type. The names say which layout is meant.
World = Any
Body = Any
Shape = Any
Row = Any
Pair = Any
Island = Any
Records = Any

FIXED, DRIVEN, FREE, HINGED, SLIDING = map(int, Motion)
_, ZONE, BEAM = map(int, Sensor)
CONTACT, JAM, CROSSING, FALL, ARRIVAL = range(5)
"""Kinds of event, in the order in which those of one moment are listed."""
RUNNING, REACHED_GOAL, SETTLED, TIMED_OUT, AT_LIMIT, NO_ROOM = range(6)
NEAR, LOGGED, TANGLED, JAM_LOGGED = 1, 2, 4, 8
"""A pair's flags: they are neighbours; their first meeting is logged; they ignore each other; their jam is logged."""
NONE: Final = -1
GROUND: Final = 0
"""The floor's body. It also stands for the backboard, which holds every stop."""
FIRST_PART: Final = 4

BODIES: Final = FIRST_PART + 1 + MOST_PARTS
MOST_SHAPES_A_BODY: Final = 8
ROWS: Final = 8192
ROWS_A_PAIR: Final = 6
SIGHTINGS: Final = 2048
EVENTS: Final = 16_384
EPISODES: Final = 16_384
LINKS: Final = 16_384
"""A run that would need more of any of these ends at its limit."""
FLOWS: Final = ("motor_work", "impact_loss", "friction_loss", "damping_loss")


def _record(floats: str = "", integers: str = "", **nested: Any) -> np.dtype[np.void]:
    fields: list[Any] = [(name, np.float64) for name in floats.split()]
    fields += [(name, np.int64) for name in integers.split()]
    fields += [(name, *layout) if isinstance(layout, tuple) else (name, layout) for name, layout in nested.items()]
    return np.dtype(fields, align=True)


BODY: Final = _record(
    "next_vx next_vy next_spin inverse_x inverse_y inverse_inertia"  # next: the velocities being solved for
    " vx vy spin free_vx free_vy free_spin"  # free: what next would be without contacts
    " x y angle cos sin travel"  # x, y: the point that it turns about
    " odometer margin box_due"  # no point of its outline has gone further than the odometer says
    " speed reach rim"  # from x, y to the furthest corner of its cores, and of its outline
    " mass inertia centre_x centre_y datum damping stiffness overweight low_stop high_stop"
    " bounce friction rolling_resistance grip"  # NONE where it has none
    " start_vx start_vy start_spin"
    " base_x rocker side rock_keep rock_spin balance"  # side: the edge that it leans on, or 0 while upright
    " ax ay angular_acceleration allowance"  # while coasting; allowance: the odometer reading that ends it
    " moved_at quick_at skid_time angle_sign"
    " cause_at cause_impulse set_off_at set_off_odometer",
    "motion moves shifts posed neighbour_count first_shape shape_count"  # moves: it is not fixed, waiting or jammed
    " listed paired supported"  # the last gathering that reached it, that finished with it, and in which it bore load
    " tracked scores turns swivels sensor wants waits_for store"
    " jammed fallen skidding shifted"
    " resting cause cause_gate pending set_off_by set_off_gate set_off_order",
)

SHAPE: Final = _record(
    "x y cos sin"  # on the board
    " half_length half_width radius"  # a core, which may be a line or a point, widened by the radius
    " arc_radius arc_cos arc_sin"  # an arc's core instead; it spans this angle either side of its own direction
    " slide_x slide_y local_x local_y local_cos local_sin",
    "body is_circle joined_start joined_end",
)

ROW: Final = _record(
    "a_x a_y a_spin b_x b_y b_spin"  # the normal speed is these times the two bodies' velocities
    " target normal_mass normal_impulse friction"
    " a_slip_x a_slip_y a_slip_spin b_slip_x b_slip_y b_slip_spin"
    " start_slip slip_mass coupling softness friction_impulse"
    " start_roll rolling_resistance rolling_mass rolling_impulse"
    " normal_change friction_change normal_trend friction_trend start_speed"
    " gap nx ny x y radius bend ahead behind"
    " opening passing bounce grip normal_force friction_force rolling_force",  # the forces are the last substep's
    "a b active a_shifts b_shifts shape_a shape_b key pair touching watched is_stop is_news",
)
"""A point x, y of body b, widened by `radius`, near a face of body a whose normal is n.

`bend` is the curvature of the point's path along that face, and `ahead` and `behind` the room before the face ends.
`a_shifts` and `b_shifts` are off for a body that only turns, which spares most of the sums for a row of tiles.
`opening` and `passing` are the point's speed along n and square to it.
"""

_FORCES: Final = _record("normal friction rolling", "key")
PAIR: Final = _record("due", "written held episode count", forces=(_FORCES, (ROWS_A_PAIR,)))
"""Two neighbours. They cannot touch before the sum of their odometers is `due`."""

ISLAND: Final = _record(
    "least_gap", "first_body end_body first_row end_row is_struck is_closing has_upright has_resting"
)
"""Bodies that share rows, as ranges of `awake` and of `rows`."""

SIGHTING: Final = _record("x y vx vy", "sensor body")
EVENT: Final = _record("t x y speed_before speed_after", "kind target by")
EPISODE: Final = _record("start end entry_speed exit_speed", "wheel by")
LINK: Final = _record("t", "order by target through")
SUMMARY: Final = _record("goal_time closest", "outcome fallen begun")
SETTINGS: Final = _record("gravity", "last_step through_goal body_count")
"""A packed design is this, its bodies and their shapes."""

_RUNNING_TOTALS: Final = _record(
    "time span longest_span pace creep_speed closest goal_time stirred_at " + " ".join(FLOWS),
    "step outcome surveying work hit_budget paid_until exact gathering coast_until coast_check all_free"
    " awake_count island_count row_count sighting_count news_count"
    " turning_count jammed_count fallen shifted_count set_off_count sampled_count zone_count"
    " event_count episode_count open_count link_count sample_count",
)
WORLD: Final = _record(
    "",
    "",
    **{name: layout for record in (SETTINGS, _RUNNING_TOTALS) for name, (layout, *_) in (record.fields or {}).items()},
    awake=(np.int64, (BODIES,)),
    seeds=(np.int64, (BODIES,)),
    sampled=(np.int64, (BODIES,)),
    zones=(np.int64, (BODIES,)),
    boxes=(np.float64, (BODIES, 4)),
    islands=(ISLAND, (BODIES,)),
    bodies=(BODY, (BODIES,)),
    shapes=(SHAPE, (BODIES * MOST_SHAPES_A_BODY,)),
    pair_flags=(np.int8, (BODIES * (BODIES + 1) // 2,)),  # Signed, or NumPy would refuse `& ~NEAR`.
    neighbours=(np.int64, (BODIES, BODIES)),
    pairs=(PAIR, (BODIES * (BODIES + 1) // 2,)),
    rows=(ROW, (ROWS,)),
    sightings=(SIGHTING, (SIGHTINGS,)),
    events=(EVENT, (EVENTS,)),
    episodes=(EPISODE, (EPISODES,)),
    open_episodes=(np.int64, (EPISODES,)),
    links=(LINK, (LINKS,)),
)
_FIELDS: Final[Any] = WORLD.fields
WORD: Final = np.dtype(np.uint64)
"""Packed designs, and a world's `memory`, are plain arrays of these. Every field is one word long."""
COUNTS_END: Final = _FIELDS["awake"][1] // WORD.itemsize
"""The words before this must be zero at the start. The rest of a world is always written before it is read."""
BODIES_START: Final = _FIELDS["bodies"][1] // WORD.itemsize
SHAPES_START: Final = _FIELDS["shapes"][1] // WORD.itemsize
SETTINGS_WORDS: Final = SETTINGS.itemsize // WORD.itemsize
BODY_WORDS: Final = BODY.itemsize // WORD.itemsize
