"""The class machine, from setting it to its finish. Handing a section in is tested without a browser."""

from contextlib import closing

from playwright.sync_api import expect

from dashboard.storage import classes, hand_ins, roster
from dashboard.storage.database import Database
from learning.lessons import library
from learning.lessons.answers import answered
from tests.browser.classroom import go_to, sign_in
from tests.browser.harness import Server, overflows, serious_accessibility_findings, settle
from tests.dashboard.teacher.helpers import copy_of_board, store_for

MARKUP = "<img src=x onerror=alert(1)>"
STEP = library.load("class-machine").steps[0]
WORKS = answered(STEP.design, STEP.answer)
TEAMS = {"Rockets": WORKS, MARKUP: WORKS, "Otters": STEP.design}
# The server reads the list again after a move, even one of no places.
READ_AGAIN = """async () => (await import('#dashboard/ui/controls.js'))
    .act('machine-player', {do: 'drop', assignment: 1, pupil: 3, by: 0})"""


def test_teams_sections_are_put_in_order_and_play_as_one_machine(open_page, tmp_path):
    def write(change, *arguments):
        with closing(Database(tmp_path)) as database, database.transaction(writing=True) as db:
            return change(db, *arguments)

    write(classes.ensure_a_class)
    for name in TEAMS:
        write(roster.add_pupil, 1, name)
    with Server("--classroom", data=tmp_path) as server:
        teacher = go_to(sign_in(open_page(server=server, size=(1000, 700)), server), "Watch")
        expect(teacher.locator("#class-machine-tab")).to_be_hidden()
        go_to(teacher, "Set").locator("#assign-lesson").select_option(label="The class machine")
        teacher.locator("#assign button.primary").click()
        expect(teacher.locator("#class-machine-tab")).to_be_visible()
        first, *_ = [write(store_for, name, copy_of_board(design), 1) for name, design in TEAMS.items()]
        _put_in_order(go_to(teacher, "Class machine"))
        stop = _play(teacher)

        teacher.locator("#machine-screen").get_by_label("Time").fill(stop)
        write(store_for, "Otters", copy_of_board(WORKS), 1)
        write(hand_ins.delete, first.id)
        teacher.evaluate(READ_AGAIN)
        expect(teacher.locator("#machine-head")).to_have_text("Section 1 of 1Pupil 3 0 steps")
        expect(teacher.locator("#machine-news")).to_contain_text("The ball ended at rest outside the goal.")
        teacher.locator("#machine-screen").get_by_label("Close").click()
        expect(teacher.locator("#project-machine")).to_be_focused()
        assert "Traceback" not in server.output


def _put_in_order(teacher):
    cards, names = teacher.locator("#sections > li"), teacher.locator("#sections .team bdi")
    expect(teacher.locator("#sections .thumbnail")).to_have_count(3)
    cards.last.locator(".board").drag_to(cards.first)
    expect(names).to_have_text(["Otters", "Rockets", MARKUP])
    cards.first.get_by_label("Move this section later").focus()
    for order in (["Rockets", "Otters", MARKUP], ["Rockets", MARKUP, "Otters"]):  # The focus goes with it.
        teacher.keyboard.press("Enter")
        expect(names).to_have_text(order)
    cards.last.get_by_label("Move this section earlier").click()
    expect(names).to_have_text(["Rockets", "Otters", MARKUP])
    cards.last.get_by_role("button", name="Leave out").click()
    expect(teacher.locator("#sections .turn")).to_have_text(["1", "2", "Left out"])
    settle(teacher)
    assert not overflows(teacher) and serious_accessibility_findings(teacher) == []


def _play(teacher):
    """Returns a time at which the second section has stopped."""
    teacher.get_by_label("Hide names").check()
    teacher.get_by_role("button", name="Show the whole machine").click()
    screen, news = teacher.locator("#machine-screen"), teacher.locator("#machine-news")
    scrubber = screen.get_by_label("Time")
    expect(screen.locator(".title")).to_have_text(["Pupil 1", "Pupil 3"])
    assert teacher.evaluate("document.fullscreenElement.id") == "machine-screen"
    scrubber.fill("3")
    screen.get_by_role("button", name="Play", exact=True).click()
    expect(scrubber).not_to_have_value("3")  # Its run has come.
    screen.get_by_role("button", name="Pause").click()
    scrubber.fill("5")
    expect(teacher.locator("#machine-steps")).to_have_text("2 steps")
    screen.get_by_label("Skip to the next section").click()
    expect(teacher.locator("#machine-head")).to_have_text("Section 2 of 2Pupil 3 3 steps")

    stop = float(scrubber.input_value()) + 9
    scrubber.fill(f"{stop:.0f}")
    expect(news).to_contain_text("The ball ended at rest outside the goal.")
    expect(screen.locator(".stop-mark")).to_contain_text("from the goal")
    scrubber.fill(f"{stop + 6:.0f}")
    expect(screen.locator(".helping-hand")).to_be_in_viewport()
    screen.get_by_label("Skip to the next section").click()
    expect(news).to_have_text("Our machine has 3 steps!It needed 1 helping hand.")
    assert serious_accessibility_findings(teacher) == []
    screen.get_by_label("Play it all again").click()
    expect(teacher.locator("#machine-steps")).to_have_text("0 steps")
    return f"{stop:.0f}"
