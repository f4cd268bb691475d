"""What is typed for the lab report. It is the notebook's; that for lent traces is not stored."""

import param

from dashboard.analysis.compare.items import title_of
from dashboard.analysis.compare.state import Comparison
from dashboard.analysis.results.state import ResultsTables
from dashboard.builder.workbench.state import Workbench
from dashboard.params import held
from dashboard.session.notebooks import NotebookList, Progress
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.carts.trials import Trial
from learning.classroom.copies import answers_for_pupil
from learning.exports.filenames import file_name
from learning.lessons import lessonfile
from learning.lessons.reference import StepReference
from learning.reports.report import lab_report
from learning.results.table import Results
from learning.traces.trace import LONGEST_CONCLUSION, LONGEST_LABEL, checked_text
from model.language.messages import Message, joined

LONGEST = {"author": LONGEST_LABEL, "question": lessonfile.LONGEST["ask"], "conclusion": LONGEST_CONCLUSION}
AUTHOR = "report.author"


class Report(State):
    bench = uses(Workbench)
    notebook_list = uses(NotebookList)
    comparison = uses(Comparison)
    results_tables = uses(ResultsTables)
    with_results = param.Boolean(True, doc="Whether the open results table goes in, if there is one.")
    trials: list[Trial] = held([], doc="If there are any, the report is of these cart trials alone.")
    draft: dict[str, str] = held({}, doc="By the names of `LONGEST`.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._of_loan: dict[str, str] = {}
        self._cleared = ""
        """The notebook whose question has just been rubbed out, and must not fill itself in under the typing."""
        self.take_up()

    @param.depends("bench.reference", "notebook_list.revision", "comparison.lent", "trials", watch=True)
    def take_up(self) -> None:
        """Go on with the notebook's words, which another page may have added to."""
        if self._is_of_loan:
            self.draft = dict.fromkeys(LONGEST, "") | self._of_loan
        elif notebook := self.notebook_list.stored.by_id.get((at := self._at).notebook):
            place = self.notebook_list.find(at) if notebook.id != self._cleared else None
            self.draft = {
                "author": str(self.session.locker.note(AUTHOR, "")),
                "question": notebook.question or (self.session.reader.say(place.heading) if place else ""),
                "conclusion": notebook.conclusion,
            }

    @property
    def _at(self) -> StepReference:
        return self.notebook_list.cart_lab if self.trials else self.bench.reference

    @property
    def _is_of_loan(self) -> bool:
        return bool(self.comparison.lent) and not self.trials

    @property
    def results(self) -> Results | None:
        """The open table, if it has rows and is no other notebook's. It does not go with a class's runs."""
        found, at = self.results_tables.results, self.results_tables.item.at if self.results_tables.item else None
        is_own = (
            at is None
            or at.notebook == self.bench.reference.notebook
            or at.notebook not in self.notebook_list.stored.by_id
        )
        return found if found and found.rows and is_own and not (self.comparison.lent or self.trials) else None

    def write(self, field: str, text: str) -> None:
        checked_text(text, field, LONGEST[field])
        if self._is_of_loan:
            self._of_loan[field] = text
        elif field == "author":
            self.session.locker.set_note(AUTHOR, text)
        else:
            self._cleared = self._at.notebook if field == "question" else self._cleared
            self.notebook_list.stored.write(self._at.notebook, **{field: text})
        self.take_up()

    async def file(self) -> tuple[str, str]:
        """Its name and its HTML."""
        jobs, draft = self.comparison.jobs, self.draft
        ids, reader = [entry.id for entry in self.comparison.shown], self.session.reader
        results = self.results if self.with_results else None
        trials, progress, table = self.trials, self.session.state(Progress), self.results_tables.item
        is_covered = progress.covers(table.at if table else None)
        place = None if self._is_of_loan else self.notebook_list.find(self._at)
        answers = list(answers_for_pupil(place.lesson, progress.records(place))) if place else []
        read = list if trials or (results and not ids) else await self.comparison.reader(ids)

        def written() -> tuple[str, str]:
            traces = read()
            kind = joined((Message("report", context="file name"), draft["author"]))
            name = file_name(reader.say(title_of(kind, traces) if traces else kind), ".html")
            return name, lab_report(
                traces, results=results, trials=trials, reader=reader, is_covered=is_covered, answers=answers, **draft
            )

        return await jobs.do(written)
