"""What a run records as it goes: events, contacts with wheels, goals, samples."""

import math

from model.board import FLOOR
from model.engine.geometry import length, probe
from model.engine.jit import kernel
from model.engine.records import ARRIVAL, BALL_COLUMNS, DOMINO, EPISODES, FALL, PENDULUM, WHEEL, Body, Records, World
from model.engine.settings import EPISODE_GAP, FALLEN
from model.run import STEPS_PER_SECOND


@kernel
def ball_speed(world: World) -> float:
    return length(world.ball.vx, world.ball.vy)


@kernel
def log_event(world: World, kind: int, body: int, t: float, x: float, y: float, speed: float) -> None:
    event = world.events[world.event_count]
    world.event_count += 1
    event.kind, event.body, event.t, event.x, event.y = kind, body, t, x, y
    event.speed_before = event.speed_after = speed


@kernel
def _enters(goal: Body, x: float, y: float, dx: float, dy: float) -> float:
    """How far along the move d from x, y the goal is entered, as a share; over 1 if it is not."""
    first, last = 0.0, 1.0
    for start, move, half in ((x - goal.x, dx, goal.half_width), (y - goal.y, dy, goal.half_height)):
        if move != 0:
            near, far = (-half - start) / move, (half - start) / move
            first, last = max(first, min(near, far)), min(last, max(near, far))
        elif abs(start) > half:
            return 2.0
    return first if first <= last else 2.0


@kernel
def watch_goals(world: World, dx: float, dy: float) -> None:
    """Look along the move that the ball is about to make. An entry is dated at the end of its step."""
    ball = world.ball
    for place in range(world.goal_count):
        goal = world.bodies[world.goals[place]]
        out_x = max(abs(ball.x + dx - goal.x) - goal.half_width, 0.0)
        out_y = max(abs(ball.y + dy - goal.y) - goal.half_height, 0.0)
        squared = out_x * out_x + out_y * out_y
        world.closest_squared = min(world.closest_squared, squared)
        if squared <= dx * dx + dy * dy and not goal.logged:
            share = _enters(goal, ball.x, ball.y, dx, dy)
            if share <= 1:
                goal.logged = 1
                t = world.step / STEPS_PER_SECOND
                world.closest_squared, world.goal_time = 0.0, min(world.goal_time, t)
                x, y = ball.x + share * dx, ball.y + share * dy
                log_event(world, ARRIVAL, world.goals[place], t, x, y, ball_speed(world))


@kernel
def watch_falls(world: World) -> None:
    for place in range(world.awake_count):
        tile = world.bodies[world.listed[place]]
        if abs(tile.angle) > FALLEN and not tile.fallen:
            tile.fallen = 1
            world.fallen += 1
            t = world.step / STEPS_PER_SECOND
            log_event(world, FALL, world.listed[place], t, tile.centre_x, tile.centre_y, math.nan)


@kernel
def begin_episode(world: World, wheel: Body) -> None:
    wheel.in_episode = 1
    world.open_episodes += 1
    wheel.episode_start = wheel.episode_end = world.time
    wheel.entry_speed = wheel.exit_speed = ball_speed(world)


@kernel
def _end_episode(world: World, index: int) -> None:
    wheel = world.bodies[index]
    wheel.in_episode = 0
    world.open_episodes -= 1
    if world.episode_count < EPISODES:
        episode = world.episodes[world.episode_count]
        world.episode_count += 1
        episode.body, episode.start, episode.end = index, wheel.episode_start, wheel.episode_end
        episode.entry_speed, episode.exit_speed = wheel.entry_speed, wheel.exit_speed


@kernel
def watch_episodes(world: World, run_is_over: bool) -> None:
    """Extend the episodes of wheels that the ball touches, and end those of wheels that it is clear of."""
    for place in range(world.rotor_count):
        wheel = world.bodies[world.rotors[place]]
        if not wheel.in_episode:
            continue
        clear = True
        for index in range(wheel.first_shape, wheel.first_shape + wheel.shape_count):
            shape = world.shapes[index]
            if shape.touching:
                wheel.episode_end, wheel.exit_speed = world.time, ball_speed(world)
                clear = False
            elif clear and not shape.slipping:
                clear = probe(world, shape, world.ball.x, world.ball.y, 0.0)[0] > EPISODE_GAP
        if clear or run_is_over:
            _end_episode(world, world.rotors[place])


@kernel
def _measure_energy(world: World, sample: Records) -> None:
    ball, stores, account = world.ball, sample.stores, sample.account
    stores.ball_kinetic = (ball.vx * ball.vx + ball.vy * ball.vy) / 2
    stores.ball_potential = world.gravity * (FLOOR - ball.y - ball.radius)
    for place in range(world.rotor_count):
        body = world.bodies[world.rotors[place]]
        kinetic, weight = body.inertia * body.spin * body.spin / 2, body.mass * world.gravity
        if body.kind == PENDULUM:
            stores.pendulum_kinetic += kinetic
            stores.pendulum_potential += weight * body.reach * (1 - body.cos)
        elif body.kind == DOMINO:
            stores.domino_kinetic += kinetic
            stores.domino_potential += weight * (body.y - body.centre_y)
    account.motor_work, account.damping_loss = world.account.motor_work, world.account.damping_loss
    account.impact_loss, account.friction_loss = world.account.impact_loss, world.account.friction_loss


@kernel
def take_sample(world: World, columns: Records, energy: Records) -> None:
    """Fill the next place in each column: t, x, y, vx, vy, every rotor's angle, every rotor's spin (degrees)."""
    ball, at, t = world.ball, world.sample_count, world.step / STEPS_PER_SECOND
    columns[0, at], columns[1, at], columns[2, at], columns[3, at], columns[4, at] = t, ball.x, ball.y, ball.vx, ball.vy
    for place in range(world.rotor_count):
        body = world.bodies[world.rotors[place]]
        degrees = math.degrees(-1.0 if body.kind == PENDULUM else 1.0)
        angle = body.angle + body.spin * t if body.kind == WHEEL else body.angle
        columns[BALL_COLUMNS + place, at] = degrees * angle + 0.0  # Adding zero turns -0 into 0.
        columns[BALL_COLUMNS + world.rotor_count + place, at] = degrees * body.spin + 0.0
    if len(energy):
        _measure_energy(world, energy[at])
    world.sample_count += 1
