"""The stepper's memory: one `WORLD` record that holds everything, so a function needs one pointer.

Angles are radians and clockwise on screen for every part, pendulums included. Masses are in balls.
"""

from typing import Any, Final

import numpy as np

from model.board import PADDLE_ARMS
from model.design import MOST_PARTS

# Numba's records have no static type. The names say which layout is meant.
World = Any
Body = Any
Shape = Any
Row = Any
Spec = Any
Records = Any

BOUNDARY, RAMP, DOMINO, WHEEL, PENDULUM, GOAL = range(6)
FLOOR_BODY, CEILING_BODY, LEFT_WALL_BODY, RIGHT_WALL_BODY = range(4)
FIRST_PART: Final = 4
CONTACT, FALL, ARRIVAL = range(3)
RUNNING, REACHED_GOAL, SETTLED, TIMED_OUT, NO_ROOM = range(5)
NONE: Final = -1

BODIES: Final = FIRST_PART + MOST_PARTS
SHAPES: Final = FIRST_PART + MOST_PARTS * (1 + PADDLE_ARMS)
TOUCHES: Final = 16
ROWS: Final = 4096
EPISODES: Final = 2048
BALL_COLUMNS: Final = 5
FIRST_BALL_KEY: Final = BODIES * BODIES * 2


def _record(floats: str = "", integers: str = "", **nested: Any) -> np.dtype[np.void]:
    fields: list[Any] = [(name, np.float64) for name in floats.split()]
    fields += [(name, np.int64) for name in integers.split()]
    fields += [(name, *layout) if isinstance(layout, tuple) else (name, layout) for name, layout in nested.items()]
    return np.dtype(fields, align=True)


SPEC: Final = _record(
    "x y length angle width height lean radius speed grip phase mass damping direction bounce friction gravity",
    "kind arms",
)
"""A row of a packed design, in the build file's names and units. The first row is the ball, with `gravity`."""

BALL: Final = _record(
    "x y vx vy radius bounce friction"
    " trial_x trial_y give"  # the velocity being solved for, and its change for a unit impulse
    " near_x near_y near_range"  # where the list of nearby shapes was made, and how far it holds
    " ax ay drag_x drag_y"  # while it coasts: its acceleration, and friction's part of that
    " rest_x rest_y moved_at",
    "asleep supports",  # supports: how many of `touches` it sleeps on
)

BODY: Final = _record(
    "trial give spin angle cos sin"
    " x y half_width half_height radius reach"  # reach: from the axis to the furthest moving point
    " mass inertia damping grip"
    " pull"  # a pendulum's angular acceleration from gravity in this substep
    " centre_x centre_y pivot_x half_across half_down"  # a tile's pose, and half of the box around it
    " rock_keep rock_spin rest_angle moved_at held_at"
    " episode_start episode_end entry_speed exit_speed",
    "kind logged fallen"
    " joined_left joined_right"
    " listed paired neighbour_count"  # listed, paired: the last gathering that reached and finished this tile
    " side guessed_left guessed_right"  # the edge that an upright tile tips on, if known; and which its rows assumed
    " in_episode first_shape shape_count",
)
"""A boundary or a part. A boundary's cos, sin is its normal; a wheel's angle stays its phase."""

SHAPE: Final = _record(
    "cos sin"  # an arm's direction at time 0
    " gap slipped_at"  # gap: while it is touched
    " push rub",  # the impulses of the last substep
    "body is_arm touching slipping gripping stuck",
)
"""A convex piece that the ball can touch. An arm that is `slipping` has let go of a pinched ball."""

ROW: Final = _record(
    "nx ny a_normal b_normal a_tangent b_tangent target low high friction normal_mass tangent_mass safe_mass push rub"
    " push_change rub_change push_trend rub_trend",
    "a b key",
)
"""One contact among the ball and two bodies. Its normal speed is n · v + a_normal ω_a + b_normal ω_b."""

EVENT: Final = _record("t x y speed_before speed_after", "kind body")
EPISODE: Final = _record("start end entry_speed exit_speed", "body")
ACCOUNT: Final = _record("motor_work impact_loss friction_loss damping_loss")
STORES: Final = _record(
    "ball_kinetic ball_potential pendulum_kinetic pendulum_potential domino_kinetic domino_potential"
)
ENERGY: Final = _record(stores=STORES, account=ACCOUNT)
SUMMARY: Final = _record("goal_time closest", "outcome fallen")

WORLD: Final = _record(
    "gravity time closest_squared goal_time",
    "step last_step coast_until coast_check through_goal outcome moved fallen gathering open_episodes"
    " body_count shape_count tile_count pendulum_count goal_count rotor_count motor_count"
    " near_count touch_count awake_count listed_count row_count event_count episode_count sample_count",
    ball=BALL,
    account=ACCOUNT,
    touches=(np.int64, (TOUCHES,)),
    tiles=(np.int64, (MOST_PARTS,)),
    listed=(np.int64, (MOST_PARTS,)),  # the awake tiles, then those that they or the ball may disturb
    pendulums=(np.int64, (MOST_PARTS,)),
    goals=(np.int64, (MOST_PARTS,)),
    rotors=(np.int64, (MOST_PARTS,)),
    near=(np.int64, (SHAPES,)),
    bodies=(BODY, (BODIES,)),
    shapes=(SHAPE, (SHAPES,)),
    rows=(ROW, (ROWS,)),
    events=(EVENT, (BODIES + MOST_PARTS,)),
    episodes=(EPISODE, (EPISODES,)),
    neighbours=(np.int16, (BODIES, MOST_PARTS)),
    warm=(np.float64, (FIRST_BALL_KEY + SHAPES, 2)),  # each contact's push and rub over the last step, by key
)
_FIELDS: Final[Any] = WORLD.fields
COUNTS_END: Final = _FIELDS["touches"][1]
BODIES_START: Final = _FIELDS["bodies"][1]
SHAPES_START: Final = _FIELDS["shapes"][1]
"""Byte offsets of what must be zero at the start. The rest of a world is always written before it is read."""
BODY_BYTES: Final = BODY.itemsize
SHAPE_BYTES: Final = SHAPE.itemsize
