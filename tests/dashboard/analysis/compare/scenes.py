import presets
from dashboard.analysis.compare.state import Comparison
from dashboard.builder.workbench.state import Workbench
from learning.traces import tracefile
from learning.traces.trace import Trace
from model.simulate import simulate

MARBLE = "marble-delivery"


def marble(angle=15):
    return simulate(presets.load(MARBLE).with_values({"ramp-3.angle": angle}))


def marble_file(names):
    return tracefile.dumps(Trace(marble(5 + place), name, name, MARBLE) for place, name in enumerate(names)).encode()


async def run(session, angle=15, prediction=""):
    bench = session.state(Workbench)
    if bench.starter != MARBLE:
        bench.open(presets.load(MARBLE), MARBLE)
    bench.change(bench.design.with_values({"ramp-3.angle": angle}))
    bench.prediction = prediction
    return await bench.start()


async def imported(session, *contents):
    comparison = session.state(Comparison)
    await comparison.take([("theirs.json", content) for content in contents])
    await session.settled()
    return comparison


def labels(traces):
    return [trace.label for trace in traces]
