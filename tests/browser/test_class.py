"""A lesson in Chromium: a teacher's page and pupils' pages on one server."""

import csv
import io
import zipfile

import pytest
import segno
from playwright.sync_api import expect

import presets
from learning.reports.sketch import figures
from model.simulate import simulate
from tests.browser.classroom import carry_on, hand_in, join, meanwhile, run_and_keep, sign_in
from tests.browser.harness import PHONE, Server, overflows, serious_accessibility_findings, visit, wait_until_connected
from tests.browser.workbench_page import Bench, link_to
from tests.dashboard.classroom.lesson import run_of, trial_of
from tests.dashboard.client import Client
from tests.learning.scenes import every_kind

MARBLE = presets.load("marble-delivery")
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def server():
    with Server("--classroom") as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture
def teacher(open_page, server):
    return sign_in(open_page(), server)


@pytest.fixture
def pupil(open_page, server):
    return join(open_page(f"?code={server.code}"), "Sam")


def send_class(server, angles):
    """One hand-in from each of these pupils, by name."""

    async def send():
        for name, angle in angles.items():
            client = await Client.pupil(server, name)
            design = MARBLE.with_values({"ramp-3.angle": angle, "name": f"{name}'s machine"})
            await client.hand_in(design, label=f"{name}'s try", prediction=f"Guess {angle}")
            await client.close()

    meanwhile(send())


def column(teacher, title):
    return teacher.locator(f"#hand-in-table td[data-title='{title}']")


def exported_runs(teacher):
    with teacher.expect_download() as download:
        teacher.locator("#export-hand-ins").click()
    text = zipfile.ZipFile(download.value.path()).read("runs.csv").decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_a_pupil_who_comes_by_a_link_to_a_design_is_still_asked_to_join(open_page, server):
    page = open_page("#starter=missing-link")
    expect(page.locator("#machine-name")).to_have_text("The missing link")
    join(page, "Sam", server.code)
    expect(page.locator("#machine-name")).to_have_text("The missing link")


def test_a_pupil_joins_and_hands_in_and_their_words_stay_text(open_page, server, teacher):
    expect(teacher.locator("#invitation .join-code")).to_have_text(server.code)
    matrix = segno.make_qr(f"{server.url}?code={server.code}", error="m").matrix
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(matrix) for x, dark in enumerate(row) if dark)
    expect(teacher.locator("#invitation .qr path")).to_have_attribute("d", squares)

    page = open_page()
    expect(page.get_by_label("Class code")).to_be_focused()
    page.keyboard.type("AAAAAA")
    page.keyboard.press("Tab")
    page.keyboard.type(f"{MARKUP}\n")
    expect(page.locator("#join .error")).to_contain_text("not the class code")
    join(page, MARKUP, server.code.lower())
    expect(teacher.locator("#invitation .joined")).to_have_text("1 pupil has joined")

    page.locator("#prediction").fill(f"=1+1 {MARKUP}")
    page.locator("#run").click()
    expect(page.locator("#keep")).to_have_attribute("aria-disabled", "false")
    hand_in(page, f"快 {MARKUP}")  # a run need not be kept first
    expect(page.locator("#hand-in .receipt")).to_have_text("Receipt 1")
    page.locator("#hand-in-items input").check()
    page.locator("#hand-in-send").click()
    expect(page.locator("#hand-in-items input")).not_to_be_checked()
    expect(page.locator("#receipts summary")).to_have_text("Your receipts (1)")

    for title, text in {"Pupil": MARKUP, "Prediction": f"=1+1 {MARKUP}", "Conclusion": f"快 {MARKUP}"}.items():
        expect(column(teacher, title)).to_have_text([text])
    assert exported_runs(teacher)[0]["prediction"] == f"'=1+1 {MARKUP}"
    teacher.get_by_role("button", name="Wall").click()
    expect(teacher.locator("#wall polyline")).to_have_count(1)
    teacher.locator("#wall .frame").click()
    expect(teacher.locator("#viewing-title")).to_contain_text(MARKUP)
    assert [each.locator("img[src=x]").count() for each in (page, teacher)] == [0, 0]


