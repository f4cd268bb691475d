"""The impulses that satisfy an island. Without joints, sweeps find them. With joints, sweeps and elimination take turns."""

from model.engine.elimination import eliminate
from model.engine.equations import giving_way, relax_joints
from model.engine.jit import kernel
from model.engine.records.rows import Island
from model.engine.records.world import World
from model.engine.settings import CROWD, MOST_ELIMINATIONS, MOST_SWEEPS, MOST_WORK, SINK_SPEED
from model.engine.solver import is_loose_crowd, shortfall, sweep_rows

_SWEEPS_BETWEEN = 10


@kernel
def _solve_joined(world: World, island: Island, kinds: int, tolerance: float, slack: float) -> bool:
    is_crowd = is_loose_crowd(island)
    for turn in range(MOST_ELIMINATIONS):
        right = relax_joints(world, island, tolerance, turn % 2 == 1)
        right &= sweep_rows(world, island, kinds, tolerance, slack, 1)
        if is_crowd and not right:
            sweep_rows(world, island, kinds, tolerance, slack, _SWEEPS_BETWEEN)
        if is_crowd or not right:  # A crowd's tolerance is too loose for a joint.
            eliminate(world, island, kinds, is_crowd)
        if giving_way(world, island) > SINK_SPEED or world.work > MOST_WORK:
            return False
        if right:
            return True
        if turn > 1 and is_crowd and island.end_row - island.first_row > CROWD and shortfall(world, island) < slack:
            return False
    return False


@kernel
def solve(world: World, island: Island, kinds: int, tolerance: float, slack: float) -> bool:
    """Tell whether it converged. Joints act whichever `kinds` of impulse the contacts may change."""
    if island.end_joint > island.first_joint:
        return _solve_joined(world, island, kinds, tolerance, slack)
    return sweep_rows(world, island, kinds, tolerance, slack, MOST_SWEEPS)
