"""A piece of work made ready to store. Its numbers are always worked out here, whatever its sender recorded."""

import json
from dataclasses import dataclass, replace
from typing import Literal

import presets
from learning.carts import trials
from learning.carts.numbers import measurement, shown
from learning.carts.trials import Trial
from learning.classroom import pictures
from learning.classroom.fingerprints import known_experiment, run_fingerprint, table_fingerprint, trial_fingerprint
from learning.classroom.limits import MOST_MEGABYTES
from learning.comparing.comparison import outcome_of
from learning.results import tablefile
from learning.results.laws import law_of
from learning.results.pooling import pooled_by
from learning.results.table import Results
from learning.traces import tracefile
from learning.traces.trace import Trace
from learning.words import wording
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal, quote
from model.formats import kinds
from model.formats.schema import as_object
from model.language.messages import Message, Plural, joined
from model.pausing import paced
from model.runs.run import MODEL_VERSION, Run
from model.simulate import simulate

CARTS = "carts"
"""The experiment of every cart trial."""
RESULTS = "results"
"""That of every results table."""
CART_OUTCOMES = {
    "bounced": Message("Bounced apart"),
    "stuck": Message("Stuck together"),
    "apart": Message("Never met"),
    "exploded": Message("Pushed apart"),
    "kept": Message("Real carts, momentum conserved"),
    "not-kept": Message("Real carts, momentum not conserved"),
    "unsure": Message("Real carts, cannot tell"),
}
OUTCOMES = wording.ENDINGS | CART_OUTCOMES | {"table": Message("Results table")}
OTHER_MODEL = Message(
    "The pupil saw this design run by another version of the model, whose result may differ from this one."
)
_TITLES = {CARTS: Message("Cart collisions"), RESULTS: Message("Finding a law")}


@dataclass(frozen=True)
class Work:
    """A run, a cart trial or a results table. Its fields are columns of the hand_in_items table."""

    fingerprint: str
    """The same for the same set-up, prediction and model."""
    kind: Literal["run", "trial", "table"]
    experiment: str
    label: str
    prediction: str
    outcome: str
    result: str
    goal_time: float | None
    numbers: int
    setup: str
    picture: str
    record: str

    @property
    def size(self) -> int:
        return len(self.record) + len(self.setup) + len(self.picture)


def of_run(design: Design, *, label: str, prediction: str, experiment: str, model_version: str = MODEL_VERSION) -> Work:
    return _of_trace(Trace(simulate(design), label, prediction, experiment), model_version)


def of_trial(sent: Trial) -> Work:
    trial = sent.recalculated()
    collision = trial.carts.collision()
    before, after = collision.before, collision.after
    outcome = "apart" if not collision.collides else "stuck" if collision.restitution == 0 else "bounced"
    written = measurement if trial.kind == "real" else shown
    a, b = (written(cart.velocity, "m/s", signed=True) for cart in (after.a, after.b))
    velocities = [[float(pair.a.velocity), float(pair.b.velocity)] for pair in (before, after)]
    picture: dict[str, object] = {"before": velocities[0], "after": velocities[1]}
    if momentum := trial.momentum:
        outcome = {True: "kept", False: "not-kept", None: "unsure"}[momentum.conserved]
        picture["momentum"] = [*map(float, (before.momentum, after.momentum, momentum.margin)), momentum.conserved]
    elif trial.kind == "explosion":
        outcome = "exploded"
    work = Work(
        fingerprint=trial_fingerprint(trial),
        kind="trial",
        experiment=CARTS,
        label=trial.label,
        prediction=trial.prediction,
        outcome=outcome,
        result=joined((joined(("A", a)), joined(("B", b))), ", "),
        goal_time=None,
        numbers=0,
        setup=json.dumps(trial.carts.values()),
        picture=json.dumps(picture),
        record=trials.dumps([trial]),
    )
    return _read_back(work)


