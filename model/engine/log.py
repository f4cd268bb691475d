"""What a run records as it goes: events, contacts with wheels, samples."""

import math

from model.engine.collide import gap_between
from model.engine.cords import coil_energy, is_slack, measure_cord
from model.engine.geometry import centre_of, centre_speed
from model.engine.jit import kernel
from model.engine.motion import kinetic_energy, potential_energy
from model.engine.neighbours import pair_number
from model.engine.records.bodies import SLIDING
from model.engine.records.layout import NONE, Array
from model.engine.records.results import AT_LIMIT, CONTACT, EPISODES, EVENTS, FLOWS, EventRecord
from model.engine.records.rows import LOGGED, Row
from model.engine.records.world import World
from model.engine.settings import EPISODE_GAP, HOLDING
from model.runs.run import STEPS_PER_SECOND

_FLOWS = len(FLOWS)


@kernel
def log_event(world: World, kind: int, target: int, by: int, t: float, x: float, y: float) -> EventRecord:
    """The table's last place is spare: a run that needs it is over."""
    event = world.events[world.event_count]
    if world.event_count < EVENTS - 1:
        world.event_count += 1
    else:
        world.outcome = AT_LIMIT
    event.kind, event.target, event.by, event.t, event.x, event.y = kind, target, by, t, x, y
    event.speed_before = event.speed_after = 0.0 if by == NONE else centre_speed(world.bodies[by])
    return event


@kernel
def update_speeds(world: World, first: int, kind: int) -> None:
    """Give the events of one kind since `first` the speed of now as their speed after."""
    for index in range(first, world.event_count):
        event = world.events[index]
        if event.kind == kind:
            event.speed_after = centre_speed(world.bodies[event.by])


@kernel
def _striker(world: World, row: Row) -> int:
    a, b = world.bodies[row.a], world.bodies[row.b]
    if a.log.tracked == b.log.tracked:
        return int(row.a if centre_speed(a) > centre_speed(b) + 1e-6 else row.b)
    return int(row.a if a.log.tracked > b.log.tracked else row.b)


@kernel
def _begin_episode(world: World, row: Row, by: int) -> None:
    if world.episode_count == EPISODES:
        world.outcome = AT_LIMIT
        return
    episode = world.episodes[world.episode_count]
    episode.wheel, episode.by, episode.start, episode.end = row.a + row.b - by, by, world.time, world.time
    episode.entry_speed = episode.exit_speed = centre_speed(world.bodies[by])
    world.pairs[row.pair].episode = world.open_episodes[world.open_count] = world.episode_count
    world.episode_count += 1
    world.open_count += 1


@kernel
def note_contacts(world: World, solved: bool) -> None:
    """Log what is new about the rows that touch or, once they are `solved`, that push."""
    for index in range(world.row_count):
        row = world.rows[index]
        if not row.is_news or not (row.normal_impulse > 0 if solved else row.touching != 0):
            continue
        by = _striker(world, row)
        if not world.pair_flags[row.pair] & LOGGED:
            world.pair_flags[row.pair] |= LOGGED
            x, y = row.x - row.nx * row.radius, row.y - row.ny * row.radius
            log_event(world, CONTACT, row.a + row.b - by, by, world.time, x, y)
        if row.grip != NONE:
            if world.pairs[row.pair].episode == NONE:
                _begin_episode(world, row, by)
            world.pairs[row.pair].held = world.gathering


@kernel
def watch_episodes(world: World) -> None:
    """Extend the episodes whose bodies touch, and end those whose bodies are clear of each other."""
    kept = 0
    for place in range(world.open_count):
        episode = world.episodes[world.open_episodes[place]]
        pair, gap = world.pairs[pair_number(episode.wheel, episode.by)], 0.0
        if world.bodies[episode.by].near.listed == world.gathering:
            gap = gap_between(world, episode.wheel, episode.by, EPISODE_GAP)
        if gap <= HOLDING or (pair.held == world.gathering and not world.exact):
            episode.end, episode.exit_speed = world.time, centre_speed(world.bodies[episode.by])
        if gap > EPISODE_GAP:
            pair.episode = NONE
        else:
            world.open_episodes[kept] = world.open_episodes[place]
            kept += 1
    world.open_count = kept


@kernel
def _measure_energy(world: World, energy: Array, at: int) -> None:
    """A row has each store's kinetic and potential energy, the coils', and the flows. A waiting launch is potential."""
    for place in range(world.sampled_count):
        body = world.bodies[world.sampled[place]]
        if body.mass > 0:
            waiting = 0.0 if body.moves else kinetic_energy(body, body.launch.vx, body.launch.vy, body.launch.spin)
            energy[at, 2 * body.log.store] += kinetic_energy(body, body.vx, body.vy, body.spin)
            energy[at, 2 * body.log.store + 1] += potential_energy(world, body) + waiting
    flows = energy.shape[1] - _FLOWS
    energy[at, flows - 1] = coil_energy(world)
    energy[at, flows], energy[at, flows + 1] = world.motor_work, world.impact_loss
    energy[at, flows + 2], energy[at, flows + 3] = world.friction_loss, world.damping_loss
    energy[at, flows + 4], energy[at, flows + 5] = world.push_work, world.fan_work
    energy[at, flows + 6], energy[at, flows + 7] = world.upthrust_work, world.drag_loss


@kernel
def _read_cords(world: World, samples: Array, at: int, column: int) -> None:
    """A rope's tension is the mean over the substeps on either side of its sample, so the last is only now known."""
    for number in range(world.joint_count):
        joint = world.joints[number]
        if joint.sampled:
            measure_cord(world, joint)
            if joint.rigid:
                samples[at, column], samples[at, column + 1] = joint.force, -joint.gap if is_slack(joint) else 0.0
                if at > 0:
                    samples[at - 1, column] = joint.reading_impulse / joint.reading_span
                joint.reading_impulse, joint.reading_span, joint.read_at = (
                    joint.force * joint.span,
                    joint.span,
                    world.time,
                )
            else:
                samples[at, column] = 0.0 - joint.stiffness * joint.gap - joint.damping * joint.opening
                samples[at, column + 1] = 0.0 - joint.gap
            column += 2


@kernel
def take_sample(world: World, samples: Array, energy: Array) -> None:
    """Fill the next row: t, then for each body its track, its angle and spin in degrees, and its travel and speed;
    then each cord's tension and extension.
    """
    at, column = world.sample_count, 1
    samples[at, 0] = world.step / STEPS_PER_SECOND
    for place in range(world.sampled_count):
        body = world.bodies[world.sampled[place]]
        if body.log.tracked:  # Adding zero turns -0 into 0.
            x, y, vx, vy = centre_of(body)
            samples[at, column], samples[at, column + 1] = x, y
            samples[at, column + 2], samples[at, column + 3] = vx + 0.0, vy + 0.0
            column += 4
        if body.log.turns:
            degrees = body.log.angle_sign * (180 / math.pi)
            samples[at, column], samples[at, column + 1] = degrees * body.angle + 0.0, degrees * body.spin + 0.0
            column += 2
        elif body.motion == SLIDING:
            samples[at, column], samples[at, column + 1] = body.travel + 0.0, body.vx + 0.0
            column += 2
    _read_cords(world, samples, at, column)
    if len(energy):
        _measure_energy(world, energy, at)
    world.sample_count += 1
