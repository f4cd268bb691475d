"""The teacher's Class tab in Chromium."""

import csv
import io
import os
import signal
import sqlite3
import zipfile
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from dashboard.storage import classes, marks
from dashboard.storage.database import FILE_NAME, Database
from learning.classroom.copies import AnswerCopy, StepCopy
from learning.reports.sketch import figures
from model.simulate import simulate
from tests.browser.classroom import go_to, hand_in, join, run_and_keep, sign_in
from tests.browser.harness import (
    DESKTOP,
    Server,
    downloaded,
    overflows,
    serious_accessibility_findings,
    settle,
    visit,
    wait_until_connected,
)
from tests.browser.workbench_page import Bench
from tests.dashboard.storage.helpers import asked, run_of, trial_of, works_of
from tests.dashboard.teacher.helpers import store_for
from tests.learning.scenes import every_kind

MARKUP = "<img src=x onerror=alert(1)>"
ANGLES = {"Cyrus": 15, "Amara": 30, "Bettina": 17}


@pytest.fixture
def data(tmp_path):
    """A class in which three pupils have answered a question."""
    with closing(Database(tmp_path / "data")) as database, database.transaction(writing=True) as db:
        classes.ensure_a_class(db)
        question = asked(db, f"Why? {MARKUP}")
        for name, angle in ANGLES.items():
            values = {"ramp-3.angle": angle, "name": f"{name}'s machine"}
            copy = run_of(values, label=f"{name}'s try", prediction=f"{name} says {angle}")
            answer = AnswerCopy(f"Why? {MARKUP}", "after", "", f"{name} knows {MARKUP}", None, None)
            store_for(db, name, replace(copy, steps=[StepCopy("", "done", None, "", "", (answer,))]), question)
    return tmp_path / "data"


@pytest.fixture
def server(data):
    with Server("--classroom", data=data) as running:
        yield running
        assert "Traceback" not in running.output, running.output


def listing(page, server):
    return go_to(sign_in(page, server), "Mark")


def column(teacher, title):
    return teacher.locator(f"#hand-in-table tbody [data-column='{title}']")


def exported_runs(teacher):
    teacher.get_by_label("What to export").select_option(label="With runs, trials and tables")
    text = zipfile.ZipFile(io.BytesIO(downloaded(teacher, "#export-hand-ins")[1])).read("runs.csv").decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def whole_page(page):
    """With what widgets draw in their shadow roots, and what is in fields."""
    return page.evaluate(
        """() => {
            const inside = root => [...root.querySelectorAll('*')].map(it =>
                (it.shadowRoot ? it.shadowRoot.innerHTML + inside(it.shadowRoot) : '') + (it.value ?? '')).join(' ');
            return document.body.innerHTML + inside(document.body);
        }"""
    )


