from dashboard.builder.workbench.state import Workbench
from learning.traces.trace import Trace
from model.simulate import simulate


async def board_trace(bench: Workbench, *, energy: bool = False, forces: bool = False) -> Trace:
    """The design is run first if need be. An edit does not give this up: it is of the run that was asked for."""
    run = await bench.evidence()
    assert bench.attempt is not None
    about = bench.title, bench.attempt.prediction, bench.starter or ""
    if energy or forces:
        run = await bench.session.jobs.do(simulate, run.design, energy=energy, forces=forces)
    return Trace(run, *about)
