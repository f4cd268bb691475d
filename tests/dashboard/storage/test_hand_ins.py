import json
import math
from dataclasses import replace

import numpy as np
import pytest

import presets
from dashboard.storage import hand_ins, tasks
from dashboard.teacher import export
from learning.carts import trials
from learning.classroom import fairness, pictures, work
from learning.classroom.limits import MOST_HAND_INS
from learning.traces import tracefile
from learning.traces.trace import LONGEST_CONCLUSION, Trace
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.parts import Ball, Block, Goal
from model.simulate import simulate
from tests.dashboard.storage.helpers import joined, run_of, trial_of
from tests.learning.scenes import every_kind

MARBLE = presets.load("marble-delivery")


def test_a_run_is_stored_with_the_numbers_of_a_free_fall(db):
    # The ball's centre falls 250 px to the top of the goal: t = √(2 × 250 / 500) = 1 s.
    design = Design(ball=Ball(x=500, y=100), parts=[Goal(id="goal-1", x=500, y=400, height=100)])
    stored = hand_ins.hand_in(db, joined(db, "Sam"), run_of(design=design, experiment="made-up"))
    assert (stored.outcome, stored.experiment) == ("goal", "")
    assert stored.goal_time == pytest.approx(1, abs=1.5 / 240)
    run = export.entries(db, [stored])[0].trace().run
    assert run.ball.y == pytest.approx(100 + 250 * run.t**2)


def test_a_trials_results_are_worked_out_again():
    record = json.loads(trial_of().record)["trials"][0]
    record["results"]["energy_lost"] = 0.0
    ready = work.of_trial(trials.Trial.from_record(record))
    assert trials.loads(ready.record)[0].results["energy_lost"] == 7.5
    assert (ready.outcome, ready.result) == ("bounced", "A −1 m/s, B +1.5 m/s")
    assert [trial_of(restitution=0).outcome, trial_of(velocity_a=0).outcome] == ["stuck", "apart"]


def test_sending_twice_stores_once_and_keeps_the_conclusion(db):
    sam = joined(db, "Sam")
    first = hand_ins.hand_in(db, sam, run_of(conclusion="Faster"))
    again = hand_ins.hand_in(db, sam, run_of(design=MARBLE.replace(name="Mine"), label="Renamed"))
    assert (again.id, again.label, again.conclusion) == (first.id, "Renamed", "Faster")
    assert hand_ins.hand_in(db, sam, run_of(conclusion="Slower")).conclusion == "Slower"
    assert len(hand_ins.of_class(db, None)) == 1


def test_a_prediction_cannot_be_rewritten_afterwards(db):
    sam = joined(db, "Sam")
    for prediction in ("It misses", "It arrives"):
        hand_ins.hand_in(db, sam, run_of(prediction=prediction))
    assert [found.prediction for found in hand_ins.of_class(db, None)] == ["It misses", "It arrives"]


def test_a_prediction_that_changed_after_the_result_is_marked(db):
    sam = joined(db, "Sam")
    hand_ins.hand_in(db, joined(db, "Al"), run_of(prediction="Another pupil's"))
    first = hand_ins.hand_in(db, sam, run_of(prediction="It misses"))
    sent = [
        (run_of(prediction="It arrives"), first.id),
        (run_of(design=MARBLE.replace(name="Mine"), seconds=20, prediction="It is quick"), first.id),
        (run_of(), None),
        (run_of({"gravity": 400}, prediction="Slower"), None),
        (trial_of(), None),
    ]
    for ready, marked in sent:
        assert hand_ins.hand_in(db, sam, ready).second_guess_of == marked
    trial = replace(trials.loads(trial_of().record)[0], prediction="A stops")
    last = hand_ins.hand_in(db, sam, work.of_trial(trial))
    assert last.second_guess_of == last.id - 1
    runs = export.tables(export.opened(export.entries(db, hand_ins.of_pupil(db, first.pupil_id))))[0]
    marks = [row[runs.columns.index("prediction_changed_from")] for row in runs.rows]
    assert marks == [None, first.id, first.id, None, None]


@pytest.mark.parametrize("name", presets.NAMES)
def test_the_table_and_the_csv_agree_on_the_goal(db, name):
    design = presets.load(name).with_ending(10, True)
    stored = hand_ins.hand_in(db, joined(db, "Sam"), run_of(design=design))
    runs = export.tables(export.opened(export.entries(db, [stored])))[0]
    (row,) = (dict(zip(runs.columns, row, strict=True)) for row in runs.rows)
    reached = work.OUTCOMES[stored.outcome] == "Reached the goal"
    assert row["reached_goal"] is (reached if design.parts_of(Goal) else None)


def test_the_same_work_from_two_pupils_of_one_name_is_two_hand_ins(db):
    first, second = (hand_ins.hand_in(db, joined(db, "Sam"), run_of()) for _ in range(2))
    assert first.id != second.id and first.pupil_id != second.pupil_id


def test_changes_are_counted_from_the_nearest_earlier_set_up(db):
    sam = joined(db, "Sam")
    tries = [
        {},
        {"ramp-3.angle": 20},
        {"gravity": 400},  # the angle is taken back, so this is one change from the start
        {"gravity": 400, "ball.bounce": 0.5},
        {"gravity": 100, "ball.radius": 10, "ball.friction": 0.5},
    ]
    stored = [hand_ins.hand_in(db, sam, run_of(values)) for values in tries]
    assert [len(found.changes) for found in stored] == [0, 1, 1, 1, 3]
    assert stored[1].changes == ["Ramp 3 angle, 15° → 20°"]
    assert [stored[0].against, stored[3].against] == ["the starter", f"hand-in {stored[2].id}"]