def test_from_a_hand_in_to_comparing_hiding_names_and_signing_out(open_page, server):
    teacher = listing(open_page(), server)
    expect(teacher.locator("#invitation .join-code")).to_have_text(server.code)
    expect(column(teacher, "Pupil")).to_have_text(["Bettina", "Amara", "Cyrus"])
    by_pupil = teacher.locator("#hand-in-table").get_by_role("button", name="Pupil")
    by_pupil.press("Enter")
    expect(column(teacher, "Pupil")).to_have_text(["Amara", "Bettina", "Cyrus"])
    expect(by_pupil).to_be_focused()
    expect(teacher.locator("#hand-in-table [aria-sort=ascending]")).to_have_text("Pupil")
    teacher.locator("#filter-outcome").select_option(label="Reached the goal")
    expect(teacher.locator("#hand-in-table .fairness")).to_have_text(["One change", "No change"])
    teacher.locator("#filter-outcome").select_option(label="All outcomes")
    expect(column(teacher, "Pupil")).to_have_count(3)

    teacher.get_by_label("Tick Cyrus").check()
    teacher.get_by_label("Tick Amara").hover()
    teacher.mouse.down()  # The table changes under a press that has begun.
    expect(teacher.locator("#compare-ticked")).to_have_text("Compare 1")
    settle(teacher)
    teacher.mouse.up()
    expect(teacher.locator("#compare-ticked")).to_have_text("Compare 2")
    pupil = join(open_page(f"?code={server.code}"), MARKUP)
    run_and_keep(pupil, f"=1+1 {MARKUP}")
    hand_in(pupil, f"快 {MARKUP}")
    expect(teacher.locator("#invitation .joined")).to_have_text("1 pupil has joined")
    for title, text in {"Pupil": MARKUP, "Prediction": f"=1+1 {MARKUP}", "Conclusion": f"快 {MARKUP}"}.items():
        expect(column(teacher, title).first).to_have_text(text)
    expect(teacher.get_by_label("Tick Amara")).to_be_focused()
    assert [row["pupil"] for row in exported_runs(teacher)] == ["Cyrus", "Amara"]
    teacher.get_by_role("button", name="Compare 2").click()
    comparison = teacher.locator("#comparison")
    expect(comparison).to_contain_text("Ramp 3 angle, 15° → 30°")
    expect(comparison).to_contain_text("Amara")
    teacher.get_by_role("button", name="Open its design").last.click()
    expect(teacher.locator("#machine-name")).to_have_text("Hand-in 2")

    teacher.click("#class-tab")
    teacher.click("#gradebook-tab")
    teacher.get_by_role("button", name="To mark Amara").click()
    teacher.get_by_role("button", name="Delete this hand-in").click()
    expect(teacher.locator("#deleting-text")).to_contain_text("from Amara")
    other = visit(teacher.context, f"{server.url}teacher#hand-ins")
    other.get_by_role("button", name="Pictures").click()
    expect(other.locator("#pictures polyline")).to_have_count(4)
    assert exported_runs(other)[-1]["prediction"] == f"'=1+1 {MARKUP}"
    assert [page.locator("img[src=x]").count() for page in (teacher, other)] == [0, 0]
    other.get_by_label("Hide names").check()
    expect(comparison).to_contain_text("Pupil 2")
    expect(teacher.locator("#viewing-title")).to_contain_text("Pupil 2: 1. Why?")
    expect(teacher.locator("#deleting")).to_be_hidden()
    settle(teacher)
    seen = whole_page(teacher) + whole_page(other) + str(exported_runs(other))
    assert [name for name in ANGLES if name in seen] == []

    teacher.get_by_role("button", name="Delete this hand-in").click()
    expect(teacher.locator("#keep-it")).to_be_focused()  # the safe answer
    teacher.keyboard.press("Enter")
    teacher.get_by_role("button", name="Delete this hand-in").click()
    teacher.get_by_role("button", name="Delete for good").dblclick()
    expect(other.locator("#pictures li")).to_have_count(3)
    expect(teacher.locator("#gradebook-tab")).to_be_focused()
    expect(comparison).not_to_contain_text("Pupil 2")

    other.get_by_role("button", name="New class", exact=True).click()
    other.keyboard.type("7B\n")
    expect(other.locator("#invitation")).to_contain_text("Pupils of 7B")
    expect(other.locator("#invitation .join-code")).to_have_text(server.code)  # the terminal shows the new one too
    expect(go_to(other, "Mark").locator("#no-hand-ins")).to_be_visible()
    other.locator("#shown-class").select_option(label="My class")
    expect(other.locator("#pictures li")).to_have_count(3)
    other.get_by_role("button", name="Sign out").click()
    expect(teacher.locator("#join")).to_be_visible()
    expect(teacher.locator("#class")).to_have_count(0)