def test_a_cart_trial_is_handed_in_and_opens_in_the_lab(pupil, teacher):
    pupil.get_by_role("tab", name="Cart collisions").click()
    pupil.evaluate(
        "location.hash = 'what-are-we-trying-to-do?mass-a=1&mass-b=4&velocity-a=5&velocity-b=0&restitution=0.5'"
    )
    pupil.locator("#cart-keep").click()
    expect(pupil.locator("#cart-trials tbody tr")).to_have_count(1)
    hand_in(pupil)
    expect(column(teacher, "Outcome")).to_contain_text("A −1 m/s, B +1.5 m/s")
    teacher.locator("#hand-in-table [data-view-hand-in]").click()
    teacher.get_by_role("button", name="Open in the cart lab").click()
    expect(teacher.locator("#cart-mass_b")).to_have_value("4")


def test_the_task_is_offered_and_overwrites_nothing(pupil, teacher):
    pupil.get_by_role("button", name="My builds").click()
    pupil.locator("#save-name").fill("Sam's own")
    pupil.keyboard.press("Enter")
    expect(pupil.locator("#machine-name")).to_have_text("Sam's own")
    pupil.keyboard.press("Escape")
    teacher.evaluate("location.hash = 'starter=missing-link'")
    expect(teacher.locator("#machine-name")).to_have_text(presets.load("missing-link").name)
    teacher.get_by_role("tab", name="Class", exact=True).click()
    teacher.get_by_label("Question for the class").fill(f"Why? {MARKUP}")
    teacher.get_by_role("button", name="Send question").click()
    teacher.get_by_role("button", name="Offer my design").click()
    expect(pupil.locator("#class-question")).to_have_text(f"Why? {MARKUP}")
    expect(pupil.locator("#open-start")).to_be_visible()
    expect(pupil.locator("#machine-name")).to_have_text("Sam's own")
    pupil.locator("#open-start").click()
    expect(pupil.locator("#machine-name")).to_have_text(presets.load("missing-link").name)
    expect(pupil.locator("#question")).to_have_text(f"Why? {MARKUP}")
    pupil.locator("#notices").get_by_role("button", name="Undo").click()
    expect(pupil.locator("#machine-name")).to_have_text("Sam's own")


def test_the_what_if_switch_is_followed_live(pupil, teacher):
    pupil.get_by_role("tab", name="What if?").click()
    make_map = pupil.get_by_role("button", name="Make map")
    expect(make_map).to_be_visible()
    teacher.get_by_label("Pupils may use").uncheck()
    expect(pupil.locator("#whatif .whatif-off")).to_be_visible()
    expect(make_map).to_be_hidden()
    teacher.get_by_label("Pupils may use").check()
    expect(make_map).to_be_visible()


def test_sorting_filtering_comparing_hiding_names_and_deleting(server, teacher):
    send_class(server, {"Cyrus": 15, "Amara": 30, "Bettina": 17})
    expect(column(teacher, "Pupil")).to_have_text(["Bettina", "Amara", "Cyrus"])
    teacher.get_by_role("button", name="Pupil", exact=False).and_(teacher.locator("th button")).click()
    expect(column(teacher, "Pupil")).to_have_text(["Amara", "Bettina", "Cyrus"])
    expect(teacher.locator("#hand-in-table .fairness")).to_have_text(["One change", "One change", "No change"])
    teacher.locator("#filter-outcome").select_option(label="Reached the goal")
    expect(column(teacher, "Pupil")).to_have_text(["Bettina", "Cyrus"])
    teacher.locator("#filter-outcome").select_option(label="All outcomes")

    for name in ("Cyrus", "Amara"):
        teacher.get_by_label(f"Tick {name}").check()
    assert [row["pupil"] for row in exported_runs(teacher)] == ["Cyrus", "Amara"]
    teacher.get_by_role("button", name="Compare 2").click()
    comparison = teacher.locator("#comparison")
    expect(comparison).to_contain_text("Ramp 3 angle, 15° → 30°")
    expect(comparison).to_contain_text("Amara")

    teacher.get_by_role("tab", name="Class", exact=True).click()
    teacher.get_by_label("Hide names").check()
    expect(column(teacher, "Pupil")).to_have_text(["Pupil 1", "Pupil 2", "Pupil 3"])
    expect(comparison).to_contain_text("Pupil 2")
    assert not any(name in teacher.content() + str(exported_runs(teacher)) for name in ("Cyrus", "Amara", "Bettina"))

    teacher.get_by_role("button", name="Pupils and settings").click()
    teacher.get_by_role("button", name="Delete Pupil 2").click()
    teacher.keyboard.press("Enter")  # the safe answer has the focus
    expect(teacher.locator("#roll li")).to_have_count(3)
    teacher.get_by_role("button", name="Delete Pupil 2").click()
    teacher.get_by_role("button", name="Delete for good").click()
    expect(column(teacher, "Pupil")).to_have_text(["Pupil 1", "Pupil 3"])
    expect(comparison).not_to_contain_text("Pupil 2")
    assert b"Amara" not in (server.data / "classes.sqlite").read_bytes()
    teacher.reload()
    expect(column(teacher, "Pupil")).to_have_text(["Pupil 3", "Pupil 1"])


