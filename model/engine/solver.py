"""Contact rows, and the impulses that satisfy them (projected Gauss-Seidel on the `trial` velocities)."""

import math

from model.engine.geometry import clamp
from model.engine.jit import inlined, kernel
from model.engine.records import DOMINO, FLOOR_BODY, ROWS, WHEEL, Row, World
from model.engine.settings import MOST_PINCH_SWEEPS, MOST_SWEEPS, STEP


@kernel
def touches_a(world: World, kind: int) -> bool:
    found = False
    for place in range(world.touch_count):
        found |= world.bodies[world.shapes[world.touches[place]].body].kind == kind
    return found


@kernel
def new_row(world: World, a: int, b: int, key: int) -> Row:
    """A frictionless row that only pushes. The floor stands in for an absent body."""
    world.row_count = min(world.row_count + 1, ROWS)
    row = world.rows[world.row_count - 1]
    row.a, row.b, row.key = a, b, key
    row.nx = row.ny = row.a_normal = row.a_tangent = row.b_normal = row.b_tangent = 0.0
    row.target = row.low = row.friction = row.push = row.rub = 0.0
    row.high = math.inf
    return row


@kernel
def normal_speed(world: World, row: Row) -> float:
    ball = world.ball
    turning = row.a_normal * world.bodies[row.a].trial + row.b_normal * world.bodies[row.b].trial
    return float(row.nx * ball.trial_x + row.ny * ball.trial_y + turning)


@kernel
def slip_speed(world: World, row: Row) -> float:
    ball = world.ball
    turning = row.a_tangent * world.bodies[row.a].trial + row.b_tangent * world.bodies[row.b].trial
    return float(row.nx * ball.trial_y - row.ny * ball.trial_x + turning)


@kernel
def apply(world: World, row: Row, push: float, rub: float) -> None:
    """The one place where a contact changes a velocity."""
    a = world.bodies[row.a]
    a.trial += a.give * (row.a_normal * push + row.a_tangent * rub)
    if row.b != FLOOR_BODY:
        b = world.bodies[row.b]
        b.trial += b.give * (row.b_normal * push + row.b_tangent * rub)
    else:
        ball = world.ball
        ball.trial_x += ball.give * (row.nx * push - row.ny * rub)
        ball.trial_y += ball.give * (row.ny * push + row.nx * rub)


@kernel
def tally(world: World, row: Row, push: float, rub: float, normal: float, slip: float) -> None:
    """Book the work of impulses that acted while the contact had these mean speeds."""
    account = world.account
    account.impact_loss -= push * normal
    account.friction_loss -= rub * slip
    body = world.bodies[row.a]
    if body.kind == WHEEL:
        account.motor_work -= body.spin * (row.a_normal * push + row.a_tangent * rub)


@kernel
def strike(world: World, row: Row, push: float, rub: float) -> None:
    """Apply an instant's impulses and book their work."""
    normal, slip = normal_speed(world, row), slip_speed(world, row)
    apply(world, row, push, rub)
    tally(world, row, push, rub, (normal + normal_speed(world, row)) / 2, (slip + slip_speed(world, row)) / 2)


@kernel
def _mass(give: float) -> float:
    return 1 / give if give > 1e-9 else 0.0


@kernel
def weigh_rows(world: World) -> None:
    for index in range(world.row_count):
        row = world.rows[index]
        a, b = world.bodies[row.a].give, world.bodies[row.b].give
        ball = world.ball.give * (row.nx * row.nx + row.ny * row.ny)
        give = ball + a * row.a_normal * row.a_normal + b * row.b_normal * row.b_normal
        # The friction that a push allows can move the contact more than the push does, and a correction overshoot.
        by_friction = row.friction * abs(a * row.a_normal * row.a_tangent + b * row.b_normal * row.b_tangent)
        row.normal_mass, row.safe_mass = _mass(give), _mass(max(give, 0.8 * (give + by_friction)))
        row.tangent_mass = _mass(ball + a * row.a_tangent * row.a_tangent + b * row.b_tangent * row.b_tangent)


@kernel
def warm_start(world: World, span: float) -> None:
    """Begin from the last step's forces."""
    share = span * (1 / STEP)
    for index in range(world.row_count):
        row = world.rows[index]
        if row.normal_mass > 0:
            row.push = clamp(world.warm[row.key, 0] * share, row.low, row.high)
        if row.friction > 0:
            limit = row.friction * row.push
            row.rub = clamp(world.warm[row.key, 1] * share, -limit, limit)
        apply(world, row, row.push, row.rub)


@kernel
def book_rows(world: World, span: float) -> None:
    """After a substep, with `trial` holding its mean velocities: book the work and remember the forces."""
    kept = 1 - span * (1 / STEP)
    for index in range(world.row_count):
        row = world.rows[index]
        world.warm[row.key, 0] = world.warm[row.key, 0] * kept + row.push
        world.warm[row.key, 1] = world.warm[row.key, 1] * kept + row.rub
        # A row that can also pull is an upright tile's weight, whose work is height gained.
        if row.low == 0 and (row.push != 0 or row.rub != 0):
            tally(world, row, row.push, row.rub, normal_speed(world, row), slip_speed(world, row))


