"""What each person finds on their page, as plain data. It names no table or note, so it suits any schema."""

from dataclasses import asdict

from dashboard.analysis.compare.kept import KeptTraces
from dashboard.analysis.compare.state import Comparison
from dashboard.analysis.report.state import Report
from dashboard.analysis.results.items import results_of
from dashboard.analysis.results.state import ResultsTables
from dashboard.analysis.what_if.map.form import MapForm
from dashboard.analysis.what_if.real_table.state import RealTable
from dashboard.builder.saved_builds.library import Bin, SavedBuilds
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.explosion import ExplosionLab
from dashboard.carts.measured import MeasuredCollision
from dashboard.carts.recording.state import OpenRecording
from dashboard.carts.state import CartLab
from dashboard.carts.trials.state import KeptTrials
from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.player.state import LessonPlayer
from dashboard.pupil.hand_in.state import HandingIn
from dashboard.pupil.hand_in.task import CurrentTask
from dashboard.session.lessons import LessonList, Progress
from dashboard.session.table_format import TableFormat
from dashboard.session.units import UnitsSetting
from dashboard.storage import hand_ins, run_counts
from dashboard.teacher import export
from dashboard.teacher.assignments.progress import ClassProgress
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.roster.state import Roster
from dashboard.teacher.tasks.state import TaskEditor
from model.designs import buildfile
from tests.dashboard.pupils import give_name, give_pass, stranger
from tests.dashboard.teacher.helpers import exported
from tests.released import named, of_design, of_lesson, of_results, of_trace, of_trial

_HAND_IN = (
    *("id", "received_at", "kind", "source", "experiment", "label", "prediction", "conclusion", "outcome"),
    *("goal_time", "against", "changes", "comment", "mark", "second_guess_of", "version"),
)
_TASK = ("question", "choices", "unit", "spread_shown", "result", "experiment")
_RECORDS = {"run": of_trace, "trial": of_trial, "table": of_results}


async def back_with_pass(world, name, code, personal_pass):
    """At a device that they have never used."""
    page = await stranger(world, f"new for {name}")
    await give_name(page, name, code)
    await give_pass(page, personal_pass)
    await page.settled()
    return page


async def of_work(page):
    """All that anyone keeps, whether teacher, pupil or guest. It opens their builds, so it changes the board."""
    return await _of_tabs(page) | await _of_library(page)


async def _of_library(page):
    return {kind: await _of_builds(page, kind) for kind in ("saves", "drafts")}


async def _of_tabs(page):
    state = page.session.state
    bench, kept, comparison, results_tables = map(state, (Workbench, KeptTraces, Comparison, ResultsTables))
    await page.settled()
    return {
        "board": of_design(bench.design),
        "lesson": bench.place and [bench.place.lesson.title, bench.place.number],
        "undo": [of_design(buildfile.loads(step.build)) for step in bench.history.steps],
        "undo_position": bench.history.position,
        "prediction": bench.prediction,
        "has_run": bench.run is not None,
        "last_runs": [{"design": of_design(it.design), **named(it, ("prediction", "ran_at"))} for it in bench.attempts],
        "traces": list(map(of_trace, (await kept.reader(kept.entries))())),
        "compared": [entry.label for entry in comparison.shown],
        "trials": list(map(of_trial, state(KeptTrials).readable())),
        "tables": [{"name": item.name} | of_results(results_of(item)) for item in results_tables.tables],
        "open_table": results_tables.item and results_tables.item.name,
        "report": state(Report).draft,
        "removed": [named(item, ("name", "removed_at")) for item in state(Bin).items],
        "units": state(UnitsSetting).chosen,
        "table_format": state(TableFormat).chosen,
        "map": state(MapForm).typed,
        "real_table": state(RealTable).amount,
        "cart_lab": await _of_cart_lab(page),
    }


async def _of_cart_lab(page):
    state = page.session.state
    recording = state(OpenRecording)
    await page.settled()
    judged = recording.judged
    return {
        **named(state(CartLab), ("inputs", "prediction", "predicts_first", "predicted")),
        "explosion": named(state(ExplosionLab), ("is_open", "typed")),
        "measured": named(state(MeasuredCollision), ("typed", "checked", "with_errors")),
        "recording": named(recording, ("title", "said", "ends", "weighed")),
        "recorded": judged and {name: round(value, 4) for name, value in judged.measured.values().items()},
    }