def test_changes_are_counted_from_the_teachers_design(db):
    tasks.set_start(db, 1, MARBLE.with_values({"gravity": 300, "ball.radius": 10}), "marble-delivery")
    stored = hand_ins.hand_in(db, joined(db, "Sam"), run_of({"gravity": 200, "ball.radius": 10}))
    assert (stored.against, len(stored.changes)) == ("the starting design", 1)


def test_set_ups_are_compared_before_the_transaction_that_stores_them(db, monkeypatch):
    hand_ins.hand_in(db, joined(db, "Sam"), run_of({"gravity": 50}, seconds=1))
    works = [*(run_of({"gravity": 100 + n}, seconds=1) for n in range(7)), trial_of()]
    compared = fairness.Differences().learn(hand_ins.to_compare(db, 1, works))
    monkeypatch.setattr(fairness, "changes", lambda *_: pytest.fail("This would hold up the whole class."))
    assert hand_ins.take_file(db, 1, works, compared) == 8
    assert [len(found.changes) for found in hand_ins.of_class(db, 1)] == [1] * 8 + [0]


def test_cart_trials_are_set_against_earlier_trials(db):
    sam = joined(db, "Sam")
    first, second = (hand_ins.hand_in(db, sam, trial) for trial in (trial_of(), trial_of(mass_b=2)))
    assert (first.against, first.changes) == ("", [])
    assert len(second.changes) == 1 and "4 → 2" in second.changes[0].replace(" kg", "")


def test_an_edited_file_is_run_again_and_says_so(db):
    honest = simulate(MARBLE.with_values({"ramp-3.angle": 30}))
    forged = replace(simulate(MARBLE), design=honest.design)
    works = work.of_file(tracefile.dumps([Trace(forged, "Mine")]).encode("utf-16"))
    assert hand_ins.take_file(db, joined(db, "Sam"), works) == 1
    assert hand_ins.take_file(db, 1, works) == 0
    run = export.entries(db, hand_ins.of_class(db, 1))[0].trace().run
    assert run.goal_time is None and np.array_equal(run.ball.x, honest.ball.x)
    assert "recorded another result" in run.notes[-1]


def test_a_file_of_trials_is_imported():
    assert [found.kind for found in work.of_file(trial_of().record.encode())] == ["trial"]


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"\xff\xd8\xff", buildfile.dumps(MARBLE).encode(), b" " * 11_000_000], ids=len
)
def test_any_other_file_is_refused(content):
    with pytest.raises(Refusal):
        work.of_file(content)


def test_the_largest_run_can_be_handed_in(db):
    """200 blocks drift for two minutes in space, too slowly to meet."""
    blocks = [
        Block(id=f"b{n}", x=20 + 48 * (n % 20), y=20 + 50 * (n // 20), width=10, height=10, speed=0.1, direction=n)
        for n in range(200)
    ]
    design = Design(ball=None, parts=blocks, gravity=0, seconds=120)
    run = export.entries(db, [hand_ins.hand_in(db, joined(db, "Sam"), run_of(design=design))])[0].trace().run
    assert math.isclose(run.duration, 120) and "samples a second" in run.notes[-1]
    assert run.tracks["b0"].x == pytest.approx(20 + 0.1 * run.t)


def test_a_run_that_ended_at_the_limit_is_listed_so(db, monkeypatch):
    monkeypatch.setattr(work, "simulate", lambda design: replace(simulate(design), outcome="limit"))
    stored = hand_ins.hand_in(db, joined(db, "Sam"), run_of(design=every_kind(), seconds=0.5))
    assert (work.OUTCOMES[stored.outcome], stored.result) == ("Too busy to finish", "0.50 s, 0 of 4 fell")
    assert export.entries(db, [stored])[0].trace().run.outcome == "limit"


def test_the_picture_of_a_machine_without_a_ball_has_all_that_moves():
    design = every_kind().with_ending(0.5)
    picture = pictures.read(run_of(design=design).picture, design)
    poses = dict(picture["poses"])
    assert (poses["ball-1"]["y"], poses["spring-1"]["travel"]) == (100 + 250 * 0.5**2, -30)
    assert picture["trail"][:2] in ([180, 100], [430, 120])
    assert json.loads(run_of(design=Design(ball=None)).picture) == {"trail": [], "poses": [], "notes": []}


def test_limits_are_refused_in_words(database):
    with pytest.raises(Refusal, match=f"at most {LONGEST_CONCLUSION}"):
        run_of(conclusion="x" * (LONGEST_CONCLUSION + 1))
    with database.transaction(writing=True) as db:
        sam, trial = joined(db, "Sam"), trial_of()
        with pytest.raises(Refusal, match="50 MB"):
            hand_ins.hand_in(db, sam, replace(trial, record="x" * 50_000_000))
        for number in range(MOST_HAND_INS):
            hand_ins.hand_in(db, sam, replace(trial, fingerprint=str(number)))
        with pytest.raises(Refusal, match=f"{MOST_HAND_INS} hand-ins"):
            hand_ins.hand_in(db, sam, trial)
        assert hand_ins.hand_in(db, joined(db, "Al"), trial)
