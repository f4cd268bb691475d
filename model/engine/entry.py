"""The compiled functions that Python calls. `worlds` is an array of one `WORLD`."""

import math

from model.engine.build import build
from model.engine.jit import entry_point
from model.engine.log import take_sample, watch_episodes
from model.engine.records import BODIES, EPISODES, RUNNING, WIPED_BYTES, Records
from model.engine.settings import MOST_SUBSTEPS
from model.engine.stepper import step


@entry_point
def start(worlds: Records, table: Records) -> None:
    build(worlds[0], table)


@entry_point
def advance(worlds: Records, steps: int, samples: Records, turns: Records) -> None:
    """Take up to this many steps. Stops early if the run ends, or so that the caller can empty `episodes`."""
    world = worlds[0]
    until = world.step + steps
    while True:
        over = world.outcome != RUNNING
        if over or world.step == world.sample_count * world.stride:
            take_sample(world, samples, turns)
        if over:
            watch_episodes(world, over)
        if over or world.step == until or world.episode_count > EPISODES - 2 * (BODIES + MOST_SUBSTEPS):
            return
        step(world)


@entry_point
def survey(worlds: Records, memory: Records, tables: Records, steps: int, summaries: Records, stop: Records) -> None:
    """Run each table in turn for its summary alone, until `stop[0]` is set. `memory` is `worlds` as bytes."""
    world = worlds[0]
    for index in range(len(tables)):
        if stop[0]:
            return
        for byte in range(WIPED_BYTES):
            memory[byte] = 0
        world.last_step = steps
        build(world, tables[index])
        while world.outcome == RUNNING:
            step(world)
        summary = summaries[index]
        summary.outcome, summary.fallen = world.outcome, world.fallen
        summary.goal_time, summary.closest = world.goal_time, math.sqrt(world.closest_squared)
