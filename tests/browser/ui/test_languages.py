"""A class in the made-up language, and choosing a real one."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import note_pass
from tests.browser.harness import PHONE, Server, downloaded, overflows, settle, wait_until_connected
from tests.made_up_language import CODE, made_up

# All that the page ever holds, shown or not, and the words that Bokeh draws.
NOTE_WORDS = """
window.words = new Set();
const NAMED = ["title", "aria-label", "aria-valuetext", "placeholder", "alt", "label", "data-heading"];
const note = (node) => {
  if (node.parentElement?.closest("script, style, code, tex-maths, [translate=no], [lang]:not(html)")) return;
  if (node instanceof Text) return words.add(node.data);
  for (const name of NAMED) words.add(node.getAttribute?.(name) ?? "");
  node.childNodes.forEach(note);
};
new MutationObserver((changes) => {
  const nodes = changes.flatMap((it) => (it.type === "childList" ? [...it.addedNodes] : [it.target]));
  nodes.filter((it) => it.isConnected).forEach(note);
}).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: NAMED });
window.allWords = () => {
  const models = (window.Bokeh?.documents ?? []).flatMap((it) => [...it.all_models]);
  const drawn = models.flatMap((it) => [it.axis_label, it.text, it.label?.value]);
  return [...words, ...drawn.filter((it) => typeof it === "string")];
};
"""
NOT_ENGLISH = re.compile(
    r"""chainlab | \b(kg|cm|rad|rpm|CSV|MB|[23]D)\b | \S*\.(csv|json|zip|html|xlsx|txt)\b  # names and symbols
    | (http://)?127\.0\.0\.1\S* | \b[A-Z\d]{4,}\b | "spark-\d"  # addresses, codes and a part's own id
    | 1\.5,2 | \$v\^2\ =\ 2gh\$ | \{50\ cm\}  # examples of how to write something""",
    re.VERBOSE,
)


def left_in_english(page):
    """Or in pixels, or with a decimal point or an unfilled slot. What the tests type is in Greek."""
    texts = {" ".join(it.split()) for it in page.evaluate("allWords()")}
    return sorted(it for it in texts if re.search(r"[A-Za-z]{2}|\d\.\d|[{}]\D", NOT_ENGLISH.sub("", it)))


def press(page, english, within="body"):
    page.locator(within).get_by_role("button", name=made_up(english), exact=True).locator("visible=true").first.click()
    settle(page)


def open_everything(page, within):
    """Each tab in it, and in those."""
    seen = set()
    while tabs := [
        it for it in page.locator(f"{within} [role=tab]:visible").all() if it.get_attribute("id") not in seen
    ]:
        seen.add(tabs[-1].get_attribute("id"))
        tabs[-1].click()
        settle(page)


def open_dialog(page, button):
    page.locator(button).click()
    settle(page)
    page.keyboard.press("Escape")


def run_to_the_end_and_keep(page):
    page.locator("#run").click()
    page.locator("#scrubber:enabled").press("End")
    page.locator("#keep").click()
    settle(page)


def use_the_labs(page):
    page.evaluate("location.hash = 'starter=grand-machine'")
    settle(page)
    run_to_the_end_and_keep(page)
    page.locator("#values").click()
    page.locator("#editor [name$='.mass']").first.fill("2,5")
    page.keyboard.press("Enter")
    settle(page)
    run_to_the_end_and_keep(page)
    page.locator("#measure").click()
    open_everything(page, "#builder")
    page.locator("#comparison-tab").click()
    page.locator("#open-report").click()
    report = page.context.new_page()
    report.set_content(downloaded(page, "#save-report")[1].decode())
    page.evaluate("(text) => text.split('\\n').forEach((it) => words.add(it))", report.locator("body").inner_text())
    report.close()
    page.keyboard.press("Escape")
    page.evaluate("location.hash = 'starter=marble-delivery'")
    for tab, start, done in (("#whatif", "#map-make", "#map-csv"), ("#table-test", "button.primary", "#test-csv")):
        page.locator(f"{tab}-tab").click()
        page.locator(f"{tab} {start}").click()
        expect(page.locator(done)).to_be_enabled()
    for button in ("#open-builds", "#open-settings"):
        open_dialog(page, button)
    open_dialog(page, "#open-lessons")
    page.keyboard.press("Escape")
    page.locator("#carts-tab").click()
    page.locator("#cart-keep").click()
    page.locator("#cart-explosion summary").first.click()
    page.locator("#keep-explosion").click()
    open_everything(page, "#carts")
    page.locator("#builder-tab").click()


