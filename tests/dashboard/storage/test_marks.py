"""Marks, versions and moving, and the listing that follows them."""

import csv
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.cli.main import main
from dashboard.storage import classes, hand_in_list, hand_ins, marks, tasks
from dashboard.storage.database import FILE_NAME, Database
from dashboard.teacher.gradebook import grades
from dashboard.teacher.hidden_names import masking
from model.errors import Refusal
from tests.dashboard.storage.helpers import joined, run_of, trial_of
from tests.released import FOLDER

RELEASED = FOLDER / "classes-1.sqlite"


def asked(db, question):
    tasks.send(db, 1, tasks.Asking(question))
    return tasks.current(db, 1).id


def test_an_answered_conclusion_stays_and_a_new_one_is_a_new_version(db):
    sam, task = joined(db, "Sam"), asked(db, "Why?")

    def send(conclusion):
        return hand_ins.hand_in(db, sam, trial_of(conclusion), None, task).id

    assert [send("One"), send("Two")] == [1, 1]
    marks.set_comment(db, 1, "  Say why. ")
    assert [send("Two"), send(""), send("Three"), send("Three"), send("Four")] == [1, 1, 2, 2, 2]
    found = [(it.task_id, it.version, it.conclusion, it.comment) for it in hand_ins.of_pupil(db, sam)]
    assert found == [(task, 1, "Two", "Say why."), (task, 2, "Four", "")]


def test_other_work_after_feedback_is_a_version_and_another_task_starts_afresh(db):
    sam, first, second = joined(db, "Sam"), asked(db, "Why?"), asked(db, "How?")
    marks.set_mark(db, hand_ins.hand_in(db, sam, trial_of(), None, first).id, "4")
    sent = [(trial_of(mass_a=2), first), (trial_of(), second), (trial_of(), second), (trial_of(), None)]
    stored = [hand_ins.hand_in(db, sam, ready, None, task) for ready, task in sent]
    assert [(it.id, it.version) for it in stored] == [(2, 2), (3, 1), (3, 1), (4, 1)]
    assert hand_ins.take_file(db, sam, [trial_of()], None, first) == 0
    found = grades.grades(hand_ins.of_pupil(db, sam))
    assert {task: (it.latest.id, it.mark) for task, it in found.items()} == {
        first: (2, "4"),
        second: (3, ""),
        None: (4, ""),
    }


def test_a_move_keeps_the_mark_and_stays_within_the_class(db):
    sam, al, task = joined(db, "Sam"), joined(db, "Al"), asked(db, "Why?")
    for pupil in (sam, al):
        hand_ins.hand_in(db, pupil, trial_of())
    marks.set_mark(db, 1, "B+")
    hand_ins.move(db, 1, al, task)
    assert [(it.id, it.task_id, it.mark) for it in hand_ins.of_pupil(db, al)] == [(1, task, "B+"), (2, None, "")]
    classes.add_class(db, "Next")
    stranger = joined(db, "Jo")
    with pytest.raises(Refusal, match="another class"):
        hand_ins.move(db, 1, stranger, None)
    with pytest.raises(Refusal, match="Join it first"):
        hand_ins.hand_in(db, sam, trial_of())
    assert hand_ins.hand_in(db, stranger, trial_of(), None, task).task_id is None


def test_a_wrong_mark_is_refused(db):
    hand_ins.hand_in(db, joined(db, "Sam"), trial_of())
    for number, mark, cause in [(1, "x" * 13, "at most 12"), (1, "\0", "cannot be shown"), (2, "7", "deleted")]:
        with pytest.raises(Refusal, match=cause):
            marks.set_mark(db, number, mark)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("smvd"), st.integers(1, 3), st.integers(1, 2)), max_size=12))
def test_a_pupils_listing_never_changes_without_their_summary(tmp_path_factory, steps):
    with closing(Database(tmp_path_factory.mktemp("data"))) as database, database.transaction(writing=True) as db:
        classes.ensure_a_class(db)
        pupils, trial, seen = [joined(db, "Sam"), joined(db, "Al")], trial_of(), {}
        for turn, (step, number, pupil) in enumerate(steps):
            if step == "s":
                hand_ins.hand_in(db, pupil, replace(trial, fingerprint=str(number), conclusion=str(turn)))
            elif hand_ins.among(db, [number]):
                {
                    "m": lambda number=number, turn=turn: marks.set_mark(db, number, str(turn)),
                    "v": lambda number=number, pupil=pupil: hand_ins.move(db, number, pupil, None),
                    "d": lambda number=number: hand_ins.delete(db, number),
                }[step]()
            listed = hand_in_list.of_pupils(db, pupils)
            for pupil_id, summary in hand_in_list.summaries(db, 1).items():
                assert seen.setdefault((pupil_id, summary), listed[pupil_id]) == listed[pupil_id]


def test_a_released_receipts_number_is_never_given_again(tmp_path):
    shutil.copyfile(RELEASED, tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db, db:
        (highest,) = db.execute("SELECT max(id) FROM hand_ins").fetchone()
        db.execute("DELETE FROM hand_ins WHERE id = ?", [highest])
    with closing(Database(tmp_path)) as database, database.transaction(writing=True) as db:
        assert hand_ins.hand_in(db, joined(db, "Late"), trial_of()).id == highest + 1


def test_names_are_taken_out_of_free_text():
    masked = masking(["will o'Neil", "Zoë-Ann", "نور", "小明"])
    assert masked("WILL, Zoë and Neil's ball will fall, Willow") == "[name], [name] and [name]'s ball will fall, Willow"
    assert masked("أنا مع نور 我和小明") == "أنا مع [name] 我和[name]"
    masked = masking(["Zoë Müller", "Jose O'Neil", "Łukasz", "민준"])
    typed = "Zoe, zoe, Zoe\u0308, ZOË, Muller, Mueller, José, ONeil, Lukasz, 민준"
    assert masked(typed) == ", ".join(["[name]"] * 10) and masked("민준이") == "[name]이"
    masked = masking(["Amara Long", "The fast ones", "Dominoes 2"])
    assert masked("me and amara think the fast dominoes fall") == "me and [name] think the fast dominoes fall"


@pytest.mark.parametrize(("options", "who", "said"), [([], "Amara", "Amara"), (["--hide-names"], "Pupil 1", "[name]")])
def test_the_command_exports_task_mark_and_comment(database, db, tmp_path, options, who, said):
    amara, task = joined(db, "Amara"), asked(db, "Is Amara right?")
    for ready in (run_of(seconds=1, label="Amara's", prediction="Amara says so"), trial_of("By Amara")):
        number = hand_ins.hand_in(db, amara, ready, None, task).id
        marks.set_mark(db, number, "B+")
        marks.set_comment(db, number, "Good, Amara")
    out = tmp_path / "out"
    main(["export", "--data", str(database.path.parent), "--csv", str(out), *options])
    texts = [file.read_text(encoding="utf-8-sig") for file in sorted(out.iterdir())]
    rows = [row for text in texts for row in csv.DictReader(text.splitlines()) if "mark" in row]
    found = [(row["pupil"], row["task"], row["mark"], row["comment"]) for row in rows]
    assert found == [(who, f"1. Is {said} right?", "B+", f"Good, {said}")] * 2
    assert ("Amara" in "".join(texts)) == (not options)