def test_marking_by_key_loses_nothing_to_a_restart(open_page, server, data):
    teacher = listing(open_page(), server)
    teacher.get_by_role("button", name="View Bettina").press("Enter")
    comment, mark = (
        teacher.locator("#whole-mark").get_by_label(name, exact=True) for name in ("Comment on the whole", "Mark")
    )
    expect(comment).to_be_focused()
    teacher.keyboard.type("Well done, and why ", delay=30)
    teacher.keyboard.press("Shift+Enter")
    teacher.keyboard.type("not?")
    teacher.keyboard.press("Tab")
    teacher.keyboard.type("7\n")
    expect(teacher.locator("#viewing-title")).to_contain_text("Amara")
    expect(comment).to_be_focused()  # where the last one began
    teacher.keyboard.press("Tab")
    expect(mark).to_be_focused()
    expect(mark).to_have_value("")
    expect(column(teacher, "Mark")).to_have_text(["7", "–", "–"])
    settle(teacher)

    server.stop()
    teacher.wait_for_selector("html[data-connection=offline]", state="attached")
    expect(column(teacher, "Mark")).to_have_text(["7", "–", "–"])
    row = column(teacher, "Pupil").last.element_handle()
    teacher.keyboard.type("B+")
    with Server("--classroom", data=data, port=server.port) as again:
        wait_until_connected(teacher)
        expect(column(teacher, "Mark")).to_have_text(["7", "B+", "–"])
        assert row.evaluate("it => it.isConnected")  # The table was never emptied.
        teacher.keyboard.press("Enter")
        expect(teacher.locator("#viewing-title")).to_contain_text("Cyrus")
        teacher.keyboard.type("3")
        teacher.keyboard.press("Escape")
        expect(column(teacher, "Mark")).to_have_text(["7", "B+", "3"])
        assert [row["comment"] for row in exported_runs(teacher)] == ["", "", "Well done, and why \nnot?"]
        assert "Traceback" not in again.output, again.output
        teacher.close()
    teacher.context.problems[:] = [it for it in teacher.context.problems if "ERR_CONNECTION" not in it]


