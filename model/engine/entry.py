"""The compiled functions that Python calls. `worlds` is an array of one `WORLD`."""

from model.engine.build import build
from model.engine.jit import entry_point
from model.engine.log import take_sample, watch_episodes
from model.engine.records import BODIES, EPISODES, RUNNING, Records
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