async def _of_builds(page, kind):
    library, found = page.session.state(SavedBuilds), []
    for item in library.listed(kind):
        await library.open(item.id)
        found.append(named(item, ("name", "made_at")) | {"design": of_design(library.bench.design)})
    return found


async def of_pupil(page):
    state = page.session.state
    handing, assignment, progress = state(HandingIn), state(CurrentTask), state(Progress)
    await handing.look()
    await page.settled()
    found = {
        "task": assignment.task and _of_task(assignment.task),
        **named(assignment, ("prediction", "spread")),
        "typed_prediction": assignment.task and assignment.number_for(assignment.task.id),
        "unsent_conclusion": handing.conclusion,
        "answering": handing.task and handing.task.question,
        "to_hand_in": [
            {
                "title": candidate.title,
                "ticked": candidate.fingerprint in handing.ticked,
                "receipts": [it.id for it in handing.receipts_for(candidate.fingerprint)],
            }
            for candidate in handing.candidates
            # A run that was not kept is made afresh, so under another model it is other work.
            if candidate.kind != "run" or candidate.title in {entry.label for entry in state(KeptTraces).entries}
        ],
        "receipts": [named(it, ("id", "comment", "mark")) for it in handing.receipts.own],
        "unread": [it.id for it in handing.receipts.unread],
        "work": await _of_tabs(page),
        "lessons": [],
    }
    for set_as in state(LessonList).set_lessons:
        place, boards = state(LessonList).place(set_as.reference), []
        records = progress.records(place)
        for number, record in enumerate(records):
            if record.opened and not place.lesson.steps[number].carts:
                state(LessonPlayer).go(set_as.reference.at(number))
                boards.append(of_design(state(Workbench).design))
        steps = list(map(asdict, records))
        found["lessons"].append({"title": set_as.title, "hold": place.hold, "steps": steps, "boards": boards})
    found["work"] |= await _of_library(page)  # Last, since opening a step's draft makes it that step's board.
    return found


async def of_teacher(page):
    state = page.session.state
    lesson_list, writer = state(LessonList), state(Writer)
    return {
        "lessons": [of_lesson(lesson_list.written(item.id)) for item in lesson_list.own],
        "writing": [writer.lesson.title, writer.number, writer.is_on_board],
        "unsent_question": named(state(TaskEditor), ("question", "kind", "choices", "unit")),
        "work": await of_work(page),
    }


async def of_classes(page):
    """For the teacher's page."""
    classroom, roster, progress = map(page.session.state, (Classroom, Roster, ClassProgress))
    found = []
    for shown in classroom.classes:
        classroom.show(shown.id)
        await roster.refresh()
        await progress.refresh()
        runs = await classroom.school.read(run_counts.of_class, shown.id)
        hand_ins = await classroom.school.read(_hand_ins, shown.id)
        found.append(
            {
                **named(shown, ("name", "code", "units", "what_if")),
                "is_taught": shown.id == classroom.taught.id,
                "pupils": [
                    named(it, ("name", "seat"))
                    | {"pass": roster.passes[it.id], "predicted": shown.predictions.get(it.id)}
                    | {"runs": runs[it.id]._asdict() if it.id in runs else None}
                    for it in classroom.pupils
                ],
                "task": shown.task and shown.task.question,
                "tasks": list(map(_of_task, classroom.tasks[shown.id])),
                "lessons": [
                    named(it, ("hold", "what_if", "is_open"))
                    | {"lesson": of_lesson(progress.found[it.id][0])}
                    | {"progress": [[pupil.name, list(map(asdict, steps))] for pupil, steps in progress.rows(it)]}
                    for it in shown.lessons
                ],
                "hand_ins": hand_ins,
                "gradebook": await _download(page, "export"),
                "answers": await _download(page, "export_answers") if shown.lessons else None,
            }
        )
    return found


def _of_task(task):
    return named(task, _TASK) | {"design": task.design and of_design(buildfile.loads(task.design))}


def _hand_ins(db, class_id):
    return [
        named(entry.hand_in, _HAND_IN)
        | {"pupil": entry.pupil.name, "task": entry.task, "record": _RECORDS[entry.hand_in.kind](entry.opened())}
        for entry in export.entries(db, hand_ins.of_class(db, class_id))
    ]


async def _download(page, button):
    await page.settled()
    await page.press("gradebook", button)
    return exported(page)
