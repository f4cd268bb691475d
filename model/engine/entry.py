"""The compiled functions that Python calls. `worlds` is an array of one `WORLD`, and `memory` the same as words."""

import math

from model.engine.build import build
from model.engine.chain import confirm
from model.engine.coast import coast
from model.engine.jit import entry_point, kernel
from model.engine.log import take_sample, watch_episodes
from model.engine.records.layout import Array
from model.engine.records.results import AT_LIMIT, IMPULSES, REACHED_GOAL, RUNNING, SETTLED, TIMED_OUT
from model.engine.records.world import World
from model.engine.rest import has_settled
from model.engine.sensors import watch_distance
from model.engine.settings import MOST_WORK, SLICE_WORK
from model.engine.stepper import solve_step
from model.runs.run import STEPS_PER_SECOND


@kernel
def _is_log_full(world: World) -> bool:
    return world.impulses_kept > IMPULSES // 4


@kernel
def _go_on(world: World, until: int, most_work: int) -> None:
    """Take steps up to this one, or until the run ends or has done this much work."""
    while world.outcome == RUNNING and world.step < until and world.work < most_work and not _is_log_full(world):
        if world.step < world.coast_until:
            steps = min(until, world.coast_until) - world.step if world.all_free and not world.surveying else 1
            world.step += steps
            world.time = world.step / STEPS_PER_SECOND
            coast(world, steps)
            if world.surveying:
                watch_distance(world)
        else:
            world.step += 1
            solve_step(world, world.step / STEPS_PER_SECOND)
            if world.goal_time < math.inf and not world.through_goal:
                world.outcome = REACHED_GOAL
            elif world.work >= MOST_WORK:
                world.outcome = AT_LIMIT
            elif world.outcome == RUNNING and has_settled(world):
                world.outcome = SETTLED
        if world.step >= world.last_step and world.outcome == RUNNING:
            world.outcome = TIMED_OUT


@entry_point
def start(worlds: Array, memory: Array, packed: Array) -> None:
    build(worlds[0], memory, packed)


@entry_point
def advance(worlds: Array, steps: int, stride: int, samples: Array, energy: Array) -> None:
    """Take a slice of up to this many steps, sampling every `stride`th. `energy` is zeroed, or empty if not wanted."""
    world = worlds[0]
    until, most_work = world.step + steps, world.work + SLICE_WORK
    while True:
        if world.outcome != RUNNING or world.step == world.sample_count * stride:
            take_sample(world, samples, energy)
        if world.outcome != RUNNING:
            watch_episodes(world)
            for place in range(world.awake_count):
                confirm(world, world.awake[place])
        if world.outcome != RUNNING or world.step == until or world.work >= most_work or _is_log_full(world):
            return
        _go_on(world, min(until, world.sample_count * stride, world.last_step), most_work)


@entry_point
def survey(worlds: Array, memory: Array, designs: Array, summaries: Array, done: int) -> int:
    """Go on for one slice with running each design for its summary alone. Return how many are now done.

    `summaries` is zeroed at first, and the world is left alone between slices.
    """
    world, left = worlds[0], SLICE_WORK
    while done < len(designs) and left > 0:
        summary = summaries[done]
        if not summary.begun:
            build(world, memory, designs[done])
            summary.begun, world.surveying = 1, world.zone_count
        left += world.work
        _go_on(world, world.last_step, left)
        left -= world.work
        summary.outcome, summary.fallen = world.outcome, world.fallen
        summary.goal_time, summary.closest = world.goal_time, world.closest
        done += world.outcome != RUNNING
    return done
