"""A small school to export, and reading what was written."""

import csv
from functools import cache

import presets
from dashboard.storage import assignments, classes, hand_ins, marks, roster
from learning.carts.trials import Trial
from learning.classroom import work
from learning.classroom.copies import ItemCopy, NotebookCopy, step_copy
from learning.lessons import lessonfile, questions
from learning.lessons.progress import Record
from model.carts import Carts

IDS = {"Ada": "00123", "Ben": "3-4", "Cy": "cy+lab@school.example"}
LONG_QUESTION = "Which of the two marbles reaches the goal first, if one is twice as heavy as the other?"


@cache
def run(guess="", starter="marble-delivery"):
    return work.of_run(presets.load(starter).with_ending(1), label="Try", prediction=guess, experiment=starter)


def trial(mass):
    carts = Carts(mass_a=mass, mass_b=4, velocity_a=5, velocity_b=0, restitution=0.5)
    return work.of_trial(Trial.of(carts, id="t", label="Trial", prediction=""))


def ask(db, class_id, words):
    lesson = questions.checked_lesson(questions.typed_question(words), None)
    return assignments.assign(db, class_id, lesson.title, lessonfile.dumps(lesson), 1, is_question=True)


def send(db, pupil_id, assignment_id, *works, answer="Because."):
    steps = assignments.find(db, assignment_id).lesson.steps
    copies = [step_copy(it, Record({"0": answer}, opened=True, ran=True)) for it in steps]
    return hand_ins.hand_in(db, pupil_id, NotebookCopy([*map(ItemCopy, works)], steps=copies), assignment_id).id


def fill(db):
    """Pupils 1 to 3 are in 7 Süd, and 4 is in 8B. Each has one hand-in, of that number."""
    classes.ensure_a_class(db)
    classes.rename_class(db, 1, "7 Süd")
    other = classes.add_class(db, "8B").id
    roster.add_list(db, 1, list(IDS), list(IDS.values()), "Student ID")
    roster.add_pupil(db, other, "Dot")
    why, which, _, why_too = (
        ask(db, 1, "Why?"),
        ask(db, 1, LONG_QUESTION),
        ask(db, other, "How?"),
        ask(db, other, "Why?"),
    )
    marks.write(db, send(db, 1, why, run("a"), trial(1)), None, "mark", "7")
    send(db, 2, why, run("b", "pass-it-along"))
    send(db, 3, which, run("c", "bucket-lift"), trial(2))
    send(db, 4, why_too, run("d"))


def rows(content):
    return list(csv.DictReader(content.decode("utf-8-sig").splitlines(keepends=True)))


def column(content, name):
    return [row[name] for row in rows(content)]
