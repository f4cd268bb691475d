"""The impulses that satisfy an island. Sweeps find them, and take turns with elimination if there are joints."""

from model.engine.elimination import eliminate
from model.engine.equations import giving_way, relax_joints
from model.engine.geometry import larger, smaller
from model.engine.jit import kernel
from model.engine.records.rows import Island
from model.engine.records.world import World
from model.engine.settings import CROWD, MOST_ELIMINATIONS, MOST_SWEEPS, MOST_WORK, SINK_SPEED
from model.engine.solver import is_loose_crowd, shortfall, sweep_rows

_SWEEPS_BETWEEN = 10


@kernel
def _solve_in_turns(world: World, island: Island, kinds: int, tolerance: float, slack: float) -> bool:
    """Contacts that hold a thing in more ways than it can move never quite agree, so each turn asks for less."""
    is_crowd = is_loose_crowd(island)
    loosest = tolerance if is_crowd else larger(tolerance, slack / 100)
    for turn in range(MOST_ELIMINATIONS):
        right = relax_joints(world, island, tolerance, turn & 1 == 1)
        right &= sweep_rows(world, island, kinds, tolerance, slack, 1)
        if is_crowd and not right:
            sweep_rows(world, island, kinds, tolerance, slack, _SWEEPS_BETWEEN)
        if is_crowd or not right:  # A crowd's tolerance is too loose for a joint.
            right |= eliminate(world, island, kinds, is_crowd, turn)
        if world.work > MOST_WORK or (world.turning_count and giving_way(world, island) > SINK_SPEED):
            return False
        if right:
            return True
        if turn > 1 and island.end_row - island.first_row > CROWD // 2 and shortfall(world, island) < slack:
            return False
        if turn > 0:
            tolerance = smaller(4 * tolerance, loosest)
    return False


@kernel
def solve(world: World, island: Island, kinds: int, tolerance: float, slack: float) -> bool:
    """Tell whether it converged. Joints act whichever `kinds` of impulse the contacts may change.

    Sweeps can fail on a few bodies whose masses differ a thousandfold. If a wheel turns, that is how a jam shows.
    """
    if not island.joined_count:
        solved = sweep_rows(world, island, kinds, tolerance, slack, MOST_SWEEPS)
        if solved or world.turning_count or is_loose_crowd(island) or shortfall(world, island) < SINK_SPEED:
            return solved
    return _solve_in_turns(world, island, kinds, tolerance, slack)
