"""A run's measures in brief, for the report and the terminal. `measures.csv` has them all."""

from learning.results.words import measured
from learning.traces.paths import followed
from learning.traces.trace import Trace
from model.runs.measures import measure_of

_IN_THE_OUTCOME = ("top_speed", "top_height")


def measure_rows(trace: Trace) -> list[tuple[str, str]]:
    """Each part's main measures, unless they read as zero.

    A design with no goal is an experiment, so the rare measures of what is followed in it count too.
    """
    subject, values = None if trace.run.design.goals else followed(trace.run), trace.measures
    named = [(part, name) for part in trace.run.design.things for name in part.measures if name not in _IN_THE_OUTCOME]
    named += [(subject, name) for name in subject.rare_measures] if subject else []
    rows: list[tuple[str, str]] = []
    for part, name in named:
        measure, value = measure_of(part, name), values[f"{part.id}.{name}"]
        if value is not None and (amount := measured(value, measure.unit)) != measured(0, measure.unit):
            rows.append((measure.label, amount))
    return rows