@contextmanager
def unanswered(server):
    """As on a slow network, nothing that the page sends meanwhile is answered until afterwards."""
    os.kill(server.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(server.process.pid, signal.SIGCONT)


def test_keys_that_are_typed_just_after_enter_reach_the_next_hand_ins(open_page, server):
    teacher = listing(open_page(), server)

    def mark(box, typed):
        teacher.get_by_role("button", name="View Bettina").click()
        teacher.locator(f"#marking [name={box}]:visible").select_text()
        with unanswered(server):
            teacher.keyboard.type(typed)

    mark("mark", "7\n1")
    teacher.keyboard.type("0")  # as the next one arrives
    expect(column(teacher, "Mark")).to_have_text(["7", "10", "–"])
    teacher.keyboard.press("Escape")
    mark("mark", "8\n12\n10\n")
    expect(teacher.locator("#viewing")).to_be_hidden()
    expect(column(teacher, "Mark")).to_have_text(["8", "12", "10"])
    mark("mark-0-0", "1\n9\n2\n\n3\n11\n")
    expect(teacher.locator("#viewing")).to_be_hidden()
    expect(column(teacher, "Mark")).to_have_text(["9", "12", "11"])
    with closing(sqlite3.connect(server.data / FILE_NAME)) as db:
        assert db.execute("SELECT * FROM answer_marks").fetchall() == [(1, "", "3"), (2, "", "2"), (3, "", "1")]


def test_the_keyboard_keeps_its_place_when_a_row_leaves_the_list(open_page, server):
    teacher = listing(open_page(), server)
    teacher.locator("#filter-marking").select_option(label="To mark")
    other = visit(teacher.context, f"{server.url}teacher#hand-ins")
    other.get_by_role("button", name="View Amara").click()
    teacher.get_by_role("button", name="View Amara").focus()
    other.locator("#whole-mark").get_by_label("Mark", exact=True).fill("7")
    other.keyboard.press("Escape")
    expect(column(teacher, "Pupil")).to_have_text(["Bettina", "Cyrus"])
    expect(teacher.get_by_role("button", name="View Cyrus")).to_be_focused()


def test_files_are_imported_without_a_classroom_and_open_in_their_labs(open_page, tmp_path):
    design = every_kind()
    run, trial = works_of(run_of(design=design), trial_of(mass_b=3))
    files = {"a.json": run.record, "b.json": trial.record, "c.json": "Hi"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8-sig")
    with Server() as server:
        teacher = open_page(server=server)
        expect(teacher.locator("#pupil-badge, [data-hand-in]")).to_have_count(0)
        expect(sign_in(teacher, server).locator("#not-hosting")).to_be_visible()
        go_to(teacher, "Mark")
        expect(teacher.locator("#hand-ins input[type=file]")).to_be_attached()
        with teacher.expect_file_chooser() as chooser:
            teacher.get_by_role("button", name="Import files").click()
        chooser.value.set_files([tmp_path / name for name in files])
        teacher.get_by_label("Not on the list?").fill("Zoë")
        teacher.keyboard.press("Enter")
        for name in ("b.json", "c.json"):
            teacher.get_by_label(name).select_option(label="Zoë")
        teacher.get_by_role("button", name="Import into My class").click()
        expect(teacher.locator("#importing .error").last).to_have_text("Imported 2 hand-ins. 1 file did not go in.")
        expect(teacher.locator("#import-rows")).to_contain_text("wrong kind of file")
        assert serious_accessibility_findings(teacher) == []
        teacher.keyboard.press("Escape")
        expect(teacher.locator("#tally")).to_contain_text("2 hand-ins from 1 of 1 pupil")

        teacher.locator("[data-view-hand-in]").first.click()
        teacher.get_by_role("button", name="Open in the cart lab").click()
        expect(teacher.locator("#cart-mass_b")).to_have_value("3")
        teacher.click("#class-tab")
        teacher.locator("[data-view-hand-in]").last.click()
        drawn = str(len(figures(simulate(design), -1)))
        expect(teacher.locator("#handed-in .picture [data-pieces]")).to_have_attribute("data-pieces", drawn)
        teacher.get_by_role("button", name="Open in the workbench").click()
        expect(teacher.locator("#viewer")).to_be_visible()
        assert Bench(teacher).wait_for(lambda shown: shown.name == "Hand-in 1") == design.replace(name="Hand-in 1")
        teacher.close()


@pytest.fixture
def wordy(data):
    with closing(Database(data)) as database, database.transaction(writing=True) as db:
        for conclusion in ("c" * 300, "d" * 300):
            number = store_for(db, "W" * 40, trial_of(conclusion), 1).id
            marks.write(db, number, None, "mark", "M" * 12)
            marks.write(db, number, None, "comment", "x" * 1000)
        classes.add_class(db, "C" * 40)
        classes.look_at(db, 1)


def test_every_view_fits_and_is_accessible(wordy, open_page, server):
    def check():
        settle(teacher)
        assert not overflows(teacher) and serious_accessibility_findings(teacher) == []
        assert teacher.evaluate(
            "[...document.querySelectorAll('dialog[open]')].every(it => it.scrollWidth <= it.clientWidth)"
        )

    teacher = listing(open_page(), server)
    for theme, (width, height) in [("light", DESKTOP), ("dark", (320, 700))]:
        teacher.set_viewport_size({"width": width, "height": height})
        teacher.emulate_media(color_scheme=theme)
        expect(teacher.locator("html")).to_have_attribute("data-theme", theme)
        teacher.get_by_role("button", name="Table", exact=True).click()
        expect(column(teacher, "Pupil")).to_have_count(5)
        teacher.locator("#tick-all").check()
        check()
        head = teacher.locator("#hand-in-table thead").bounding_box()
        expect(sorters := teacher.locator("#hand-in-table th button")).to_have_count(8)
        for control in sorters.all():
            box = control.bounding_box()
            assert box["y"] + 44 <= head["y"] + head["height"] + 1 and box["x"] + box["width"] <= width
        teacher.get_by_role("button", name="Pictures").click()
        check()
        for opener in (
            "#pictures .frame",
            "#pictures li:last-child .frame",
            "#class-settings",
            "#new-class",
            "#project",
        ):
            go_to(teacher, "Invite" if opener == "#project" else "Mark").locator(opener).first.click()
            expect(teacher.locator("dialog[open]")).to_be_visible()
            check()
            teacher.keyboard.press("Escape")
        expect(go_to(teacher, "Set").locator("#assignment-list tbody tr")).to_have_count(1)
        check()
        expect(go_to(teacher, "Watch", "Answers").locator("#lesson-progress tbody tr")).to_have_count(4)
        check()
        go_to(teacher, "Mark", "Gradebook")
        expect(teacher.locator("#gradebook tbody tr")).to_have_count(4)
        check()
        teacher.click("#hand-ins-tab")
