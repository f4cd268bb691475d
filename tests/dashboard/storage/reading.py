"""What each person finds on their page, as plain data. It names no table or note, so it suits any schema."""

from dataclasses import asdict

from dashboard.analysis.compare.kept import KeptTraces
from dashboard.analysis.compare.state import Comparison
from dashboard.analysis.report.state import Report
from dashboard.analysis.results.state import ResultsTables
from dashboard.analysis.what_if.map.form import MapForm
from dashboard.analysis.what_if.real_table.state import RealTable
from dashboard.builder.saved_builds.library import Bin, SavedBuilds
from dashboard.builder.saved_builds.recent import RecentWork
from dashboard.builder.workbench.state import Workbench
from dashboard.carts.explosion import ExplosionLab
from dashboard.carts.measured import MeasuredCollision
from dashboard.carts.recording.state import OpenRecording
from dashboard.carts.state import CartLab
from dashboard.carts.trials.state import KeptTrials
from dashboard.lessons.authoring.state import Writer
from dashboard.lessons.player.state import LessonPlayer
from dashboard.pupil.assignments.state import PupilAssignments
from dashboard.pupil.hand_in.state import HandingIn
from dashboard.session.lessons import LessonList
from dashboard.session.notebooks import NotebookList, Progress
from dashboard.session.table_format import TableFormat
from dashboard.session.table_items import results_of
from dashboard.session.units import UnitsSetting
from dashboard.storage import hand_ins, run_counts
from dashboard.teacher import export
from dashboard.teacher.assignments.form import AssignmentForm
from dashboard.teacher.assignments.progress import ClassProgress
from dashboard.teacher.classroom import Classroom
from dashboard.teacher.roster.state import Roster
from learning.classroom import work
from learning.lessons.progress import Record
from learning.lessons.reference import StepReference
from learning.recordings.fitting import fit
from model.designs import buildfile
from tests.dashboard.pupils import give_name, give_pass, stranger
from tests.dashboard.teacher.helpers import exported
from tests.released import named, of_design, of_lesson, of_results, of_trace, of_trial

_HAND_IN = ("id", "received_at", "source", "conclusion", "comment", "mark", "version")
_ITEM = ("kind", "experiment", "label", "prediction", "outcome", "goal_time", "against", "changes", "second_guess_of")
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
    """`boards` are all that Recent work leads to."""
    library, recent, bench, player = map(page.session.state, (SavedBuilds, RecentWork, Workbench, LessonPlayer))
    boards, saves = [], []
    for entry in recent.listed:
        recent.open(entry.id)
        place = page.session.state(NotebookList).place(StepReference(entry.id))
        records = page.session.state(Progress).records(place) if place else [Record()]
        for number, record in enumerate(records):
            if place and number and not (record.opened and place.lesson.steps[number].build):
                continue
            if place:
                player.go(place.reference.at(number))
            runs = [{"design": of_design(it.design), **named(it, ("prediction", "ran_at"))} for it in bench.attempts]
            history = [of_design(buildfile.loads(step.build)) for step in bench.history.steps]
            boards.append({"name": entry.name, "design": of_design(bench.design), "history": history, "runs": runs})
    for entry in library.listed:
        await library.open(entry.id)
        saves.append({"name": entry.name, "made_at": entry.changed_at, "design": of_design(bench.design)})
    return {"boards": boards, "saves": saves}


def _of_map(form):
    """As its tab shows it, which forgets what was chosen for other work."""
    if form.typed[0]["path"]:
        form.catch_up()
    return form.typed


async def _of_tabs(page):
    state = page.session.state
    bench, kept, comparison, results_tables = map(state, (Workbench, KeptTraces, Comparison, ResultsTables))
    await page.settled()
    return {
        "board": of_design(bench.design),
        "lesson": bench.place and [bench.place.lesson.title, bench.place.number],
        "can_undo": [of_design(buildfile.loads(step.build)) for step in bench.history.past],
        "can_redo": [of_design(buildfile.loads(step.build)) for step in bench.history.future],
        "prediction": bench.prediction,
        "has_run": bench.run is not None,
        "traces": list(map(of_trace, (await kept.reader(kept.entries))())),
        "compared": [entry.label for entry in comparison.shown],
        "trials": list(map(of_trial, state(KeptTrials).readable())),
        "tables": [{"name": item.name} | of_results(results_of(item)) for item in results_tables.tables],
        "open_table": results_tables.item and results_tables.item.name,
        "report": state(Report).draft,
        "removed": [named(item, ("name", "removed_at")) for item in state(Bin).items],
        "units": state(UnitsSetting).chosen,
        "table_format": state(TableFormat).chosen,
        "map": _of_map(state(MapForm)),
        "real_table": state(RealTable).amount,
        "cart_lab": await _of_cart_lab(page),
    }


async def _of_cart_lab(page):
    state = page.session.state
    recording = state(OpenRecording)
    await page.settled()
    return {
        **named(state(CartLab), ("inputs", "prediction", "predicts_first", "predicted")),
        "explosion": named(state(ExplosionLab), ("is_open", "typed")),
        "measured": named(state(MeasuredCollision), ("typed", "checked", "with_errors")),
        "recording": named(recording, ("title", "said", "ends", "weighed")),
        "recorded": recording.judged and _plain_slopes(recording),
    }


