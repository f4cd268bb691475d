"""A year's work in a class database. One pupil's is stored as the product does it, and copied for the others."""

import secrets
from functools import cache
from itertools import cycle, islice

import presets
from dashboard.storage import assignments, hand_ins, marks, people, roster
from learning.classroom import work
from learning.classroom.copies import ItemCopy, NotebookCopy, step_copy
from learning.lessons import lessonfile, library, progress, questions
from learning.lessons.progress import Record
from model.designs import buildfile

ANSWER = "It was quicker, because the ramp was steeper and so the ball had more speed at the end of it."
UNDO_STEPS = 20


@cache
def run_of(starter, guess):
    return work.of_run(presets.load(starter), label="My try", prediction=f"Guess {guess}", experiment=starter)


def add_pupils(db, class_id, count):
    numbers = range(count)
    added = roster.add_list(db, class_id, [f"Child {n}" for n in numbers], [f"{n:05}" for n in numbers], "ID")
    return [it.id for it in added]


def teach(db, class_id, pupils, *, weeks, tries, runs):
    """Each week has a lesson of three steps or, in turn, a question. Everybody has a notebook for it.

    They hand in each try with so many runs, of the starters in turn. The first try is marked.
    """
    starters, lesson = cycle(presets.NAMES), library.load("mystery-planet")
    first, *others = pupils
    for week in range(weeks):
        asked = questions.checked_lesson(questions.typed_question(f"What changes the time, part {week}?"), None)
        set_work = asked if week % 2 else lesson
        file = lessonfile.dumps(set_work) + " " * week  # or it would be the same assignment again
        number = assignments.assign(db, class_id, set_work.title, file, len(set_work.steps), is_question=bool(week % 2))
        records = [
            Record({str(n): ANSWER for n in range(len(it.asked))}, opened=True, ran=True) for it in set_work.steps
        ]
        build = buildfile.dumps(presets.load("marble-delivery"))
        for pupil in pupils:
            _add_notebook(db, people.of_pupil(db, pupil), number, records, build)
        steps = [step_copy(step, record, build) for step, record in zip(set_work.steps, records, strict=True)]
        for turn in range(tries):
            items = [ItemCopy(run_of(starter, turn), 0) for starter in islice(starters, runs)]
            sent = hand_ins.hand_in(db, first, NotebookCopy(items, set_work.title, ANSWER, steps), number).id
            for it in [sent, *(_copy_hand_in(db, sent, pupil) for pupil in others)]:
                if turn == 0:
                    marks.write(db, it, None, "mark", str(it % 10))


def _add_notebook(db, person, assignment, records, build):
    notebook = secrets.token_hex(12)
    db.execute("INSERT INTO notebooks (id, person_id, assignment_id) VALUES (?, ?, ?)", [notebook, person, assignment])
    db.executemany(
        "INSERT INTO progress VALUES (?, ?, ?)", [(notebook, n, progress.dumps(it)) for n, it in enumerate(records)]
    )
    db.executemany("INSERT INTO undo_steps VALUES (?, ?, ?)", [(notebook, str(n), build) for n in range(UNDO_STEPS)])


def _copy_hand_in(db, original, pupil):
    def copy(table, owner, owner_id, chosen_by):
        names = (row["name"] for row in db.execute(f"PRAGMA table_info({table})"))
        rest = ", ".join(name for name in names if name not in ("id", owner))
        statement = f"INSERT INTO {table} ({owner}, {rest}) SELECT ?, {rest} FROM {table} WHERE {chosen_by} = ?"
        return db.execute(statement, [owner_id, original]).lastrowid

    number = copy("hand_ins", "pupil_id", pupil, "id")
    for table in ("hand_in_steps", "hand_in_answers", "hand_in_items"):
        copy(table, "hand_in_id", number, "hand_in_id")
    return number