def do_the_lesson(page):
    page.locator("#open-my-work").click()
    press(page, "Open", "#my-assignments")
    page.locator("#predicting [type=radio]").first.check()
    for length in ("0,5", "1", "1,5"):
        page.locator("#next-value input").fill(length)
        page.keyboard.press("Enter")
        settle(page)
    page.locator("#afterwards input").first.fill("9,8")
    press(page, "Check", "#afterwards")
    page.locator("#hand-in-from-lesson").click()
    page.locator("#hand-in-conclusion").fill("Έτσι")
    page.locator("#hand-in-send").click()
    expect(page.locator("#hand-in-done")).not_to_be_empty()
    page.keyboard.press("Escape")


@pytest.fixture
def classroom():
    with Server("--classroom", command=(sys.executable, "-m", "tests.made_up_language")) as running:
        yield running
        assert "Traceback" not in running.output, running.output


def test_no_english_is_left_on_a_pupils_page_or_the_teachers(open_page, classroom):
    teacher, pupil = (open_page(server=classroom, locale=CODE, init_script=NOTE_WORDS) for _ in range(2))
    teacher.goto(f"{classroom.url}teacher")
    left = left_in_english(teacher)
    teacher.locator("[name=secret]").fill(classroom.secret)
    teacher.keyboard.press("Enter")
    wait_until_connected(teacher)
    teacher.context.problems[:] = [it for it in teacher.context.problems if "403" not in it]
    teacher.locator("#setting-tab").click()
    teacher.locator("#assign-lesson").select_option("timing-a-pendulum")
    teacher.locator("#set-work").click()

    pupil.locator("#join [name=code]").fill(classroom.code)
    pupil.locator("#join [name=name]").fill("Ζωή")
    pupil.keyboard.press("Enter")
    note_pass(pupil, "Ζωή")
    do_the_lesson(pupil)
    use_the_labs(pupil)

    open_everything(teacher, "#class")
    teacher.locator("#class-marking-tab").click()
    teacher.locator("#hand-ins-tab").click()
    open_dialog(teacher, "[data-view-hand-in]")
    teacher.locator("#builder-tab").click()
    teacher.locator("#open-lessons").click()
    press(teacher, "Write a lesson")
    left += left_in_english(pupil) + left_in_english(teacher)
    assert not left, "\n".join(left)
    assert len(pupil.evaluate("allWords()")) > 2000 and len(teacher.evaluate("allWords()")) > 600


def test_a_page_follows_the_browser_until_its_person_chooses(open_page):
    def comes_in(language):
        page.wait_for_selector(f"html[lang={language}][data-connection=online] #run:enabled")

    page = open_page(locale="es-MX", size=PHONE)
    comes_in("es")
    expect(page.locator("#guidance-state")).not_to_have_text("Not run yet")
    assert page.locator("html").get_attribute("data-decimal-mark") == "."  # as in Mexico

    page.locator("#open-settings").click()
    page.locator("#language").select_option("de")
    comes_in("de")
    assert page.locator("html").get_attribute("data-decimal-mark") == "," and not overflows(page)

    page = open_page(locale="fr-FR")  # The same person, at another device.
    comes_in("de")
    page.locator("#open-settings").click()
    page.locator("#language").select_option("")
    comes_in("en")
