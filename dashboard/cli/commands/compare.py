from json import dumps

from dashboard.cli.builds import ThroughGoal, open_build
from dashboard.cli.output import about, aligned, chain_text, log_rows, show, simulated, tell
from dashboard.cli.table_options import NO_FILES, TableOptions
from learning.comparing.comparison import (
    OUTCOME_HEADINGS,
    against_first,
    comparison_tables,
    contrast_data,
    outcome_cells,
)
from learning.exports.evidence import run_data
from learning.traces.trace import Trace
from model.errors import Refusal
from model.language.messages import Message, joined


def compare(
    build: list[str],
    /,
    *,
    seconds: float | None = None,
    through_goal: ThroughGoal = None,
    json: bool = False,
    files: TableOptions = NO_FILES,
) -> None:
    """Run builds and set each against the first: what changed, and where they part.

    Parameters
    ----------
    build
        Two or more build files or starters.
    seconds
        The time limit, at most 120, in place of each build's own.
    through_goal
        Go on after a goal is reached, or stop there, whatever each build says.
    json
        Print JSON.
    """
    if len(build) < 2:
        raise Refusal("compare needs two or more builds. For one, use run.")
    files.check()
    designs = [open_build(name).with_ending(seconds, through_goal) for name in build]
    traces = simulated(build, designs)
    files.save(lambda: comparison_tables(traces))
    for name, trace in zip(build, traces, strict=True):
        for note in trace.run.notes:
            tell(about(name, note))
    if json:
        contrasts = [contrast_data(found) for found in against_first(traces)]
        print(dumps({"runs": list(map(run_data, traces)), "against_first": contrasts}, ensure_ascii=False))
    else:
        show(joined(_readable([f"{number}. {name}" for number, name in enumerate(build, 1)], traces), "\n\n"))


def _readable(names: list[str], traces: list[Trace]) -> list[str]:
    outcomes = [(name, *outcome_cells(trace.run)) for name, trace in zip(names, traces, strict=True)]
    headings = Message("Run", context="noun"), *OUTCOME_HEADINGS
    sections = [joined((Message("Outcomes"), aligned([headings, *outcomes])), "\n")]
    for name, found in zip(names[1:], against_first(traces), strict=True):
        lines = [*(change.text for change in found.changes), found.verdict, found.parting_text]
        title = Message("{first} against {second}", context="two runs", first=name, second=names[0])
        sections.append(joined([title, *lines], "\n  "))
    for name, trace in zip(names, traces, strict=True):
        if trace.run.chain:
            sections.append(joined((Message("Chain of {name}", name=name), chain_text(trace.run)), "\n"))
        if trace.run.events:
            sections.append(joined((Message("Log of {name}", name=name), aligned(log_rows(trace.run))), "\n"))
    return sections
