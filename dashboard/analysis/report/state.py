"""What is typed for the lab report. A person has a draft for each experiment; that of lent traces is not stored."""

import param

import presets
from dashboard.analysis.compare.items import title_of
from dashboard.analysis.compare.state import Comparison
from dashboard.analysis.results.state import ResultsTables
from dashboard.lessons.player.question import CurrentQuestion
from dashboard.params import held
from dashboard.session.session import Session
from dashboard.session.state import State, uses
from learning.carts.trials import Trial
from learning.exports.filenames import file_name
from learning.lessons.library import starter_step
from learning.reports.report import lab_report
from learning.results.table import Results
from learning.traces.trace import LONGEST_CONCLUSION, LONGEST_LABEL, LONGEST_PREDICTION, checked_text

LONGEST = {"author": LONGEST_LABEL, "question": LONGEST_PREDICTION, "conclusion": LONGEST_CONCLUSION}
_CARTS = "carts"


def note_of(experiment: str) -> str:
    return f"report.{experiment}"


class Report(State):
    comparison = uses(Comparison)
    lesson = uses(CurrentQuestion)
    results_tables = uses(ResultsTables)
    with_results = param.Boolean(True, doc="Whether the open results table goes in, if there is one.")
    trials: list[Trial] = held([], doc="If there are any, the report is of these cart trials alone.")
    draft: dict[str, str] = held({}, doc="By the names of `LONGEST`.")

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._of_loan: dict[str, str] = {}
        self._experiment = ""
        self.take_up()

    @param.depends("comparison.compared", "comparison.lent", "trials", watch=True)
    def take_up(self) -> None:
        """Go on with the draft for the base's experiment, which another page may have added to."""
        experiment = _CARTS if self.trials else next((entry.experiment for entry in self.comparison.shown), "")
        self._experiment = experiment
        if self._is_of_loan:
            drafts = [self._of_loan]
        else:
            drafts = [self.session.locker.note(note_of(name), {}) for name in (experiment, *presets.NAMES, "")]
        usual = step.title if (step := starter_step(experiment)) else ""
        self.draft = {
            "author": next((draft["author"] for draft in drafts if "author" in draft), ""),
            "question": (not self.trials and self.lesson.set_question) or drafts[0].get("question") or usual,
            "conclusion": drafts[0].get("conclusion", ""),
        }

    @property
    def _is_of_loan(self) -> bool:
        return bool(self.comparison.lent) and not self.trials

    @property
    def results(self) -> Results | None:
        """The open table, if it has rows. It does not go with a class's runs."""
        found = self.results_tables.results
        return found if found and found.rows and not (self.comparison.lent or self.trials) else None

    def write(self, field: str, text: str) -> None:
        self.draft = self.draft | {field: checked_text(text, field, LONGEST[field])}
        if self._is_of_loan:
            self._of_loan[field] = text
        else:
            locker, note = self.session.locker, note_of(self._experiment)
            locker.set_note(note, locker.note(note, {}) | {field: text})

    async def file(self) -> tuple[str, str]:
        """Its name and its HTML."""
        jobs, draft = self.comparison.jobs, self.draft
        ids, units = [entry.id for entry in self.comparison.shown], self.results_tables.units_setting.units
        results = self.results if self.with_results else None
        trials = self.trials
        read = list if trials or (results and not ids) else await self.comparison.reader(ids)

        def written() -> tuple[str, str]:
            traces = read()
            kind = f"report {draft['author']}"
            name = file_name(title_of(kind, traces) if traces else kind, ".html")
            return name, lab_report(traces, results=results, trials=trials, units=units, **draft)

        return await jobs.do(written)
