"""Two shipped practicals by hand: every step, from setting them to the gradebook."""

import re

import pytest
from playwright.sync_api import expect

from learning.lessons import library, schemes
from tests.browser.classroom import go_to, hand_in, join, sign_in
from tests.browser.harness import PHONE, Server, settle
from tests.browser.workbench_page import Bench, middle_of

SEEN_AT = """async id => {
    const { posesNow } = await import('#dashboard/builder/instruments/state.js');
    const { poseOf } = await import('#dashboard/builder/board/shapes.js');
    return poseOf(findThing(id), posesNow(), bench.things).y;
}"""


class AtTheBench(Bench):
    """A pupil who knows only what the page shows."""

    def run(self):
        self.play()
        self.page.press("#scrubber", "End")

    def add_row(self, value, read=None):
        rows = self.page.locator("#rows tbody")
        before = rows.count()
        self.page.fill("#next-value input", value)
        self.keys("Enter")
        expect(rows).to_have_count(before + 1)
        self.settle()
        self.page.press("#scrubber", "End")
        if read:
            self.page.locator("#rows .cell").last.fill(str(read()))
            self.keys("Enter")

    def ruler(self):
        """From the top of the spring to the centre of the block."""
        for name, place in (("Start", (500, 100)), ("End", (501, self.page.evaluate(SEEN_AT, "block-1") + 1))):
            box = self.page.get_by_label(f"{name} of the ruler").bounding_box()
            self.drag((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), self.at(*place))
        self.settle()
        return float(re.search(r"reads ([\d.]+)", self.page.inner_text("#instrument-readings"))[1])

    def timer(self):
        readings, time = self.page.locator("#instrument-readings"), re.compile(r"([\d.]+)\ss\b")
        expect(readings).to_contain_text(time)
        return float(time.search(readings.inner_text())[1])

    def slope(self):
        self.page.select_option("#results-graph [name=shape]", "line")
        return float(self.page.locator("#results-graph .of-fit dd").first.inner_text().split()[0])

    def finish_step(self, *numbers):
        """Each number is right at the first try. The other questions get words."""
        questions = self.page.locator("#afterwards .question")
        for place, number in enumerate(numbers):
            questions.nth(place).locator("input").fill(f"{number:.4g}")
            self.keys("Enter")
            expect(questions.nth(place)).to_contain_text("That agrees with your own results.")
        for box in questions.locator("textarea").all():
            box.fill("In my own words.")
        assert "One mark" not in self.page.content()
        onward = self.page.locator("#afterwards .onward")
        expect(onward).to_contain_text(re.compile("Next step|That is the end of the lesson"))
        if "Next step" in onward.text_content():
            onward.get_by_role("button", name="Next step").click()
            expect(questions).to_have_count(0)
            self.settle()


def stretching_a_spring(me):
    me.page.get_by_label("The extra length").check()
    for mass in ("0.2", "0.4", "0.6", "0.8", "1"):
        me.add_row(mass, me.ruler)
    me.finish_step(stiffness := me.slope())
    me.page.fill("#predicting input", "0.4")
    for _ in ("Explain", "Evaluate"):
        me.run()
        me.finish_step(extension := me.ruler() - 0.5)
    assert extension == pytest.approx(2 * 9.81 / stiffness, rel=0.01)
    return stiffness, "N/m"


def pushing_a_trolley(me):
    me.page.get_by_label("It keeps speeding up").check()
    for force in ("2", "4", "6", "8", "10"):
        me.add_row(force, me.timer)
    me.finish_step(mass := me.slope())
    for load in ("0.5", "1", "2", "3", "4"):
        me.add_row(load)
    me.page.select_option("#results-graph [name=across]", "inverse")
    me.finish_step(push := me.slope())
    assert push == pytest.approx(6, rel=0.01)
    me.run()
    me.finish_step(acceleration := 2 * 2 / me.timer() ** 2, 9 - 3 * acceleration)
    return mass, "kg"


@pytest.mark.parametrize("carry_out", [stretching_a_spring, pushing_a_trolley])
def test_a_whole_practical_is_set_done_and_marked_with_its_scheme(open_page, carry_out):
    lesson = library.load(name := carry_out.__name__.replace("_", "-"))
    with Server("--classroom") as server:
        teacher = sign_in(open_page(server=server), server)
        teacher.click("#setting-tab")
        teacher.select_option("#assign-lesson", name)
        teacher.click("#set-work")
        page = join(open_page(f"?code={server.code}", server=server, size=(1366, 720)), "Zoe")
        page.click("#open-my-work")
        page.locator("#my-assignments").get_by_role("button", name="Open").click()
        constant, unit = carry_out(AtTheBench(page))
        expect(page.locator("#afterwards")).to_contain_text("That is the end of the lesson.")
        hand_in(page)

        go_to(teacher, "Mark").locator("[data-view-hand-in]").first.click()
        expect(teacher.locator(".handed-step h3 .right")).to_have_text(["Done"] * len(lesson.steps))
        marked = teacher.locator(".marked-answer:has(.scheme)")
        numbers = [float(it) for it in re.findall(rf"([\d.]+)\s{unit}", marked.first.inner_text())]
        assert numbers == pytest.approx([constant] * 3, rel=0.01)  # The answer, her graph's, and the true one.
        picture = teacher.locator(".handed-step").last.locator("design-picture").first
        picture.scroll_into_view_if_needed()
        expect(picture.locator("svg")).not_to_have_attribute("viewBox", "0 0 1000 600")
        for answer in marked.all():
            answer.get_by_label("Mark for this answer").fill(answer.locator(".scheme b").inner_text().split()[0])
        total = schemes.total_marks(lesson)
        expect(teacher.locator("#marks-total")).to_have_text(f"The answers’ marks add up to {total}.")
        teacher.locator("#whole-mark [name=mark]").fill(str(total))
        settle(teacher)
        teacher.click("#next-hand-in")
        row = go_to(teacher, "Gradebook").locator("#gradebook tbody tr")
        expect(row).to_contain_text(re.compile(rf"Zoe\s+{total}"))
        assert "Traceback" not in server.output, server.output


def test_on_a_phone_the_rulers_reading_is_clear_of_its_grips(open_page):
    page = open_page("#lesson=stretching-a-spring", size=PHONE)
    expect(page.locator("#instrument-readings")).to_contain_text("The ruler reads")
    settle(page)
    card = page.locator("#gauges .ruler rect").bounding_box()
    for name in ("Start", "End"):
        x, y = middle_of(page.get_by_label(f"{name} of the ruler"))
        assert max(card["x"] - x, x - card["x"] - card["width"], card["y"] - y, y - card["y"] - card["height"]) >= 12
