"""The main screens as a whole: how busy they are, what can be reached when there is little room, and axe-core."""

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import go_to, join, run_and_keep, sign_in
from tests.browser.harness import (
    DESKTOP,
    PHONE,
    TABLET,
    Server,
    accessibility_findings,
    in_both_themes,
    overflows,
    resize,
    settle,
)
from tests.browser.reach import controls_in_window, covered_controls, cramped_words
from tests.browser.workbench_page import Bench

CONTROLS_OF_THE_OLD_TOOLBAR = {DESKTOP: 39, PHONE: 31}
"""On a new pupil's first screen, counted in the same way, when it had fifteen tools and no tray."""
ZOOMED = (720, 450), (683, 384)
"""1440 by 900 and 1366 by 768, at 200%."""
NOTICE_IS_OFF_THE_BOARD = """() => {
    const [notice, board] = ['.notice', '#stage'].map(it => document.querySelector(it).getBoundingClientRect());
    return notice.top > board.bottom || notice.left > board.right || (notice.top > 50 && notice.bottom < board.top);
}"""
OFFER = """async () => {
    const {notify} = await import('#dashboard/ui/frame/notices.js');
    window.isAccepted = false;
    const slowToRead = 'Over a dialog'.padEnd(2000);
    notify(slowToRead, {action: {label: 'Accept', run: () => window.isAccepted = true}});
}"""


@pytest.fixture(scope="module")
def server():
    with Server("--classroom") as running:
        yield running


def open_lesson(page, title):
    page.click("#open-lessons")
    page.locator("#lessons").get_by_text(title).first.click()
    expect(page.locator("#machine-name")).to_contain_text(title)


def findings_in_both_themes(page):
    return in_both_themes(page, accessibility_findings)


def test_the_first_screen_is_calm_and_nothing_is_out_of_reach_when_zoomed_in(open_page, server):
    page = join(open_page(), "Zoe", server.code)
    settle(page)
    assert len(controls_in_window(page)) < CONTROLS_OF_THE_OLD_TOOLBAR[DESKTOP]
    for width, height in ZOOMED:
        resize(page, (width, height))
        for part in page.locator("#run, #stage, #more, #tray > button").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        stage = page.locator("#stage").bounding_box()
        assert stage["width"] * stage["height"] > width * height / 2
        assert covered_controls(page) == {} and not overflows(page)

    open_lesson(page, "Static and sliding friction")
    resize(page, ZOOMED[0])
    expect(page.locator("#run")).to_be_in_viewport(ratio=0.99)
    resize(page, (1366, 650))
    assert page.locator("#machine-name").evaluate(
        "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 1"
    )


def test_the_tray_and_the_tools_have_whole_words_and_every_group_is_in_sight(open_page, server):
    def check(page):
        for size in (1180, 740), (1024, 768), TABLET, PHONE, ZOOMED[0]:
            resize(page, size)
            for group in page.locator("#tray > button").all()[::-1]:
                group.evaluate("it => it.click()")
                assert cramped_words(page, "#tray button, .tools .tool") == [], size
            expect(page.locator("#tray > button").last).to_be_in_viewport(ratio=0.99)

    page = join(open_page(), "Una", server.code)
    check(page)
    page.evaluate("history.replaceState(null, '', '?lang=de')")
    Bench(page).reload()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    check(page)


def test_a_phones_first_screen_is_calm_and_neither_legend_nor_notice_covers_a_control(open_page, server):
    page = join(open_page(size=PHONE, has_touch=True, is_mobile=True), "Max", server.code)
    settle(page)
    assert len(controls_in_window(page)) < CONTROLS_OF_THE_OLD_TOOLBAR[PHONE]
    bench = Bench(page)
    run_and_keep(page)
    resize(page, PHONE)
    bench.after(lambda: bench.drag(bench.at(380, 175), bench.at(380, 215)))
    expect(page.locator("#legend")).to_be_visible()
    bench.choose("Push")
    assert covered_controls(page) == {}
    open_lesson(page, "Pass it along")
    expect(page.get_by_role("button", name="Go back")).to_be_visible()
    for size in PHONE, (1024, 700):
        resize(page, size)
        page.wait_for_function(NOTICE_IS_OFF_THE_BOARD)
        assert covered_controls(page) == {}


def test_a_notice_is_in_reach_of_finger_and_keyboard_over_whichever_dialog_is_on_top(open_page, server):
    page = open_page(f"?code={server.code}", size=PHONE, has_touch=True)
    offer, name = page.get_by_role("button", name="Accept"), page.locator("#join").get_by_label("Your name")
    expect(name).to_be_visible()
    page.evaluate(OFFER)
    offer.hover()
    page.mouse.down()
    name.fill("K")
    expect(name).to_have_attribute("data-value", "K")  # The dialog has been drawn again in mid-press.
    page.mouse.up()
    assert page.evaluate("isAccepted")

    join(page, "Kit", server.code)
    for press, dialogs in ((offer.tap, ["#builds"]), (lambda: offer.press("Enter"), ["#removed", "#builds"])):
        page.evaluate(OFFER)
        for dialog in dialogs:
            page.locator(dialog).evaluate("it => it.showModal()")
        press()
        assert page.evaluate("isAccepted")
        expect(page.locator("#builds")).to_be_focused()
        page.evaluate(OFFER)
        for dialog in reversed(dialogs):
            expect(page.locator(f"{dialog} .notice")).to_be_visible()
            page.locator(dialog).evaluate("it => it.close()")
        expect(page.locator("body > #notices .notice")).to_be_visible()


def test_axe_finds_nothing_on_a_pupils_screens(open_page, server):
    page = open_page()
    expect(page.locator("#join")).to_be_visible()
    found = {"join": findings_in_both_themes(page)}
    bench = Bench(join(page, "Ida", server.code))
    bench.edit(250, 130)
    bench.play()
    page.press("#scrubber", "End")
    page.click("#transform")
    found["board"] = findings_in_both_themes(page)
    page.click("#open-lessons")
    expect(page.locator("#lessons").get_by_text("Timing a pendulum").first).to_be_visible()
    found["library"] = findings_in_both_themes(page)
    bench.keys("Escape")
    open_lesson(page, "Rolling down a ramp")
    page.locator("#predicting input[type=radio]").first.check()
    page.click("#next-value button")
    expect(page.locator("#rows tbody")).to_have_count(1)
    page.press("#scrubber", "End")
    found["lesson and results table"] = findings_in_both_themes(page)
    page.click("#carts-tab")
    expect(page.locator("#cart-mass_b")).to_be_visible()
    found["cart lab"] = findings_in_both_themes(page)
    assert {screen: findings for screen, findings in found.items() if findings} == {}


def test_a_reload_keeps_the_teacher_on_a_tab_within_a_tab(open_page, server):
    teacher = go_to(sign_in(open_page(), server), "Watch", "Answers")
    teacher.reload()
    expect(teacher.locator("#class-answers-tab")).to_be_visible()
    expect(teacher.locator("#watching-tab[aria-selected=true], #class-answers-tab[aria-selected=true]")).to_have_count(
        2
    )


def test_axe_finds_nothing_on_the_teachers_tabs(open_page, server):
    teacher = sign_in(open_page(), server)
    found = {tab: findings_in_both_themes(go_to(teacher, tab)) for tab in ("Invite", "Set", "Watch", "Mark")}
    assert {tab: findings for tab, findings in found.items() if findings} == {}

    resize(teacher, (360, 740))
    for tab in teacher.locator(".masthead [role=tab]").all():
        expect(tab).to_be_in_viewport(ratio=0.99)
