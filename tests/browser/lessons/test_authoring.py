"""A teacher writes a lesson and sets it, and a pupil does it on a phone."""

import json

from playwright.sync_api import expect

from learning.lessons import library
from tests.browser.classroom import join, sign_in
from tests.browser.harness import PHONE, Server, downloaded, overflows, serious_accessibility_findings, settle
from tests.browser.workbench_page import Bench

MARKUP = "<img src=x onerror=alert(1)>"


def check(page):
    settle(page)
    assert not overflows(page) and serious_accessibility_findings(page) == []
    assert page.locator("img[src=x], a[href^=javascript]").count() == 0


def write(teacher):
    teacher.get_by_role("button", name="Browse or write").click()
    expect(teacher.locator("#lessons .cards > li")).to_have_count(len(library.NAMES) + 1)
    check(teacher)
    teacher.click("#write-lesson")
    bench, form = Bench(teacher), teacher.locator("#writing")
    expect(form.locator("[name=title]")).to_be_in_viewport()
    teacher.fill("#lesson-title", f"Ramps {MARKUP}")
    form.locator("[name=text]").fill(rf"Use *one* ramp: $v^2 = 2gh$ $\href{{javascript:a}}{{b}}$ {MARKUP}")
    expect(teacher.locator("#step-problems")).to_contain_text(r"A formula cannot have \href in it.")
    form.locator("[name=text]").fill(f"Use *one* ramp: $v^2 = 2gh$ {MARKUP}")
    teacher.select_option("#freedom", "locked")
    expect(teacher.locator(".padlock")).to_have_count(5)
    teacher.check("#tapping")
    teacher.locator("#viewer").scroll_into_view_if_needed()
    for locked in (4, 5, 4):
        bench.click(650, 235)
        expect(teacher.locator(".padlock")).to_have_count(locked)
        teacher.wait_for_function("bench.selection.length === 0")
    form.locator("#kit-fields summary").click()
    form.locator("#kit-fields [name=domino]").fill("1")
    teacher.select_option("#add-rule", "goal")
    form.get_by_label("At most").fill("7")
    teacher.click("#add-question")
    form.locator("[name=ask]").fill("Will it be sooner?")
    expect(teacher.locator("#solvable")).to_contain_text("random tries")
    form.get_by_role("button", name="Keep as my answer").first.click()
    expect(teacher.locator("#own-answer")).to_contain_text("Your answer meets it.")
    teacher.click("#add-cart-step")
    check(teacher)
    first, second = json.loads(downloaded(teacher, "#export-lesson")[1])["steps"]
    assert (first["may_change"], first["kit"], "carts" in second) == (["ramp-2"], {"domino": 1}, True)

    teacher.evaluate("window.print = () => (window.printed = true), null")
    teacher.click("#print-lesson")
    teacher.wait_for_function("window.printed")
    teacher.emulate_media(media="print")
    expect(teacher.locator("#worksheet design-picture svg")).to_be_visible()
    expect(teacher.locator("#labs")).to_be_hidden()
    teacher.emulate_media(media="screen")
    teacher.click("#close-lesson")
    expect(teacher.locator("#writing-tab")).to_be_hidden()


def test_a_lesson_from_writing_it_to_the_gradebook(open_page):
    with Server("--classroom") as server:
        teacher = sign_in(open_page(server=server), server)
        teacher.click("#setting-tab")
        write(teacher)
        teacher.get_by_role("tab", name="Class", exact=True).click()
        teacher.select_option("#assign-lesson", index=1)
        teacher.click("#set-work")
        teacher.click("#class-answers-tab")
        teacher.select_option("#hold", "0")

        page = join(open_page(f"?code={server.code}", server=server, size=PHONE, has_touch=True), "Zoe")
        bench = Bench(page)
        page.tap("#open-lesson")
        expect(page.locator("#asking .katex").first).to_be_visible()
        expect(page.locator(".padlock")).to_have_count(4)
        start = bench.design
        bench.drag(bench.at(830, 490), bench.at(140, 60), release=False)
        expect(page.locator("#hint")).to_have_text("Goal 1 is locked")
        page.mouse.up()
        expect(page.locator("#tray button:visible")).to_have_text(["Domino"])
        page.tap("#run")
        expect(page.get_by_label("Will it be sooner?")).to_be_focused()
        assert bench.design == start
        page.keyboard.type(MARKUP)
        page.locator("#viewer").scroll_into_view_if_needed()
        bench.play()
        page.press("#scrubber", "End")
        expect(page.locator("#rules li").first).to_contain_text(
            "Not met.Reach the goal in 7 s or less. It arrived in 8."
        )
        bench.edit(650, 235)
        bench.field("ramp-2.angle").fill("-45")
        bench.after(bench.apply)
        bench.play()
        page.press("#scrubber", "End")
        expect(page.locator("#challenge-state")).to_have_text("Challenge met!")
        expect(page.locator("#afterwards")).to_contain_text("Your teacher will open the next step.")
        check(page)

        expect(teacher.locator("#lesson-progress td").first).to_contain_text(f"✓ Done a) {MARKUP}")
        check(teacher)
        teacher.select_option("#hold", label="All steps are open")
        page.get_by_role("button", name="Next step").dblclick()
        expect(page.locator("#cart-headline")).to_have_text("Make your prediction above first.")
        page.get_by_label("What will the carts do?").fill("Bounce")
        page.get_by_role("button", name="Show the result").tap()
        expect(page.locator("#cart-step")).to_contain_text("That is the end of the lesson.")
        check(page)
        teacher.get_by_role("tab", name="Mark").click()
        teacher.get_by_role("tab", name="Gradebook").click()
        expect(teacher.locator("#gradebook td")).to_have_text("2 of 2 steps")
        assert "Traceback" not in server.output, server.output
