"""What a pupil can hand in. Of a run only its set-up is taken: it is run again for the teacher."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Literal

from dashboard.analysis.compare.items import suggested_label
from dashboard.analysis.results.items import results_of
from dashboard.builder.workbench.state import Attempt
from dashboard.carts.trials.items import trial_of
from dashboard.storage.locker import Item
from learning.classroom import work
from learning.classroom.fingerprints import run_fingerprint, table_fingerprint, trial_fingerprint
from learning.classroom.work import Work
from model.designs import buildfile
from model.errors import Refusal
from model.pausing import paced
from model.runs.run import MODEL_VERSION

Kind = Literal["run", "trial", "table"]


@dataclass(frozen=True)
class Candidate:
    fingerprint: str
    kind: Kind
    title: str
    prediction: str
    prepare: Callable[[], Work]
    """It is slow."""
    is_older: bool = False
    """Whether another version of the model ran it."""


def offers_of(
    traces: Sequence[Item],
    attempts: Sequence[Attempt],
    on_board: Attempt | None,
    trials: Sequence[Item],
    tables: Sequence[Item],
) -> list[Candidate]:
    """Oldest first in each lab. The same work is listed once, under the name that it was first kept by."""
    found: dict[str, Candidate] = {}
    for candidate in paced(chain(_every_offer(traces, attempts, on_board, trials), _tables(tables))):
        found.setdefault(candidate.fingerprint, candidate)
    return list(found.values())


def _every_offer(
    traces: Sequence[Item], attempts: Sequence[Attempt], on_board: Attempt | None, trials: Sequence[Item]
) -> Iterator[Candidate]:
    for item in traces:
        words = [item.about.get(name, "") for name in ("build", "prediction", "experiment", "model_version")]
        yield _or_refused(partial(_run, item.name, item.name, *words), item.id, "run", item.name)
    titles = "This run" if on_board else "Your last run", "The run before"
    for attempt, title in reversed(list(zip(attempts, titles, strict=False))):
        words = [attempt.step.build, attempt.prediction, attempt.step.starter or "", MODEL_VERSION]
        if not attempt.has_secret:
            yield _or_refused(partial(_run, title, "", *words), attempt.id, "run", title)
    for item in trials:
        yield _or_refused(partial(_trial, item), item.id, "trial", item.name)


def _tables(items: Sequence[Item]) -> Iterator[Candidate]:
    for item in items:
        with suppress(Refusal):  # The Results tab says that it is damaged.
            if (results := results_of(item)).rows:
                prepare = partial(work.of_table, results, item.name, item.id)
                yield Candidate(table_fingerprint(results), "table", item.name, "", prepare)


def _run(title: str, label: str, build: str, prediction: str, experiment: str, model_version: str) -> Candidate:
    design = buildfile.reopened(build)

    def prepare() -> Work:
        named = label or suggested_label(design, experiment)
        return work.of_run(
            design, label=named, prediction=prediction, experiment=experiment, model_version=model_version
        )

    fingerprint = run_fingerprint(design, prediction, experiment, model_version)
    return Candidate(fingerprint, "run", title, prediction, prepare, model_version != MODEL_VERSION)


def _trial(item: Item) -> Candidate:
    trial = trial_of(item)
    prepare = partial(work.of_trial, trial)
    return Candidate(trial_fingerprint(trial), "trial", f"Carts: {trial.label}", trial.prediction, prepare)


def _or_refused(make: Callable[[], Candidate], key: str, kind: Kind, title: str) -> Candidate:
    """Work that cannot be read is still listed: sending it gives the reason, and it holds up no other."""
    try:
        return make()
    except Refusal:
        return Candidate(key, kind, title, "", lambda: make().prepare())