def of_table(results: Results, label: str, table_id: str) -> Work:
    """Its rows were worked out here as they were added. Only its usual design is kept."""
    usual = dict(results.builds)[results.usual.setup] if results.usual else ""
    builds = tuple((setup, build if build == usual else "") for setup, build in results.builds)
    record = json.dumps(tablefile.to_data(replace(results, builds=builds)))
    # A rolling ball's rows do not belong with a sliding one's, nor light buckets' with heavy ones'.
    kinds = [*pooled_by(results), round(law.factor, 6) if (law := law_of(results)) else None]
    work = Work(
        fingerprint=table_fingerprint(results),
        kind="table",
        experiment=RESULTS,
        label=label,  # Whole: cut short, it could no longer be translated or said without parts' names.
        prediction="",
        outcome="table",
        result=Plural("{count} row", "{count} rows", count=sum(not row.left_out for row in results.rows)),
        goal_time=None,
        numbers=0,
        setup=json.dumps({"table": table_id, "kinds": kinds}),
        picture=record,
        record=record,
    )
    return _read_back(work)


def of_file(content: bytes) -> list[Work]:
    """Everything in an exported file of traces or of cart trials."""
    kinds.refuse_other_kinds(content, kinds.TRACES, kinds.TRIALS)
    if len(content) <= buildfile.LARGEST_FILE:
        data = as_object(buildfile.parse_json(content), Message("The file"))
        if data.get("format") == trials.FILE_FORMAT:
            return [of_trial(trial) for trial in trials.loads(content)]
    works: list[Work] = []
    for trace in paced(tracefile.loads(content)):
        works.append(_run_again(trace))
        if sum(work.size for work in works) > MOST_MEGABYTES * 1_000_000:
            raise Refusal(
                "The runs in this file come to over {most} MB, which is the most for one pupil.", most=MOST_MEGABYTES
            )
    return works


def opened(kind: str, record: str) -> Trace | Trial | Results:
    """What a hand-in's record holds, or a Refusal."""
    if kind == "table":
        return tablefile.from_data(buildfile.parse_json(record))
    found = tracefile.loads(record) if kind == "run" else trials.loads(record)
    if len(found) != 1:
        raise Refusal("Its record holds {number} pieces of work, in place of one.", number=len(found))
    return found[0]


def experiment_title(experiment: str) -> str:
    if experiment in presets.NAMES:
        return presets.title(experiment)
    return _TITLES.get(experiment) or Message("Own design")


def _run_again(sent: Trace) -> Work:
    try:
        run = simulate(sent.run.design)
    except Refusal as refusal:
        raise Refusal("{name} cannot be run again. {reason}", name=quote(sent.label), reason=str(refusal)) from None
    if (outcome_of(run), _result(run)) != (outcome_of(sent.run), _result(sent.run)):
        note = Message(
            "The file recorded another result ({result}). These numbers are from this computer's own run.",
            result=joined((OUTCOMES[outcome_of(sent.run)], _result(sent.run)), ", "),
        )
        run = replace(run, notes=(*run.notes, note))
    return _of_trace(replace(sent, run=run), sent.run.model_version)


def _of_trace(trace: Trace, seen_with: str) -> Work:
    """`seen_with` is the version of the model whose run the pupil saw."""
    run, experiment = trace.run, known_experiment(trace.experiment)
    notes = run.notes if seen_with == MODEL_VERSION else (*run.notes, OTHER_MODEL)
    kept = tracefile.fitted(replace(trace, run=replace(run, notes=notes), experiment=experiment))
    work = Work(
        fingerprint=run_fingerprint(run.design, trace.prediction, experiment, seen_with),
        kind="run",
        experiment=experiment,
        label=trace.label,
        prediction=trace.prediction,
        outcome=outcome_of(run),
        result=_result(run),
        goal_time=run.goal_time,
        numbers=tracefile.numbers_in(kept.run),
        setup=buildfile.dumps(run.design),
        picture=pictures.of_run(replace(run, notes=kept.run.notes)),
        record=tracefile.dumps([kept]),
    )
    return _read_back(work)


def _read_back(work: Work) -> Work:
    """A receipt promises that the teacher can open the work."""
    try:
        opened(work.kind, work.record)
        pictures.opened(work.kind, work.setup, work.picture)
    except Refusal as refusal:
        raise Refusal(
            "This work could not be read again once stored, so it was not taken. {reason}", reason=str(refusal)
        ) from None
    return work


def _result(run: Run) -> str:
    tiles = len(run.design.tiles)
    time = wording.seconds(run.duration if run.goal_time is None else run.goal_time)
    fell = Message("{number} of {total} fell", number=run.fallen, total=tiles)
    return joined((time, fell), ", ") if tiles else time