def test_the_next_class_on_a_shared_tablet_starts_afresh_and_nothing_is_lost(server, pupil, teacher):
    run_and_keep(pupil, "Sam's guess")
    hand_in(pupil)
    teacher.get_by_role("button", name="New class", exact=True).click()
    teacher.keyboard.type("7B\n")
    expect(teacher.locator("#projected-title")).to_have_text("Join 7B")
    expect(teacher.locator("#no-hand-ins")).to_be_visible()
    expect(pupil.locator("#join")).to_be_visible()
    assert "Sam" not in pupil.locator("body").inner_text()

    expect(teacher.locator("#invitation .join-code")).to_have_text(server.code)  # the terminal shows the new one too
    join(pupil, "Noor", server.code)
    pupil.locator("#lesson [data-hand-in]").click()
    expect(pupil.locator("#hand-in-nothing")).to_be_visible()
    assert "Sam" not in pupil.content()

    teacher.locator("#filter-class").select_option(label="All classes")
    expect(column(teacher, "Pupil")).to_have_text(["SamMy class"])
    teacher.get_by_label("Teaching now").select_option(label="My class")
    carry_on(pupil, "Sam")
    expect(pupil.locator("#comparison")).to_contain_text("Sam's guess")

    teacher.get_by_role("button", name="Pupils and settings").click()
    teacher.get_by_role("button", name="Delete this class").click()
    expect(teacher.locator("#deleting-text")).to_contain_text("1 pupil and 1 hand-in")
    teacher.get_by_role("button", name="Delete for good").click()
    expect(teacher.locator("#teaching option")).to_have_text(["7B", "My class"])
    expect(teacher.locator("#teaching option:checked")).to_have_text("My class")
    expect(teacher.locator("#invitation .joined")).to_have_text("Nobody has joined yet")
    expect(pupil.locator("#join")).to_be_visible()
    expect(pupil.get_by_role("button", name="Carry on")).to_have_count(0)

    # A pupil whose class is gone still finds their own work, by their name.
    join(pupil, "sam", teacher.locator("#invitation .join-code").inner_text(), "Yes, as Sam")
    expect(pupil.locator("#comparison")).to_contain_text("Sam's guess")


def test_every_tab_of_the_teacher_follows_hide_names_and_signing_out(server, teacher):
    send_class(server, {"Cyrus": 15, "Amara": 30})
    shown = visit(teacher.context, f"{server.url}teacher#class")
    shown.locator("#tick-all").check()
    shown.get_by_role("button", name="Compare 2").click()
    shown.get_by_role("button", name="Open its design").last.click()
    expect(shown.locator("#machine-name")).to_have_text("Hand-in 1")
    shown.get_by_role("tab", name="Class", exact=True).click()
    shown.get_by_role("button", name="Pupils and settings").click()
    shown.get_by_role("button", name="Rename Amara").click()
    shown.get_by_label("New name").fill("Amira")
    shown.keyboard.press("Enter")
    shown.get_by_role("button", name="Delete Amira").click()

    teacher.get_by_label("Hide names").check()
    expect(shown.locator("#comparison")).to_contain_text("Pupil 2")
    typed = shown.evaluate("[...document.querySelectorAll('input:not(dialog:not([open]) *)')].map(it => it.value)")
    assert not any(name in shown.content() + str(typed) for name in ("Cyrus", "Amara", "Amira"))

    teacher.get_by_role("button", name="Sign out").click()
    expect(shown.locator("#join")).to_be_visible()
    expect(shown.locator("#class")).to_have_count(0)


