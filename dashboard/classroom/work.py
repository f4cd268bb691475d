"""A piece of work made ready to store. Its numbers are always worked out here, whatever its sender recorded."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

import presets
from dashboard.classroom.limits import MOST_MEGABYTES
from learning import tracefile, wording
from learning.carts import trials
from learning.carts.numbers import shown
from learning.carts.trials import Trial
from learning.trace import LONGEST_CONCLUSION, Trace, checked_text
from model import buildfile
from model.design import Design
from model.errors import Refusal
from model.parts import Domino
from model.run import DEFAULT_RATE, Run
from model.simulate import simulate

CARTS = "carts"
"""The experiment of every cart trial."""
CART_OUTCOMES = {"bounced": "Bounced apart", "stuck": "Stuck together", "apart": "Never met"}
OUTCOMES = wording.ENDINGS | CART_OUTCOMES

_MOST_MOVING_NUMBERS = 800_000
"""As base64 these take under 9 MB even if they do not compress."""
_TRAIL_GRAIN = 6
"""Board pixels between the points of a picture's trail."""


@dataclass(frozen=True)
class Work:
    """Its fields are columns of the hand_ins table."""

    fingerprint: str
    """The same for the same set-up and prediction, so that sending twice stores once."""
    kind: Literal["run", "trial"]
    experiment: str
    label: str
    prediction: str
    conclusion: str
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


def of_run(
    design: Design, seconds: float, through_goal: bool, *, label: str, prediction: str, experiment: str, conclusion: str
) -> Work:
    run = simulate(design, seconds=seconds, through_goal=through_goal)
    return _of_trace(Trace(run, label, prediction, experiment), conclusion)


def of_trial(sent: Trial, conclusion: str = "") -> Work:
    trial = sent.recalculated()
    collision = trial.carts.collision()
    before, after = collision.before, collision.after
    outcome = "apart" if not collision.collides else "stuck" if collision.restitution == 0 else "bounced"
    a, b = (shown(cart.velocity, "m/s", signed=True) for cart in (after.a, after.b))
    velocities = [[float(pair.a.velocity), float(pair.b.velocity)] for pair in (before, after)]
    return Work(
        fingerprint=_fingerprint(trial.carts.values(), trial.prediction),
        kind="trial",
        experiment=CARTS,
        label=trial.label,
        prediction=trial.prediction,
        conclusion=_checked_conclusion(conclusion),
        outcome=outcome,
        result=f"A {a}, B {b}",
        goal_time=None,
        numbers=0,
        setup=json.dumps(trial.carts.values()),
        picture=json.dumps({"before": velocities[0], "after": velocities[1]}),
        record=trials.dumps([trial]),
    )


def of_file(content: bytes) -> list[Work]:
    """Everything in an exported file of traces or of cart trials."""
    if len(content) <= buildfile.LARGEST_FILE:
        data = buildfile.as_object(buildfile.parse_json(content), "The file")
        if data.get("format") == trials.FILE_FORMAT:
            return [of_trial(trial) for trial in trials.loads(content)]
    works: list[Work] = []
    for trace in tracefile.loads(content):
        works.append(_of_trace(_run_again(trace), ""))
        if sum(work.size for work in works) > MOST_MEGABYTES * 1_000_000:
            raise Refusal(f"The runs in this file come to over {MOST_MEGABYTES} MB, which is the most for one pupil.")
    return works


def experiment_title(experiment: str) -> str:
    if experiment in presets.NAMES:
        return str(presets.load(experiment).name)
    return "Cart collisions" if experiment == CARTS else "Own design"


def _run_again(trace: Trace) -> Trace:
    sent = trace.run
    run = simulate(sent.design, seconds=sent.seconds, through_goal=sent.through_goal)
    if (_outcome(run), _result(run)) != (_outcome(sent), _result(sent)):
        said = f"{OUTCOMES[_outcome(sent)].lower()}, {_result(sent)}"
        note = f"The file recorded another result ({said}). These numbers are from this computer's own run."
        run = replace(run, notes=(*run.notes, note))
    return replace(trace, run=run)


def _of_trace(trace: Trace, conclusion: str) -> Work:
    run = _within_one_file(trace.run)
    experiment = trace.experiment if trace.experiment in presets.NAMES else ""
    setup = buildfile.to_data(run.design) | {"name": ""}
    points = np.column_stack([run.x, run.y]).round(1)
    moved = np.append(True, np.diff(points // _TRAIL_GRAIN, axis=0).any(axis=1))
    moved[-1] = True
    picture = {
        "trail": points[moved].ravel().tolist(),
        "angles": [[part, round(float(angles[-1]), 1)] for part, angles in run.angles.items()],
        "notes": run.notes,
    }
    return Work(
        fingerprint=_fingerprint(setup, run.seconds, run.through_goal, trace.prediction, experiment),
        kind="run",
        experiment=experiment,
        label=trace.label,
        prediction=trace.prediction,
        conclusion=_checked_conclusion(conclusion),
        outcome=_outcome(run),
        result=_result(run),
        goal_time=run.goal_time,
        numbers=len(run.t) * (5 + 2 * len(run.angles)),
        setup=buildfile.dumps(run.design),
        picture=json.dumps(picture, separators=(",", ":")),
        record=tracefile.dumps([replace(trace, run=run, experiment=experiment)]),
    )


def _within_one_file(run: Run) -> Run:
    """Minutes of a hundred swinging parts are too much for a trace file. Samples that stand still take no room."""
    columns = (*run.angles.values(), *run.angular_speeds.values())
    moving = 5 * len(run.t) + sum(int(np.count_nonzero(np.diff(column))) for column in columns)
    if moving <= _MOST_MOVING_NUMBERS:
        return run
    rate = next(rate for rate in (30, 20, 15) if moving * rate / DEFAULT_RATE <= _MOST_MOVING_NUMBERS)
    note = f"This run is so large that {rate} samples a second were kept."
    return replace(run.thinned(rate), notes=(*run.notes, note))


def _outcome(run: Run) -> str:
    return run.outcome if run.goal_time is None else "goal"


def _result(run: Run) -> str:
    tiles = len(run.design.parts_of(Domino))
    time = wording.seconds(run.duration if run.goal_time is None else run.goal_time)
    return f"{time}, {run.fallen} of {tiles} fell" if tiles else time


def _checked_conclusion(conclusion: str) -> str:
    return checked_text(conclusion.strip(), "conclusion", LONGEST_CONCLUSION)


def _fingerprint(*values: Any) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()
