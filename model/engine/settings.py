"""Every constant and tolerance of the stepper, with its unit and reason."""

from typing import Final

from model.runs.run import STEPS_PER_SECOND

STEP: Final = 1 / STEPS_PER_SECOND

# The model

FALLEN: Final = 0.8
"""rad. A tile that leans further has fallen."""
PLAIN_FRICTION: Final = 0.25
"""Between two things of which neither has a friction of its own."""
ROCKING_SHARE: Final = 0.5
"""Of the spin that an ideal block keeps when it rocks onto its other edge, a hinged tile keeps this share."""
SMALLEST_ROCK: Final = 0.01
"""rad. A tile that would rock less than this stays upright."""
GRIP_TIME: Final = 0.1
"""s. While a contact lasts, a wheel passes on its `grip` share of the remaining slip in this time."""
DRIVEN_SPEED_LIMIT: Final = 4000.0
"""px/s. Where a wheel turns, nothing takes a bounce that would leave it faster, so blows cannot build for ever."""
PINCH_SPEED: Final = 200.0
"""px/s. A wheel jams rather than squeeze something out at this much over twice its rim speed."""
CRUSH_SHARE: Final = 0.01
"""Of a wheel's rim speed. Contacts that cannot be kept from closing faster than this are being crushed."""
JAM_RETRY: Final = 24
"""Steps between a jammed wheel's tries to turn."""
FREE_PLACE_RANGE: Final = 170.0
"""px. Just far enough to lift the largest ball out of the middle of the largest wheel."""
FREE_PLACE_GRID: Final = 2.0
"""px between the places that are tried."""

# Contacts

ROUNDING: Final = 1e-9
"""px or px/s. Anything smaller is rounding error."""
TOUCHING: Final = 1e-6
"""px. A gap this small is a contact."""
HOLDING: Final = 0.02
"""px. A contact that bears load lasts up to this gap, so following a curve is one contact."""
SLOP: Final = 0.05
"""px of overlap that counts as none."""
SUNK: Final = 0.2
"""px. Deeper overlap is undone, by moving things and not by giving them speed."""
DEEPEST: Final = 0.5
"""px. A run in which deeper overlap cannot be undone is at its limit."""
MARGIN: Final = 0.1
"""px. Even a body at rest has rows for all that is this near."""
EPISODE_GAP: Final = 0.25
"""px. A hop too small to see does not break a contact with a wheel."""
JOIN_GAP: Final = 0.75
"""px. A track's end this near another's centre line is joined to it: whole-number positions are close enough."""
JOIN_ANGLE: Final = 0.02
"""rad. Tracks that differ less are in line."""
HOP: Final = 30.0
"""px. What has touched one strand of a loop rides it until it is this far off, so a bounce does not derail it."""
PASSING: Final = 2.0
SAME_PLACE: Final = 0.3
"""px, and rad of winding. Even what bears a body, or is at the place where it rides, is passed if it is this far in."""
PAST_THE_END: Final = 1e-3
"""px. A substep ends when a ball is this far beyond the face that it was following."""
SKEW: Final = 0.7
"""Rows are ordered by y plus this times their distance from the middle: a slant that common shapes do not have."""
STRIDE: Final = 4.0
"""px. The thinnest part: the furthest that a corner which is near something moves in one substep."""
TURN: Final = 0.08
"""rad. The furthest that a body or a contact's normal turns in such a substep."""
SWING: Final = 0.14
"""rad. The furthest that a hinged body turns, or a spring gets through its cycle, in any substep."""
SKIN: Final = 8.0
SKIN_TIME: Final = 0.08
"""px, and s of its speed, that a body may travel before its neighbours are listed again."""

LONGEST_COAST: Final = 128 * STEP
"""s. How far ahead the path is searched for an interval of steady acceleration."""
COAST_RETRY: Final = 3
"""Steps between searches that find none."""
STICKING_SHARE: Final = 2e-3
"""Of two bodies' speeds. A slip that is slower than this is the solver's error, and they are still stuck."""

# Joints

