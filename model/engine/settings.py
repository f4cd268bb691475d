"""Every constant and tolerance of the stepper, with its unit and reason."""

from typing import Final

from model.run import STEPS_PER_SECOND

STEP: Final = 1 / STEPS_PER_SECOND

# The model

FALLEN: Final = 0.8
"""rad. A domino that leans further has fallen."""
TILE_DENSITY: Final = 0.25 / (12 * 70)
"""Ball masses per px². The default domino weighs a quarter of the ball."""
TILE_FRICTION: Final = 0.25
"""Between two tiles. A wall has none against a tile."""
ROCKING_SHARE: Final = 0.5
"""Of the spin that an ideal block keeps when it rocks onto its other edge, a tile keeps this share."""
SMALLEST_ROCK: Final = 0.01
"""rad. A tile that would rock less than this stays upright."""
GRIP_TIME: Final = 0.1
"""s. While a contact lasts, a wheel passes on its `grip` share of the remaining slip in this time."""
DRIVEN_SPEED_LIMIT: Final = 4000.0
"""px/s. Where a wheel turns, the ball takes no bounce that would leave it faster, so blows cannot build for ever."""
PINCH_SPEED: Final = 200.0
"""px/s. An arm lets go of a ball that it would squeeze out at this much over twice its tip speed."""
FREE_PLACE_RANGE: Final = 170.0
"""px. Just far enough to lift the largest ball out of the middle of the largest wheel."""
FREE_PLACE_GRID: Final = 2.0
"""px between the places that are tried."""

# The ball's contacts

ROUNDING: Final = 1e-9
"""px or px/s. Anything smaller is rounding error."""
TOUCHING: Final = 1e-6
"""px. A gap this small is a contact."""
HOLDING: Final = 0.02
"""px. A contact that bears load lasts up to this gap, so following a curve is one contact."""
SINKING: Final = 0.002
"""px. A substep that would take the ball deeper than this into what it touches is halved."""
EPISODE_GAP: Final = 0.25
"""px. A hop too small to see does not break a contact with a wheel."""
JOIN_GAP: Final = 0.75
"""px. A ramp's end this near another's centre line is joined to it: whole-number positions are close enough."""
JOIN_ANGLE: Final = 0.02
"""rad. Ramps that differ less are in line."""
JOIN_COSINE: Final = 0.92
"""A joined end acts as the flat face where its normal is this close to the face's: a step of JOIN_GAP."""
NEARBY: Final = 30.0
"""px that the ball may travel before the list of shapes near it is made again."""

LONGEST_COAST: Final = 64 * STEP
"""s. How far ahead the path is searched for a stretch of steady acceleration."""
COAST_RETRY: Final = 6
"""Steps between searches that find none."""

# Dominoes

TILE_STRIDE: Final = 2.0
"""px. Half the thinnest tile: the furthest that a corner moves in one substep."""
TILE_TURN: Final = 0.02
"""rad. The furthest that a tile turns in one substep: its corners move on arcs, but are solved as if on lines."""
TILE_MARGIN: Final = 0.3
"""px. Tiles this near each other are always solved together."""
TILE_SLOP: Final = 0.05
"""px of overlap that is left alone, so that tiles at rest are not pushed about."""
RECOVERY: Final = 0.03
"""Deeper overlap is undone at this share of the speed that things have, so it never sets still ones moving."""

# Rest

SMALLEST_BOUNCE: Final = 0.25 * STEP
"""s. Times gravity, the slowest impact that still bounces (unless `bounce` is 1). Its hop lasts under a step."""
TILE_REST: Final = 0.02 * STEP
"""s. Times gravity, the speed under which a supported tile, or what it bears on, is still."""
STILL: Final = 1e-6
"""px/s. Anything slower is still."""
SMALLEST_SWING: Final = 0.02
"""px. A pendulum that swings less far is still."""
REST_TIME: Final = 0.1
"""s for which something must be still to count as at rest."""

# Bounds on the work of one step

SOLVER_SHARE: Final = 1e-3
"""Tiles' velocities are solved to this share of the fastest tile's."""
MOST_SWEEPS: Final = 600
"""Over the rows, in one solve. Two or three are usual; a jam of light and heavy tiles takes hundreds."""
MOST_PINCH_SWEEPS: Final = 40
"""Where an arm may be crushing the ball there can be no solution, so the search ends early."""
MOST_IMPACT_ROUNDS: Final = 4
"""At one instant. Any approach that is left is turned back by the next substep's forces, which lose nothing."""
MOST_PROBES: Final = 24
"""Along the path toward one shape. If they do not arrive, the substep ends where they got to."""
MOST_REPLANS: Final = 4
"""Of one substep, when solving it shows that an assumption was wrong."""
SHORTEST_SPAN: Final = STEP / 16
"""s. Only a hit makes a substep shorter than this."""
BOB_TURN: Final = 0.2
"""rad. The furthest that a pendulum turns in one substep."""
MOST_EXACT_SUBSTEPS: Final = 32
"""After this many in one step, the ball meets surfaces at the start of a substep rather than on arrival."""
MOST_SUBSTEPS: Final = 160
"""After this many, hits are no longer looked for. It is a last guard against a step that never ends."""
