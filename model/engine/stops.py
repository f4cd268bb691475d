"""The kind of row that ends a hinged or sliding body's travel."""

import math

from model.engine.geometry import smaller
from model.engine.jit import kernel
from model.engine.neighbours import pair_number
from model.engine.point_contacts import new_row
from model.engine.records.bodies import GROUND, HINGED, BodyRecord
from model.engine.records.layout import NONE
from model.engine.records.rows import STOP, Island, Row
from model.engine.records.world import World
from model.engine.rocking import rocks_on
from model.engine.rows import is_struck, mass_from, recall_forces
from model.engine.settings import TOUCHING


@kernel
def stop_gaps(body: BodyRecord) -> tuple[float, float]:
    """How far its fastest corner is from its low stop and from its high one."""
    if body.reach == 0 and body.motion == HINGED:
        return math.inf, math.inf
    if body.motion != HINGED:
        return body.travel - body.mount.low_stop, body.mount.high_stop - body.travel
    low, high = (
        0.0 if body.rocker.side > 0 else body.mount.low_stop,
        0.0 if body.rocker.side < 0 else body.mount.high_stop,
    )
    return (body.angle - low) * body.reach, (high - body.angle) * body.reach


@kernel
def _add_stop(world: World, island: Island, index: int, away: float, gap: float) -> None:
    """`away` is 1 at the low stop and -1 at the high one."""
    body = world.bodies[index]
    row = new_row(world, body.first_shape, body.first_shape, int(away), gap)
    row.a, row.b, row.pair, row.kind, row.is_news = GROUND, index, pair_number(index, index), STOP, 0
    row.a_x = row.a_y = row.a_spin = row.b_y = row.passing = row.bounce = row.rolling_resistance = 0.0
    row.friction = row.sliding_friction = 0.0
    row.b_x, row.b_spin = (0.0, away * body.reach) if body.motion == HINGED else (away, 0.0)
    row.a_slip_x = row.a_slip_y = row.a_slip_spin = row.b_slip_x = row.b_slip_y = row.b_slip_spin = 0.0
    row.opening, row.grip, row.touching = row.b_x * body.vx + row.b_spin * body.spin, NONE, gap <= TOUCHING
    row.a_shifts, row.b_shifts, row.start_speed, row.start_slip, row.slip_mass = 0, body.shifts, row.opening, 0.0, 0.0
    recall_forces(row, world.pairs[row.pair])
    island.is_struck |= is_struck(world, row)
    island.least_gap = smaller(island.least_gap, gap)


@kernel
def add_stops(world: World, island: Island, index: int) -> None:
    body = world.bodies[index]
    low, high = stop_gaps(body)
    if low <= body.near.margin:
        _add_stop(world, island, index, 1.0, low)
    if high <= body.near.margin:
        _add_stop(world, island, index, -1.0, high)


@kernel
def aim_stop(row: Row, body: BodyRecord) -> None:
    row.normal_mass = mass_from(body.inverse_x * row.b_x**2 + body.inverse_inertia * row.b_spin**2)


@kernel
def is_stop_watched(row: Row, body: BodyRecord) -> bool:
    """A rocker's landing is timed, if it will go on about its other edge."""
    return row.key == body.rocker.side and rocks_on(body)