COMPLIANCE: Final = 1e-9
"""The share by which a joint gives way. It is too little to see, and lets joints that say the same share a load."""
RIPPLE_DAMPING: Final = 0.07
"""The share that damps a joint's ripple soonest, to 0.6 in each substep."""
RIPPLE_SHARE: Final = 0.02
"""Of its bodies' speeds. A loaded joint that opens faster than this has been struck."""
TAUT: Final = 0.002
"""px. A rope with less slack than this is taut. One that bears load stays so up to HOLDING."""
MOST_GAIN: Final = 1e-4
"""Of its kinetic energy and 1 J. An island's joints may give it no more in a substep."""
DRIFT: Final = 0.005
"""px. A substep that would open a joint by more is halved."""
HEALING: Final = 2.0
"""A joint's gap shrinks by e to this power for each radian that one of its bodies turns."""
STIFF_SWING: Final = 1.2
"""rad. The furthest that a light link in a taut chain may get through its shiver in a substep. At 2 it would grow."""
DRAG_PACE: Final = 4.0
"""Substeps in the time that drag would take to stop something."""

# Rest

SMALLEST_BOUNCE: Final = 0.25 * STEP
"""s. Times gravity, the slowest impact that still bounces (unless `bounce` is 1). Its hop lasts under a step."""
RIDING_BOUNCE: Final = 0.9
"""In place of 1, for hops shorter than two steps by what rubs along a drawn track. Each change of curve may start
them. They would never die, and a ball that chatters slips and loses energy to friction."""
CREEP: Final = 0.02 * STEP
"""s. Times gravity, the speed under which bodies that hold each other are still."""
STILL: Final = 1e-6
"""px/s. Anything slower is still."""
SMALLEST_SWING: Final = 0.02
"""px. Something that swings less far is still."""
REST_TIME: Final = 0.1
"""s for which something must be still to count as at rest."""
SKID_TIME: Final = 0.25
"""s for which a ball's slip must fail to shrink before the run says that it cannot roll."""

# The chain

SET_OFF_SPEED: Final = 1.0
"""px/s. To the eye, anything slower is at rest."""
SET_OFF_DISTANCE: Final = 2.0
"""px. A nudge that moves something less, and sets off nothing else, is no link."""
SPED_UP_SPEED: Final = 30.0
SPED_UP_ENERGY: Final = 4.0
"""px/s, and a factor. What already moves is set off if it is brought to this speed, and is either turned back or given
this many times its kinetic energy."""
CAUSE_TIME: Final = 0.5
"""s for which a touch or a gate can be the cause of a slow start."""

# Bounds on the work of one step, and of a run

FEW_BODIES: Final = 3
"""Up to this many that touch are solved almost to rounding."""
SOLVER_SHARE: Final = 1e-3
"""More are solved to this share of the fastest one's speed."""
TALL_STACK: Final = 11
NEARLY_STILL: Final = 10.0
"""Bodies, and px/s. More bodies than this, all slower than this, are solved more closely. The solver's error makes a
stack a little soft, and a tall one would sway under its own weight."""
MOST_SWEEPS: Final = 400
"""Over the rows, in one solve. Two or three are usual; a narrow wedge takes hundreds."""
FEW_LOOSE: Final = 8
"""With no more bodies than this that have no joints, an island that has some is solved almost to rounding."""
MOST_ELIMINATIONS: Final = 30
"""In one solve. None or one is usual."""
CROWD: Final = 64
CROWD_SWEEPS: Final = 500
"""Rows, and rows times sweeps. Past both, a solve ends once no contact is sinking by more than SINK_SPEED."""
SINK_SPEED: Final = 2.0
"""px/s."""
MOST_RECOVERIES: Final = 8
"""Tries in one substep to undo overlap."""
MOST_IMPACT_ROUNDS: Final = 64
"""At one instant, besides one for each row. What is left is finished without a bounce."""
HIT_INCOME: Final = 48
HIT_SAVINGS: Final = 40_000
"""Timing a hit exactly costs a unit for each row and awake body, and more in a crowd. This many units come each step,
and this many can be saved up.

Without any, as in a tumbling pile, hits are taken within the substep in which they come, up to a step and a half early.
"""
SHORTEST_SPAN: Final = STEP / 64
"""s. Only a hit makes a substep shorter than this."""
MOST_WORK: Final = 300_000_000
"""For a run. Each kind of work is counted in units of about 10 ns on a small core."""
SLICE_WORK: Final = 500_000
"""The stepper comes back to Python after the step in which it has done this much."""
