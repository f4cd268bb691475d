"""The runs, trials and tables that can go into a hand-in. Of a run only its set-up is taken, and is run again."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

from dashboard.analysis.compare.items import suggested_label
from dashboard.analysis.results.items import name_of
from dashboard.carts.trials.items import trial_of
from dashboard.session.table_items import results_of
from dashboard.storage.locker import Item
from dashboard.storage.notebooks import SavedAttempt
from learning.classroom import work
from learning.classroom.fingerprints import run_fingerprint, table_fingerprint, trial_fingerprint
from learning.classroom.work import Work
from learning.lessons import hiding
from learning.lessons.lesson import LessonStep
from learning.lessons.reference import StepReference
from learning.results.table import Results
from model.designs import buildfile
from model.errors import Refusal
from model.language.messages import Message
from model.pausing import paced
from model.runs.run import MODEL_VERSION

Kind = Literal["run", "trial", "table"]


@dataclass(frozen=True)
class Candidate:
    fingerprint: str
    """Of what the pupil has, so without any hidden value."""
    kind: Kind
    title: str
    prediction: str
    prepare: Callable[[], Work]
    """It is slow."""
    is_older: bool = False
    """Whether another version of the model ran it."""
    step: int | None = None
    """None unless it is in the notebook that is being handed in."""


class LastRun(NamedTuple):
    """One that was not kept."""

    at: StepReference
    title: str
    attempt: SavedAttempt
    starter: str
    step: LessonStep | None


def candidates_of(
    notebook: str, items: Sequence[Item], last_runs: Sequence[LastRun], hidden_in: Mapping[str, LessonStep]
) -> list[Candidate]:
    """The notebook's own come first, step by step. The same work is listed once, under the name it was kept by.

    `hidden_in` has the step of each table that was made with a hidden value, by its id.
    """

    def placed(candidate: Candidate, at: StepReference | None) -> Candidate:
        return replace(candidate, step=at.number) if at and at.notebook == notebook else candidate

    kept = [placed(it, item.at) for item in paced(items) for it in _of_item(item, hidden_in.get(item.id))]
    tabled = {it.step for it in kept if it.kind == "table" and it.step is not None}
    # A practical's last runs are only rows of its table.
    last_runs = [it for it in last_runs if not _is_in_table(it, tabled)]
    unkept = [placed(_or_refused(partial(_last_run, it), it.attempt.id, "run", it.title), it.at) for it in last_runs]
    found: dict[str, Candidate] = {}
    for candidate in sorted([*kept, *unkept], key=lambda it: (it.step is None, it.step, it.kind == "table")):
        found.setdefault(candidate.fingerprint, candidate)
    return list(found.values())


def _is_in_table(run: LastRun, tabled: set[int]) -> bool:
    layout, number = run.step and run.step.table, run.at.number
    return bool(layout and (number in tabled or (layout.get("continues") and any(it < number for it in tabled))))


def _of_item(item: Item, step: LessonStep | None) -> Iterator[Candidate]:
    if item.kind == "traces":
        words = [item.about.get(name, "") for name in ("build", "prediction", "experiment", "model_version")]
        yield _or_refused(partial(_run, item.name, item.name, *words), item.id, "run", item.name)
    elif item.kind == "trials":
        yield _or_refused(partial(_trial, item), item.id, "trial", item.name)
    else:
        with suppress(Refusal):  # The Results tab says that it is damaged.
            if (results := results_of(item)).rows:
                prepare = partial(_table, results, item, step)
                yield Candidate(table_fingerprint(results), "table", name_of(item), "", prepare)


def _table(results: Results, item: Item, step: LessonStep | None) -> Work:
    """The teacher can open its design, which must then run as the pupil's did."""
    if step:
        true = ((setup, hiding.revealed(buildfile.reopened(build), step)) for setup, build in paced(results.builds))
        results = replace(results, builds=tuple((setup, buildfile.dumps(it, indent=None)) for setup, it in true))
    return work.of_table(results, name_of(item), item.id)


def _last_run(run: LastRun) -> Candidate:
    return _run(run.title, "", run.attempt.build, run.attempt.prediction, run.starter, MODEL_VERSION, run.step)


def _run(
    title: str, label: str, build: str, prediction: str, experiment: str, model: str, step: LessonStep | None = None
) -> Candidate:
    design = buildfile.reopened(build)

    def prepare() -> Work:
        named, true = label or suggested_label(design, experiment), hiding.revealed(design, step) if step else design
        return work.of_run(true, label=named, prediction=prediction, experiment=experiment, model_version=model)

    fingerprint = run_fingerprint(design, prediction, experiment, model)
    return Candidate(fingerprint, "run", title, prediction, prepare, model != MODEL_VERSION)


def _trial(item: Item) -> Candidate:
    trial = trial_of(item)
    prepare = partial(work.of_trial, trial)
    return Candidate(
        trial_fingerprint(trial), "trial", Message("Carts: {name}", name=trial.label), trial.prediction, prepare
    )


def _or_refused(make: Callable[[], Candidate], key: str, kind: Kind, title: str) -> Candidate:
    """Work that cannot be read is still listed: sending it gives the reason, and it can be unticked."""
    try:
        return make()
    except Refusal:
        return Candidate(key, kind, title, "", lambda: make().prepare())
