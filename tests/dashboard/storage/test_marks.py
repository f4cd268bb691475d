"""Marks, versions and moving, and the listing that follows them."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.storage import classes, hand_in_list, hand_ins, marks, roster
from dashboard.storage.database import FILE_NAME, Database
from dashboard.teacher import grades
from dashboard.teacher.hidden_names import masking
from learning.classroom.copies import AnswerCopy, NotebookCopy, StepCopy
from model.errors import Refusal
from tests.dashboard.storage.helpers import asked, exported_by_command, joined, run_of, trial_of
from tests.released import FOLDER

RELEASED = FOLDER / "classes-1.sqlite"


def set_mark(db, hand_in, mark):
    marks.write(db, hand_in, None, "mark", mark)


def test_a_conclusion_stays_with_its_comment_and_a_new_one_is_a_new_version(db):
    sam, question = joined(db, "Sam"), asked(db, "Why?")

    def send(conclusion):
        return hand_ins.hand_in(db, sam, trial_of(conclusion), question).id

    assert [send("One"), send("Two")] == [1, 2]
    marks.write(db, 2, None, "comment", "  Say why. ")
    assert [send("Two"), send("Three"), send("Three")] == [2, 3, 3]
    found = [(it.version, it.conclusion, it.comment, it.is_superseded) for it in hand_in_list.of_pupil(db, sam)]
    assert found == [(1, "One", "", True), (2, "Two", "Say why.", True), (3, "Three", "", False)]


def test_each_answer_has_its_own_mark_which_no_other_hand_in_can_be_given(db):
    answers = tuple(AnswerCopy(ask, "after", "", "Because", None, None) for ask in ("Why?", "How?"))
    copy = NotebookCopy((), steps=[StepCopy("", "done", None, "", "", answers)])
    sams, als = (hand_ins.hand_in(db, joined(db, name), copy).id for name in ("Sam", "Al"))
    marks.write(db, sams, 2, "mark", "3")
    marks.write(db, sams, 2, "comment", "Good")
    marks.write(db, als, 1, "mark", "0")
    found = hand_in_list.steps_of(db, [sams, als])
    assert [(it.mark, it.comment) for it in found[sams][0].answers] == [("", ""), ("3", "Good")]
    assert [it.is_marked for it in hand_in_list.of_class(db, 1)] == [True, False]


def test_other_work_after_feedback_is_a_version_and_another_assignment_starts_afresh(db):
    sam, first, second = joined(db, "Sam"), asked(db, "Why?"), asked(db, "How?")
    set_mark(db, hand_ins.hand_in(db, sam, trial_of(), first).id, "4")
    sent = [(trial_of(mass_a=2), first), (trial_of(), second), (trial_of(), second), (trial_of(), None)]
    stored = [hand_ins.hand_in(db, sam, copy, assignment) for copy, assignment in sent]
    assert [(it.id, it.version) for it in stored] == [(2, 2), (3, 1), (3, 1), (4, 1)]
    assert hand_ins.take_file(db, sam, trial_of(), first) == 0
    found = grades.grades(hand_in_list.of_pupil(db, sam))
    assert {column: (it.latest.id, it.mark) for column, it in found.items()} == {
        first: (2, "4"),
        second: (3, ""),
        None: (4, ""),
    }


def test_a_move_keeps_the_mark_and_stays_within_the_class(db):
    sam, al, question = joined(db, "Sam"), joined(db, "Al"), asked(db, "Why?")
    for pupil in (sam, al):
        hand_ins.hand_in(db, pupil, trial_of())
    set_mark(db, 1, "B+")
    hand_ins.move(db, 1, al, question)
    moved = hand_in_list.of_pupil(db, al)
    assert [(it.id, it.assignment_id, it.mark) for it in moved] == [(1, question, "B+"), (2, None, "")]
    elsewhere = asked(db, "Why?", class_id=classes.add_class(db, "Next").id)
    for pupil, assignment in [(joined(db, "Jo"), None), (al, elsewhere)]:
        with pytest.raises(Refusal, match="another class"):
            hand_ins.move(db, 1, pupil, assignment)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 2), min_size=1, max_size=6), st.none() | st.integers(0, 5))
def test_after_a_merge_or_a_move_only_the_last_hand_in_is_the_latest(tmp_path_factory, senders, moved):
    with closing(Database(tmp_path_factory.mktemp("data"))) as database, database.transaction(writing=True) as db:
        classes.ensure_a_class(db)
        sam, twin, question = joined(db, "Sam"), joined(db, "Sam (2)"), asked(db, "Why?")
        for turn, sender in enumerate(senders):
            hand_ins.hand_in(db, sender, NotebookCopy((), conclusion=str(turn)), question)
        if moved is None:
            roster.merge_pupils(db, sam, twin)
        else:
            hand_ins.move(db, moved % len(senders) + 1, sam, question)
        for conclusion in ("More", "Yet more"):
            own = hand_in_list.of_pupil(db, sam)
            assert [it.id for it in own if not it.is_superseded] == [own[-1].id]
            assert [it.version for it in own] == sorted({it.version for it in own})
            hand_ins.hand_in(db, sam, NotebookCopy((), conclusion=conclusion), question)


def test_a_wrong_mark_is_refused(db):
    hand_ins.hand_in(db, joined(db, "Sam"), trial_of())
    for number, mark, cause in [(1, "x" * 13, "at most 12"), (1, "\0", "cannot be shown"), (2, "7", "deleted")]:
        with pytest.raises(Refusal, match=cause):
            set_mark(db, number, mark)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("smvd"), st.integers(1, 3), st.integers(1, 2)), max_size=12))
def test_a_pupils_listing_never_changes_without_their_summary(tmp_path_factory, steps):
    with closing(Database(tmp_path_factory.mktemp("data"))) as database, database.transaction(writing=True) as db:
        classes.ensure_a_class(db)
        pupils, trial, seen = [joined(db, "Sam"), joined(db, "Al")], trial_of(), {}
        for turn, (step, number, pupil) in enumerate(steps):
            if step == "s":
                hand_ins.hand_in(db, pupil, replace(trial, conclusion=str(turn)))
            elif hand_in_list.among(db, [number]):
                {
                    "m": lambda number=number, turn=turn: set_mark(db, number, str(turn)),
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
def test_the_command_exports_assignment_mark_and_comment(database, db, options, who, said):
    amara, question = joined(db, "Amara"), asked(db, "Is Amara right?")
    for copy in (run_of(seconds=1, label="Amara's", prediction="Amara says so"), trial_of("By Amara")):
        number = hand_ins.hand_in(db, amara, copy, question).id
        set_mark(db, number, "B+")
        marks.write(db, number, None, "comment", "Good, Amara")
    files, expected = (
        exported_by_command(database, *options),
        [(who, f"1. Is {said} right?", "B+", f"Good, {said}")] * 2,
    )
    rows = files["runs.csv"] + files["cart-trials.csv"]
    assert [(row["pupil"], row["task"], row["mark"], row["comment"]) for row in rows] == expected
    assert [(row["pupil"], row["assignment"], row["mark"], row["comment"]) for row in files["hand-ins.csv"]] == expected
    assert ("Amara" in str(files)) == (not options)
