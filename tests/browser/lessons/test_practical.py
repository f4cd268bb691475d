"""A shipped practical by hand, from setting it to the gradebook."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import go_to, hand_in, join, sign_in
from tests.browser.harness import Server, settle
from tests.browser.workbench_page import Bench


def drag_ring(bench, name, x, y):
    box = bench.page.get_by_label(name).bounding_box()
    bench.drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), bench.at(x, y))


def test_hookes_law_is_measured_with_the_ruler_and_marked_with_its_scheme(open_page):
    with Server("--classroom") as server:
        teacher = sign_in(open_page(server=server), server)
        teacher.click("#setting-tab")
        teacher.select_option("#assign-lesson", "stretching-a-spring")
        teacher.click("#set-work")
        page = join(open_page(f"?code={server.code}", server=server, size=(1366, 720)), "Zoe")
        page.click("#open-my-work")
        page.locator("#my-assignments").get_by_role("button", name="Open").click()
        page.get_by_label("The extra length").check()
        bench = Bench(page)
        drag_ring(bench, "Start of the ruler", 500, 100)
        for rows, mass in enumerate(("0.2", "0.6", "1"), 1):
            page.fill("#next-value input", mass)
            page.keyboard.press("Enter")
            expect(page.locator("#rows tbody")).to_have_count(rows)
            settle(page)
            page.press("#scrubber", "End")
            seen = page.evaluate(
                """async () => {
                    const { posesNow } = await import('#dashboard/builder/instruments/state.js');
                    const { poseOf } = await import('#dashboard/builder/board/shapes.js');
                    return poseOf(findThing('block-1'), posesNow(), bench.things).y;
                }"""
            )
            drag_ring(bench, "End of the ruler", 501, seen + 1)
            length = re.search(r"reads ([\d.]+)", page.inner_text("#instrument-readings"))[1]
            page.locator("#rows .cell").last.fill(length)
            page.keyboard.press("Enter")
        page.select_option("#results-graph [name=shape]", "line")
        slope = page.locator("#results-graph .of-fit dd").first.inner_text().split()[0]
        page.locator("#afterwards input").fill(slope)
        page.keyboard.press("Enter")
        expect(page.locator("#afterwards")).to_contain_text("That agrees with your own results.")
        assert "One mark" not in page.content()
        hand_in(page)

        go_to(teacher, "Mark").locator("[data-view-hand-in]").first.click()
        answer = teacher.locator(".marked-answer", has_text="What does your graph give for the stiffness?")
        expect(answer.locator(".scheme")).to_contain_text("2 marks")
        numbers = [float(it) for it in re.findall(r"([\d.]+)\sN/m", answer.inner_text())]
        assert numbers == pytest.approx([float(slope)] * 3, rel=0.01)  # The answer, her graph's, and the true one.
        teacher.locator("#whole-mark [name=mark]").fill("2")
        teacher.click("#next-hand-in")
        expect(go_to(teacher, "Gradebook").locator("#gradebook tbody tr")).to_contain_text(re.compile(r"Zoe\s+2"))
        assert "Traceback" not in server.output, server.output