def _plain_slopes(recording):
    """The release did not carry velocities to the impact. Its numbers are the slopes over the stored intervals."""
    found, measured = recording.analysis.reading, recording.judged.measured
    values = {"mass_a": measured.mass_a, "mass_b": measured.mass_b}
    for who, place in zip("ab", found.order, strict=True):
        track, sign = recording.analysis.motion.tracks[place], -1 if place and found.is_reversed else 1
        for when, interval in found.intervals._asdict().items():
            values[f"{when}_{who}"] = round(sign * float(fit(track, interval, 1).velocity[0]), 3)
    return values


async def of_pupil(page):
    state = page.session.state
    handing, mine, progress, notebooks = map(state, (HandingIn, PupilAssignments, Progress, NotebookList))
    await page.settled()
    task = next((it for it in mine.lesson_list.to_do if it.is_question), None)
    found = {
        "task": task and _of_task(task),
        "prediction": task and mine.prediction(task),
        "spread": list(task.spread) if task else [],
        "typed_prediction": task and mine.number_for(task),
        "receipts": [named(it, ("id", "comment", "mark")) for it in handing.receipts.own],
        "unread": [it.id for it in handing.receipts.unread],
        "work": await _of_tabs(page),
        "lessons": [],
    }
    begun = task and notebooks.of_lesson(task.reference)
    await handing.begin(begun or notebooks.cart_lab.notebook)
    found |= {"unsent_conclusion": handing.notebook.conclusion, "answering": begun and handing.place.heading}
    found["to_hand_in"] = {
        candidate.title: {
            "ticked": handing.is_ticked(candidate),
            "receipts": [it.id for it in handing.receipts.own if it.items[0].fingerprint == candidate.fingerprint],
        }
        for candidate in handing.candidates
    }
    found["work"] |= await _of_library(page)
    for lesson in (it for it in mine.lesson_list.to_do if not it.is_question):
        place, boards = notebooks.place(notebooks.for_lesson(lesson.reference)), []
        records = progress.records(place)
        for number, record in enumerate(records):
            if record.opened and not place.lesson.steps[number].carts:
                state(LessonPlayer).go(place.reference.at(number))
                boards.append(of_design(state(Workbench).design))
        steps = list(map(asdict, records))
        found["lessons"].append({"title": lesson.title, "hold": place.hold, "steps": steps, "boards": boards})
    return found


async def of_teacher(page):
    state = page.session.state
    lesson_list, writer = state(LessonList), state(Writer)
    return {
        "lessons": [of_lesson(lesson_list.written(item.id)) for item in lesson_list.own],
        "writing": [writer.lesson.title, writer.number, writer.is_on_board],
        "unsent_question": named(state(AssignmentForm), ("question", "kind", "choices", "unit")),
        "work": await of_work(page),
    }


async def of_classes(page):
    """For the teacher's page."""
    classroom, roster, progress = map(page.session.state, (Classroom, Roster, ClassProgress))
    found, last_shown = [], classroom.shown.id
    for shown in classroom.classes:
        await classroom.show(shown.id)
        await roster.refresh()
        progress.watch("test", shown.assignments)
        await progress.refresh()
        runs = await classroom.school.read(run_counts.of_class, shown.id)
        tasks, lessons = ([it for it in shown.assignments if it.is_question == wanted] for wanted in (True, False))
        task = next((it for it in tasks if it.is_open), None)
        predictions = progress.predictions(task) if task else {}
        answers = await _download(page, "export_answers") if lessons else None
        found.append(
            {
                **named(shown, ("name", "code", "units", "what_if")),
                "is_taught": shown.id == last_shown,
                "pupils": [
                    named(it, ("name", "seat"))
                    | {"pass": roster.passes[it.id], "predicted": predictions.get(it.id)}
                    | {"runs": runs[it.id]._asdict() if it.id in runs else None}
                    for it in classroom.pupils
                ],
                "task": task and task.question.ask,
                "tasks": list(map(_of_task, tasks)),
                "lessons": [
                    named(it, ("hold", "what_if", "is_open"))
                    | {"lesson": of_lesson(it.lesson)}
                    | {"progress": [[pupil.name, list(map(asdict, steps))] for pupil, steps in progress.rows(it)]}
                    for it in lessons
                ],
                "hand_ins": await _hand_ins(classroom, shown.id),
                "gradebook": [row | {"No task": row.get("Own work")} for row in await _download(page, "export")],
                "answers": answers and [row for row in answers if row["lesson"] in [it.title for it in lessons]],
            }
        )
    return found


def _of_task(task):
    question = task.question
    return named(task, ("spread_shown", "result")) | {
        "question": question.ask,
        "choices": list(question.choices),
        "unit": question.unit if question.kind == "number" else None,
        "experiment": task.library or "",
        "design": of_design(task.lesson.steps[0].design) if task.has_design else None,
    }


async def _hand_ins(classroom, class_id):
    found = await classroom.read_for_export(export.Selection(class_id))
    records = await classroom.school.read(hand_ins.records, [item.id for it in found.hand_ins for item in it.items])
    return [
        named(hand_in, _HAND_IN)
        | named(item, _ITEM)
        | {"pupil": found.name_of(hand_in.pupil_id), "task": ((it := found.assignment_of(hand_in)) and it.title) or ""}
        | {"record": _RECORDS[item.kind](work.opened(item.kind, records[item.id]))}
        for hand_in in found.hand_ins
        for item in hand_in.items
    ]


async def _download(page, button):
    await page.settled()
    await page.press("gradebook", button)
    return exported(page)
