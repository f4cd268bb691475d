"""A teacher's page without a browser, and a class for it to show."""

import csv
import html
import io
import re
import zipfile

from dashboard.server import features
from dashboard.storage import assignments, classes, hand_ins, roster
from dashboard.storage.school import ReceiptsOf
from learning.classroom.copies import NotebookCopy, StepCopy
from learning.lessons import lessonfile, questions
from model.designs import buildfile


async def teacher_page(world, **greeting):
    page = await world.page(features.TEACHER, **greeting)
    await page.show("class", "hand-ins", "gradebook", "viewing")
    await page.settled()
    return page


def copy_of_board(design, conclusion=""):
    """It claims to have met the challenge, whatever it is."""
    build = design if isinstance(design, str) else buildfile.dumps(design)
    return NotebookCopy((), "Mine", conclusion, [StepCopy("", "done", True, "", build, ())])


def store_for(db, name, copy, assignment_id=None):
    """From a pupil of the class that the teacher looked at last."""
    shown = max(classes.every_class(db), key=lambda it: it.turn).id
    pupil = roster.called(db, shown, name) or roster.add_pupil(db, shown, name)
    return hand_ins.hand_in(db, pupil.id, copy, assignment_id)


async def send(world, name, copy, assignment_id=None):
    """Returns the number on its receipt."""
    receipt = await world.school.write("hand-ins", store_for, name, copy, assignment_id)
    world.school.announce("pupils")
    world.school.announce(ReceiptsOf(receipt.pupil_id))
    return receipt.id


async def set_lesson(world, lesson, **options):
    """For the class that the teacher looked at last. Returns the assignment's id."""
    copy = world.school.last_shown.id, lesson.title, lessonfile.dumps(lesson), len(lesson.steps)
    return await world.school.write("classes", assignments.assign, *copy, **options)


async def ask(world, question, choices=None, unit=None, design=None):
    lesson = questions.checked_lesson(questions.typed_question(question, choices, unit), design)
    return await set_lesson(world, lesson, is_question=True)


def _words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def _columns(page, mount):
    """By the words of its heading, the markup of that heading and of each cell under it."""
    rows = [re.findall(r"<t[hd]\b.*?</t[hd]>", row, re.S) for row in re.findall("<tr.*?</tr>", page.html(mount), re.S)]
    return {_words(cells[0]): cells for cells in zip(*rows, strict=True)}


def headings(page, mount):
    return list(_columns(page, mount))


def column(page, name, mount="hand-ins"):
    columns = _columns(page, mount)
    return [_words(it) for it in columns[name][1:]] if columns else []


async def work_cell(page, name, row, text=None, mount="hand-ins"):
    """Press the control in a cell or, with no row, in the column's heading."""
    heading, *cells = _columns(page, mount)[name]
    markup = heading if row is None else cells[row]
    await page.send(mount, token=re.search(r'data-(?:press|entry)="([^"]+)"', markup)[1], text=text)
    await page.settled()


async def set_filter(page, name, value):
    token = re.search(rf'id="filter-{name}"[^>]*data-entry="([^"]+)"', page.html("hand-ins"))[1]
    await page.send("hand-ins", token=token, text=value)


def exported(page, member="runs.csv"):
    name, content = page.files[-1]
    content = zipfile.ZipFile(io.BytesIO(content)).read(member) if name.endswith(".zip") else content
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
