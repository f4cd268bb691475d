import json
import math
from dataclasses import replace

import numpy as np
import pytest

import presets
from dashboard.storage import assignments, classes, hand_in_list, hand_ins
from learning.carts import trials
from learning.classroom import fairness, pictures, work
from learning.classroom.copies import AnswerCopy, ItemCopy, NotebookCopy, StepCopy
from learning.classroom.limits import MOST_HAND_INS, MOST_MEGABYTES
from learning.traces import tracefile
from learning.traces.trace import Trace
from model.designs import buildfile
from model.designs.design import Design
from model.errors import Refusal
from model.parts import Ball, Block, Goal
from model.simulate import simulate
from tests.dashboard.storage.helpers import (
    asked,
    copy_of,
    exported_by_command,
    joined,
    run_of,
    stored_work,
    trial_of,
    works_of,
)
from tests.learning.scenes import every_kind

MARBLE = presets.load("marble-delivery")


def sent(db, pupil_id, copy, assignment_id=None):
    """Its one item, as it is listed."""
    (item,) = hand_ins.hand_in(db, pupil_id, copy, assignment_id).items
    return item


def only(copy):
    (found,) = works_of(copy)
    return found


def test_a_run_is_stored_with_the_numbers_of_a_free_fall(db):
    # The ball's centre falls 250 px to the top of the goal: t = √(2 × 250 / 500) = 1 s.
    design = Design(ball=Ball(x=500, y=100), parts=[Goal(id="goal-1", x=500, y=400, height=100)])
    stored = sent(db, joined(db, "Sam"), run_of(design=design, experiment="made-up"))
    assert (stored.outcome, stored.experiment) == ("goal", "")
    assert stored.goal_time == pytest.approx(1, abs=1.5 / 240)
    run = stored_work(db, stored).run
    assert run.ball.y == pytest.approx(100 + 250 * run.t**2)


def test_a_trials_results_are_worked_out_again():
    record = json.loads(only(trial_of()).record)["trials"][0]
    record["results"]["energy_lost"] = 0.0
    ready = work.of_trial(trials.Trial.from_record(record))
    assert trials.loads(ready.record)[0].results["energy_lost"] == 7.5
    assert (ready.outcome, ready.result) == ("bounced", "A −1 m/s, B +1.5 m/s")
    assert [only(it).outcome for it in (trial_of(restitution=0), trial_of(velocity_a=0))] == ["stuck", "apart"]


def test_the_same_again_has_the_same_receipt_and_any_difference_leaves_the_first_as_it_was(db):
    sam, question = joined(db, "Sam"), asked(db, "Why?")
    answer = AnswerCopy("Why?", "after", "", "It is steep", None, None)
    copy = replace(run_of(conclusion="Faster"), steps=[step := StepCopy("", "done", None, "", "", (answer,))])
    first = hand_ins.hand_in(db, sam, copy, question)
    assert hand_ins.hand_in(db, sam, copy, question) == first
    differences = [
        {"conclusion": "Slower"},
        {"conclusion": ""},
        {"items": []},
        {"items": run_of(label="Renamed").items},
        {"steps": [step._replace(answers=(answer._replace(answer="It is long"),))]},
        {"steps": [step._replace(build=buildfile.dumps(MARBLE))]},
        {},
    ]
    later = [hand_ins.hand_in(db, sam, replace(copy, **it), question) for it in differences]
    assert [(it.id, it.version) for it in later] == [(n, n) for n in range(2, 9)]
    assert hand_in_list.among(db, [first.id]) == [first._replace(is_superseded=True)]
    assert [it.copy for it in hand_in_list.steps_of(db, [first.id])[first.id]] == [step]


def test_only_an_open_assignment_that_is_set_for_the_pupil_takes_their_work(db):
    sam, al, question = joined(db, "Sam"), joined(db, "Al"), asked(db, "Why?")
    first = hand_ins.hand_in(db, sam, trial_of(), question)
    for_al = assignments.assign(db, 1, "For Al", "{}", 1, pupils=[al])
    elsewhere = asked(db, "Why?", class_id=classes.add_class(db, "7B").id)
    assignments.set_open(db, question, False)
    for assignment_id, cause in [(question, "ended"), (for_al, "ended"), (elsewhere, "another class"), (9, "deleted")]:
        with pytest.raises(Refusal, match=cause):
            hand_ins.hand_in(db, sam, trial_of("More"), assignment_id)
    assert hand_ins.hand_in(db, sam, trial_of(), question) == first  # Its receipt may have been lost on the way.
    assert hand_in_list.of_class(db, None) == [first]


def test_a_prediction_cannot_be_rewritten_afterwards(db):
    sam = joined(db, "Sam")
    for prediction in ("It misses", "It arrives"):
        hand_ins.hand_in(db, sam, run_of(prediction=prediction))
    assert [found.main_item.prediction for found in hand_in_list.of_class(db, None)] == ["It misses", "It arrives"]


def test_a_prediction_that_changed_after_the_result_is_marked(database, db):
    sam = joined(db, "Sam")
    hand_ins.hand_in(db, joined(db, "Al"), run_of(prediction="Another pupil's"))
    first = hand_ins.hand_in(db, sam, run_of(prediction="It misses"))
    tries = [
        (run_of(prediction="It arrives"), first.id),
        (run_of(design=MARBLE.replace(name="Mine"), seconds=20, prediction="It is quick"), first.id),
        (run_of(), None),
        (run_of({"gravity": 400}, prediction="Slower"), None),
        (run_of(prediction="It misses", conclusion="I was wrong"), None),
        (trial_of(), None),
    ]
    assert [sent(db, sam, copy).second_guess_of for copy, _ in tries] == [marked for _, marked in tries]
    trial = replace(trials.loads(only(trial_of()).record)[0], prediction="A stops")
    last = sent(db, sam, copy_of(work.of_trial(trial)))
    assert last.second_guess_of == last.hand_in_id - 1
    marks = [row["prediction_changed_from"] for row in exported_by_command(database)["runs.csv"]]
    assert marks == ["", "", str(first.id), str(first.id), "", "", ""]


