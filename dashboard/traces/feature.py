from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from dashboard.shell.feature import Feature, request
from dashboard.traces.view import comparison_view, kept_view, suggested_label
from dashboard.workbench.feature import Workbench
from dashboard.workbench.packing import uploaded
from learning.comparing.changes import changes
from learning.comparing.comparison import OUTCOME_HEADINGS, comparison_tables, outcome_cells
from learning.exports.filenames import file_name
from learning.exports.tables import to_zip
from learning.reports.report import lab_report
from learning.traces import tracefile
from learning.traces.trace import LONGEST_CONCLUSION, LONGEST_LABEL, LONGEST_PREDICTION, Trace
from model import buildfile
from model.errors import Refusal
from model.pausing import paced
from model.simulate import simulate

_Result = TypeVar("_Result")


class Traces(Feature):
    """The browser keeps a pupil's traces, and sends those that a request is about. So a restart loses nothing.

    `chosen` is the text of a trace file, or places in the list of traces that another feature has lent.
    """

    folder = "traces"
    _lent: Sequence[Trace] = ()

    @classmethod
    def template_values(cls) -> dict[str, object]:
        return {
            "outcome_headings": OUTCOME_HEADINGS,
            "trace_rules": {
                "format": tracefile.FORMAT,
                "version": tracefile.VERSION,
                "megabytes": tracefile.LARGEST_MEGABYTES,
                "most": tracefile.MOST_TRACES,
                "tooLarge": tracefile.TOO_LARGE,
                "label": LONGEST_LABEL,
                "question": LONGEST_PREDICTION,
                "conclusion": LONGEST_CONCLUSION,
            },
        }

    def lend(self, traces: Sequence[Trace]) -> None:
        """Compare these in place of the visitor's own, until none are lent. The browser stores nothing of them."""
        self._lent = tuple(traces)
        self.tell(
            "lent",
            [
                {
                    "label": it.label,
                    "prediction": it.prediction,
                    "experiment": it.experiment,
                    "outcomes": outcome_cells(it.run),
                }
                for it in traces
            ],
        )

    @request
    def give_back(self) -> None:
        self.lend(())

    @request
    async def record(self, build: str, prediction: str, experiment: str) -> object:
        """The trace of a run that the page has played. A design always gives the same run, so it is run again."""

        def recorded() -> object:
            design = buildfile.loads(build)
            trace = Trace(simulate(design), suggested_label(design, experiment), prediction, experiment)
            return kept_view(tracefile.fitted(trace))

        return await self.visitor.errands.do(recorded)

    @request
    async def read(self, content: str) -> object:
        """The traces in an imported file, given as base64."""
        return await self.visitor.errands.do(
            lambda: [kept_view(trace) for trace in paced(tracefile.loads(uploaded(content)))]
        )

    @request
    async def migrate(self, file: str) -> object:
        """A trace that an older release kept in the browser, in the current version and with its own numbers."""
        return await self._with(file, lambda traces: kept_view(traces[0]))

    @request
    async def changes_since(self, build: str) -> list[str]:
        """What differs on the workbench from an earlier design."""
        design = self.visitor.feature(Workbench).design
        found = await self.visitor.errands.do(lambda: changes(buildfile.loads(build), design))
        return [change.text for change in found]

    @request
    async def compare(self, chosen: str | list[Any]) -> object:
        return await self._with(chosen, comparison_view)

    @request
    async def restore(self, chosen: str | list[Any]) -> None:
        trace = await self._with(chosen, lambda traces: traces[0])
        self.visitor.feature(Workbench).open(trace.run.design, trace.experiment)

    @request
    async def export(self, chosen: str | list[Any]) -> object:
        return await self._with(chosen, lambda traces: _file(traces, "traces", ".json", tracefile.dumps(traces)))

    @request
    async def csv(self, chosen: str | list[Any], semicolons: bool) -> object:
        return await self._with(
            chosen,
            lambda traces: _file(traces, "csv", ".zip", to_zip(comparison_tables(traces), semicolons=semicolons)),
        )

    @request
    async def report(self, chosen: str | list[Any], author: str, question: str, conclusion: str) -> object:
        def written(traces: Sequence[Trace]) -> object:
            content = lab_report(traces, author=author, question=question, conclusion=conclusion)
            return _file(traces, f"report {author}", ".html", content)

        return await self._with(chosen, written)

    async def _with(self, chosen: str | list[Any], work: Callable[[Sequence[Trace]], _Result]) -> _Result:
        lent = self._lent

        def traces() -> Sequence[Trace]:
            if isinstance(chosen, str):
                found = tracefile.loads(chosen)
            elif all(type(place) is int and 0 <= place < len(lent) for place in chosen):
                found = [lent[place] for place in dict.fromkeys(chosen)]
            else:
                raise Refusal("Those runs are no longer here. Choose them again.")
            if not found:
                raise Refusal("Tick at least one run first.")
            return found

        return await self.visitor.errands.do(lambda: work(traces()))


def _file(traces: Sequence[Trace], kind: str, suffix: str, content: str | bytes) -> dict[str, object]:
    subject = traces[0].run.design.name if traces[1:] else traces[0].label
    return {"name": file_name(f"{kind} {subject}", suffix), "content": content}
