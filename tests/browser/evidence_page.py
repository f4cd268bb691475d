"""What a pupil does to run, change and keep a design."""

from playwright.sync_api import expect

from learning.lessons import lessonfile
from learning.lessons.library import starter_step
from tests.browser.harness import settle
from tests.browser.workbench_page import Bench


def open_starter(open_page, name, **options):
    page = open_page(f"#starter={name}", **options)
    wait_for_board(page)
    expect(page.locator("#question")).to_have_text(starter_step(name).title)
    return page


def start_lesson(page, lesson):
    """One of the owner's own, as a pupil would find it."""
    page.click("#open-lessons")
    page.wait_for_selector("#lessons-body input[type=file]", state="attached")
    with page.expect_file_chooser() as waiting:
        page.click("#import-lesson")
    content = lessonfile.dumps(lesson).encode()
    waiting.value.set_files({"name": "lesson.json", "mimeType": "application/json", "buffer": content})
    page.locator("#own-lessons").get_by_role("button", name=lesson.title).click()


def wait_for_board(page):
    page.wait_for_selector("#run:enabled")


def run_to_end(page):
    page.click("#run")
    page.locator("#scrubber:enabled").wait_for()
    expect(page.locator("#guidance-state")).not_to_have_text("Not run yet")
    page.press("#scrubber", "End")
    expect(page.locator("#guidance-state")).to_have_text("What happened")


def set_value(page, path, value):
    page.click("#parts-tab")
    page.click(f"#parts-list [data-part={path.rpartition('.')[0]}]")
    Bench(page).field(path).fill(str(value))
    page.click("#editor-title")
    expect(page.locator("#guidance-state")).to_have_text("Not run yet")
    if page.is_visible("#editor"):
        page.click("#editor-close")


def keep(page):
    page.click("#keep")
    expect(page.locator("#keep")).to_have_text("Kept")


def keep_two(page, path, value):
    run_to_end(page)
    keep(page)
    set_value(page, path, value)
    run_to_end(page)
    keep(page)
    page.click("#open-comparison")
    expect(page.locator("#contrast-list > li")).to_have_count(1)


def rows(page):
    return page.locator("#traces tr.trace")


def labels(page):
    settle(page)
    return page.locator("#traces .label").evaluate_all("fields => fields.map(field => field.value)")


def import_file(page, content, name="traces.json"):
    page.click("#comparison-tab")
    page.wait_for_selector("#trace-actions input[type=file]", state="attached")
    with page.expect_file_chooser() as waiting:
        page.click("#import-traces")
    waiting.value.set_files({"name": name, "mimeType": "application/json", "buffer": content})
