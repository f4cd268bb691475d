"""The compiled functions that Python calls. `worlds` is an array of one `WORLD`, and `memory` the same as bytes."""

import math

from model.engine.build import build
from model.engine.jit import entry_point
from model.engine.log import take_sample, watch_episodes
from model.engine.records import BODIES, EPISODES, RUNNING, Records
from model.engine.settings import MOST_SUBSTEPS
from model.engine.stepper import step


@entry_point
def start(worlds: Records, memory: Records, table: Records, last_step: int, through_goal: bool) -> None:
    build(worlds[0], memory, table, last_step, through_goal)


@entry_point
def advance(worlds: Records, steps: int, stride: int, columns: Records, energy: Records) -> None:
    """Take up to this many steps, sampling at every `stride`th. `energy` is zeroed, or empty if it is not wanted.

    Stops early if the run ends, or so that the caller can empty `episodes`.
    """
    world = worlds[0]
    until = world.step + steps
    while True:
        over = world.outcome != RUNNING
        if over or world.step == world.sample_count * stride:
            take_sample(world, columns, energy)
        if over:
            watch_episodes(world, True)
        if over or world.step == until or world.episode_count > EPISODES - 2 * (BODIES + MOST_SUBSTEPS):
            return
        step(world)


@entry_point
def survey(worlds: Records, memory: Records, tables: Records, steps: int, summaries: Records, stop: Records) -> None:
    """Run each table in turn for its summary alone, until `stop[0]` is set."""
    world = worlds[0]
    for index in range(len(tables)):
        if stop[0]:
            return
        build(world, memory, tables[index], steps, False)
        while world.outcome == RUNNING:
            step(world)
        summary = summaries[index]
        summary.outcome, summary.fallen = world.outcome, world.fallen
        summary.goal_time, summary.closest = world.goal_time, math.sqrt(world.closest_squared)