def test_the_table_and_the_csv_agree_on_the_goal(database, db):
    designs = [presets.load(name).with_ending(10, True) for name in presets.NAMES]
    outcomes = [work.OUTCOMES[sent(db, joined(db, "Sam"), run_of(design=it)).outcome] for it in designs]
    rows = exported_by_command(database)["runs.csv"]
    for design, outcome, row in zip(designs, outcomes, rows, strict=True):
        reached = str(outcome == "Reached the goal") if design.parts_of(Goal) else ""
        assert row["reached_goal"].lower() == reached.lower(), design.name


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
    stored = [sent(db, sam, run_of(values)) for values in tries]
    assert [len(found.changes) for found in stored] == [0, 1, 1, 1, 3]
    assert stored[1].changes == ["Ramp 3 angle, 15° → 20°"]
    assert [stored[0].against, stored[3].against] == ["the starter", f"hand-in {stored[2].hand_in_id}"]


def test_changes_are_counted_from_the_design_that_its_step_began_with(db):
    start = buildfile.dumps(MARBLE.with_values({"gravity": 300, "ball.radius": 10}))
    item = ItemCopy(only(run_of({"gravity": 200, "ball.radius": 10})), 0, start)
    stored = sent(db, joined(db, "Sam"), NotebookCopy([item]))
    assert (stored.against, len(stored.changes)) == ("the starting design", 1)


def test_set_ups_are_compared_before_the_transaction_that_stores_them(db, monkeypatch):
    hand_ins.hand_in(db, joined(db, "Sam"), run_of({"gravity": 50}, seconds=1))
    copy = copy_of(*works_of(*(run_of({"gravity": 100 + n}, seconds=1) for n in range(7)), trial_of()))
    compared = fairness.Differences().learn(hand_ins.to_compare(db, 1, None, copy))
    monkeypatch.setattr(fairness, "changes", lambda *_: pytest.fail("This would hold up the whole class."))
    assert hand_ins.take_file(db, 1, copy, None, compared) == 8
    assert [[len(it.changes) for it in own.items] for own in hand_in_list.of_class(db, 1)] == [[1], [1] * 7 + [0]]


def test_cart_trials_are_set_against_earlier_trials(db):
    sam = joined(db, "Sam")
    first, second = (sent(db, sam, trial) for trial in (trial_of(), trial_of(mass_b=2)))
    assert (first.against, first.changes) == ("", [])
    assert len(second.changes) == 1 and "4 → 2" in second.changes[0].replace(" kg", "")


def test_an_edited_file_is_run_again_and_says_so(db):
    honest = simulate(MARBLE.with_values({"ramp-3.angle": 30}))
    forged = replace(simulate(MARBLE), design=honest.design)
    copy = copy_of(*work.of_file(tracefile.dumps([Trace(forged, "Mine")]).encode("utf-16")))
    assert hand_ins.take_file(db, joined(db, "Sam"), copy) == 1
    assert hand_ins.take_file(db, 1, copy) == 0
    run = stored_work(db, hand_in_list.of_class(db, 1)[0].main_item).run
    assert run.goal_time is None and np.array_equal(run.ball.x, honest.ball.x)
    assert "recorded another result" in run.notes[-1]


def test_a_file_of_trials_is_imported():
    assert [found.kind for found in work.of_file(only(trial_of()).record.encode())] == ["trial"]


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
    run = stored_work(db, sent(db, joined(db, "Sam"), run_of(design=design))).run
    assert math.isclose(run.duration, 120) and "samples a second" in run.notes[-1]
    assert run.tracks["b0"].x == pytest.approx(20 + 0.1 * run.t)


def test_a_run_that_ended_at_the_limit_is_listed_so(db, monkeypatch):
    monkeypatch.setattr(work, "simulate", lambda design: replace(simulate(design), outcome="limit"))
    stored = sent(db, joined(db, "Sam"), run_of(design=every_kind(), seconds=0.5))
    assert (work.OUTCOMES[stored.outcome], stored.result) == ("Too busy to finish", "0.50 s, 0 of 4 fell")
    assert stored_work(db, stored).run.outcome == "limit"


def test_the_picture_of_a_machine_without_a_ball_has_all_that_moves():
    design = every_kind().with_ending(0.5)
    picture = pictures.read(only(run_of(design=design)).picture, design)
    poses = dict(picture["poses"])
    assert (poses["ball-1"]["y"], poses["spring-1"]["travel"]) == (100 + 250 * 0.5**2, -30)
    assert picture["trail"][:2] in ([180, 100], [430, 120])
    assert json.loads(only(run_of(design=Design(ball=None))).picture) == {"trail": [], "poses": [], "notes": []}


def test_limits_are_refused_in_words(database):
    with database.transaction(writing=True) as db:
        sam, trial = joined(db, "Sam"), trial_of()
        with pytest.raises(Refusal, match=f"{MOST_MEGABYTES} MB"):
            hand_ins.hand_in(db, sam, copy_of(replace(only(trial), record="x" * MOST_MEGABYTES * 1_000_000)))
        for number in range(MOST_HAND_INS):
            hand_ins.hand_in(db, sam, replace(trial, conclusion=str(number)))
        with pytest.raises(Refusal, match=f"{MOST_HAND_INS} hand-ins"):
            hand_ins.hand_in(db, sam, trial)
        assert hand_ins.hand_in(db, joined(db, "Al"), trial)