def test_a_browser_that_stores_nothing_can_still_hand_in(open_page, server):
    blocked = "for (const name of ['localStorage', 'sessionStorage', 'indexedDB']) "
    blocked += "Object.defineProperty(window, name, { get() { throw new DOMException('', 'SecurityError'); } });"
    page = join(open_page(init_script=blocked), "Sam", server.code)
    expect(page.locator("#notices")).to_contain_text("cannot remember you")
    run_and_keep(page)
    hand_in(page)


def test_files_are_imported_without_a_classroom(open_page, tmp_path):
    files = {
        "a.json": run_of({"gravity": 400}, prediction="Slower").record,
        "b.json": trial_of().record,
        "c.json": "Hi",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8-sig")
    with Server() as server:
        teacher = open_page(server=server)
        expect(teacher.locator("#pupil-badge, [data-hand-in]")).to_have_count(0)
        sign_in(teacher, server)
        expect(teacher.locator("#not-hosting")).to_be_visible()
        with teacher.expect_file_chooser() as chooser:
            teacher.get_by_role("button", name="Import files").click()
        chooser.value.set_files([tmp_path / name for name in files])
        for name in files:
            teacher.get_by_label(name).fill("Zoë")
        teacher.get_by_role("button", name="Import into My class").click()
        expect(teacher.locator("#importing .error")).to_have_text("Imported 2 hand-ins. 1 file did not go in.")
        expect(teacher.locator("#import-rows")).to_contain_text("seems to be")
        teacher.keyboard.press("Escape")
        expect(teacher.locator("#tally")).to_contain_text("2 hand-ins from 1 of 1 pupil")
        teacher.locator("#hand-in-table [data-view-hand-in]").last.click()
        teacher.get_by_role("button", name="Open in the workbench").click()
        expect(teacher.locator("#machine-name")).to_have_text("Hand-in 1")
        teacher.close()


@pytest.mark.parametrize(("theme", "size"), [("light", (1440, 900)), ("dark", PHONE)])
def test_every_view_fits_and_is_accessible(open_page, server, theme, size):
    def check(page):
        assert not overflows(page) and serious_accessibility_findings(page) == []

    send_class(server, {"W" * 40: 30, "Sam": 15})
    teacher = sign_in(open_page(size=size, color_scheme=theme), server)
    expect(teacher.locator("#class-tab")).to_be_in_viewport(ratio=1)
    expect(column(teacher, "Pupil")).to_have_count(2)
    teacher.locator("#tick-all").check()
    check(teacher)
    teacher.get_by_role("button", name="Wall").click()
    check(teacher)
    for opener in ("#project", "#manage-class", "#new-class", "#wall .frame"):
        teacher.locator(opener).first.click()
        expect(teacher.locator("dialog[open]")).to_be_visible()
        check(teacher)
        teacher.keyboard.press("Escape")
    teacher.get_by_role("button", name="Sign out").click()
    wait_until_connected(teacher)
    page = teacher
    expect(page.locator("#join")).to_be_visible()
    check(page)
    run_and_keep(join(page, "W" * 39, server.code), "p" * 200)
    hand_in(page, "c" * 300)
    check(page)
    page.goto(f"{server.url}teacher")
    check(page)
    assert "403" in page.context.problems.pop()


def test_a_machine_without_a_ball_goes_from_task_to_wall_and_back(open_page, server, teacher):
    design = every_kind()
    teacher.goto(f"{server.url}teacher{link_to(design)}")
    expect(teacher.locator("#machine-name")).to_have_text(design.name)
    teacher.get_by_role("tab", name="Class", exact=True).click()
    teacher.get_by_role("button", name="Offer my design").click()
    pupil = join(open_page(f"?code={server.code}"), "Sam")
    pupil.click("#open-start")
    expect(pupil.locator("#machine-name")).to_have_text(design.name)
    run_and_keep(pupil)
    hand_in(pupil)
    expect(column(teacher, "What changed")).to_have_text("No change")
    teacher.get_by_role("button", name="View").click()
    expect(teacher.locator("#viewing-picture polygon")).to_have_count(len(figures(simulate(design), -1)))
    teacher.click("#open-hand-in")
    assert Bench(teacher).wait_for(lambda shown: shown.name == "Hand-in 1") == design.replace(name="Hand-in 1")