@inlined
def _relax(world: World, row: Row, tolerance: float) -> bool:
    """Correct one row; tell whether it was already right."""
    push = clamp(row.push + (row.target - normal_speed(world, row)) * row.safe_mass, row.low, row.high)
    more = push - row.push
    right = abs(more) <= tolerance * row.safe_mass
    if push == 0 and more == 0 and row.rub == 0:  # Most rows are only near, and bear nothing.
        return True
    row.push = push
    row.push_change += more
    apply(world, row, more, 0.0)
    if row.friction > 0:
        limit = row.friction * push
        rub = clamp(row.rub - slip_speed(world, row) * row.tangent_mass, -limit, limit)
        more = rub - row.rub
        right &= abs(more) <= tolerance * row.tangent_mass
        row.rub = rub
        row.rub_change += more
        apply(world, row, 0.0, more)
    return bool(right)


@kernel
def _relax_pair(world: World, one: Row, two: Row) -> None:
    """Correct two of the ball's rows together. One at a time, a narrow wedge takes thousands of sweeps."""
    shared = world.ball.give * (one.nx * two.nx + one.ny * two.ny)
    if one.a == two.a:
        shared += world.bodies[one.a].give * one.a_normal * two.a_normal
    first, second = 1 / one.normal_mass, 1 / two.normal_mass
    determinant = first * second - shared * shared
    if determinant < 1e-12 * first * second:
        return
    lack_one, lack_two = -normal_speed(world, one), -normal_speed(world, two)
    more_one = (second * lack_one - shared * lack_two) / determinant
    more_two = (first * lack_two - shared * lack_one) / determinant
    share = 1.0
    if one.push + more_one < 0:
        share = -one.push / more_one
    if two.push + share * more_two < 0:
        share = -two.push / more_two
    one.push += share * more_one
    two.push += share * more_two
    apply(world, one, share * more_one, 0.0)
    apply(world, two, share * more_two, 0.0)


@kernel
def _extrapolate(world: World, last_size: float) -> float:
    """Go on in the direction of the latest sweeps (nonsmooth conjugate gradients). Return the last one's size.

    Sweeps alone crawl when a light tile is caught between heavy ones.
    """
    size = 0.0
    for index in range(world.row_count):
        row = world.rows[index]
        if row.normal_mass > 0:
            size += row.push_change**2 / row.normal_mass
        if row.tangent_mass > 0:
            size += row.rub_change**2 / row.tangent_mass
    share = size / last_size if size < last_size else 0.0
    for index in range(world.row_count):
        row = world.rows[index]
        push, rub = (share * row.push_trend, share * row.rub_trend) if share else (0.0, 0.0)
        row.push_trend, row.rub_trend = push + row.push_change, rub + row.rub_change
        row.push += push
        row.rub += rub
        apply(world, row, push, rub)
    return size


@kernel
def _pushes_too_hard(world: World) -> bool:
    """In a jam, what is left of an earlier impact's huge impulses can drive the tiles apart."""
    power = 0.0
    for index in range(world.row_count):
        row = world.rows[index]
        power += row.push * (normal_speed(world, row) - row.target) + row.rub * slip_speed(world, row)
    return power > 0


@kernel
def _start_cold(world: World) -> None:
    for index in range(world.row_count):
        row = world.rows[index]
        rub = row.rub if row.friction > 0 else 0.0  # Any other is a wheel's grip, which is not solved for.
        apply(world, row, -row.push, -rub)
        row.push, row.rub = 0.0, row.rub - rub
        row.push_change = row.rub_change = 0.0


@kernel
def _sweep(world: World, ball_tolerance: float, tile_tolerance: float, backward: bool) -> tuple[bool, bool]:
    ball_rows, rows = world.touch_count, world.row_count
    ball_right = tiles_right = True
    for index in range(ball_rows):
        ball_right &= _relax(world, world.rows[index], ball_tolerance)
    for index in range(ball_rows, rows):
        tiles_right &= _relax(world, world.rows[rows - 1 - index + ball_rows if backward else index], tile_tolerance)
    return ball_right, tiles_right


@kernel
def _may_be_pinched(world: World) -> bool:
    found = False
    for place in range(world.touch_count if world.row_count == world.touch_count else 0):
        shape = world.shapes[world.touches[place]]
        found |= shape.is_arm != 0 and world.bodies[shape.body].spin != 0
    return found


@kernel
def solve(world: World, ball_tolerance: float, tile_tolerance: float) -> bool:
    """Solve the rows, the ball's first among them. Tell whether the ball's converged."""
    ball_right = tiles_right = True
    size, among_tiles = 0.0, touches_a(world, DOMINO)
    for sweep in range(MOST_PINCH_SWEEPS if _may_be_pinched(world) else MOST_SWEEPS):
        # Sweeping there and back carries a push along a row of tiles in either direction.
        backward = sweep % 2 == 0
        if sweep == MOST_SWEEPS // 2 and world.row_count > world.touch_count and _pushes_too_hard(world):
            _start_cold(world)
            size = 0.0
        if backward and sweep > 0:
            if sweep > 2 and world.row_count > world.touch_count:
                size = _extrapolate(world, size)
            if not ball_right and (sweep == 2 or not among_tiles):
                for one in range(world.touch_count):
                    for two in range(one):
                        _relax_pair(world, world.rows[one], world.rows[two])
            for index in range(world.row_count):
                world.rows[index].push_change = world.rows[index].rub_change = 0.0
        ball_right, tiles_right = _sweep(world, ball_tolerance, tile_tolerance, backward)
        if ball_right and tiles_right:
            break
    return ball_right
