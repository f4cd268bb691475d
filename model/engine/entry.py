"""The compiled functions that Python calls. `worlds` is an array of one `WORLD`, and `memory` the same as bytes."""

import math

from model.engine.build import build
from model.engine.chain import confirm
from model.engine.coast import coast
from model.engine.jit import entry_point, kernel
from model.engine.log import take_sample, watch_episodes
from model.engine.records import AT_LIMIT, REACHED_GOAL, RUNNING, SETTLED, TIMED_OUT, Records, World
from model.engine.rest import has_settled
from model.engine.sensors import watch_distance
from model.engine.settings import MOST_WORK
from model.engine.stepper import solve_step
from model.run import STEPS_PER_SECOND


@kernel
def _go_on(world: World, until: int) -> None:
    """Take steps up to this one, or until the run ends."""
    while world.outcome == RUNNING and world.step < until:
        world.step += 1
        if world.step <= world.coast_until:
            world.time = world.step / STEPS_PER_SECOND
            coast(world)
        else:
            solve_step(world, world.step / STEPS_PER_SECOND)
            if world.goal_time < math.inf and not world.through_goal:
                world.outcome = REACHED_GOAL
            elif world.work >= MOST_WORK:
                world.outcome = AT_LIMIT
            elif world.outcome == RUNNING and has_settled(world):
                world.outcome = SETTLED
        if world.surveying:
            watch_distance(world)
        if world.step >= world.last_step and world.outcome == RUNNING:
            world.outcome = TIMED_OUT


@entry_point
def start(worlds: Records, memory: Records, settings: Records, bodies: Records, shapes: Records) -> None:
    build(worlds[0], memory, settings[0], bodies, shapes)


@entry_point
def advance(worlds: Records, steps: int, stride: int, samples: Records, energy: Records) -> None:
    """Take up to this many steps, sampling at every `stride`th. `energy` is zeroed, or empty if it is not wanted."""
    world = worlds[0]
    until = world.step + steps
    while True:
        if world.outcome != RUNNING or world.step == world.sample_count * stride:
            take_sample(world, samples, energy)
        if world.outcome != RUNNING:
            watch_episodes(world)
            for place in range(world.awake_count):
                confirm(world, world.awake[place])
        if world.outcome != RUNNING or world.step == until:
            return
        _go_on(world, min(until, world.sample_count * stride))


@entry_point
def survey(
    worlds: Records, memory: Records, settings: Records, bodies: Records, shapes: Records, out: Records, stop: Records
) -> None:
    """Run each design in turn for its summary alone, until `stop[0]` is set."""
    world = worlds[0]
    for index in range(len(settings)):
        if stop[0]:
            return
        build(world, memory, settings[index], bodies[index], shapes[index])
        world.surveying = world.zone_count
        watch_distance(world)
        _go_on(world, world.last_step)
        summary = out[index]
        summary.outcome, summary.fallen = world.outcome, world.fallen
        summary.goal_time, summary.closest = world.goal_time, world.closest
