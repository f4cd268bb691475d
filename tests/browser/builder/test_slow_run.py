from playwright.sync_api import expect

from tests.browser.workbench_page import Bench
from tests.dashboard.heavy import SLOWEST


def test_a_slow_run_shows_its_progress_and_can_be_stopped(open_page):
    bench = Bench.opened(open_page, SLOWEST)
    page, run = bench.page, bench.page.locator("#run")
    # Pressed from within the page, since a fast computer could finish the run before a driver got there.
    page.evaluate("""() => {
        const run = document.querySelector('#run');
        window.seen = new Promise(resolve => new MutationObserver((_, observer) => {
            observer.disconnect();
            resolve([run.textContent, document.querySelector('#working').checkVisibility()]);
            run.click();
        }).observe(run, {childList: true}));
    }""")
    run.dblclick()
    assert page.evaluate("seen") == ["Stop", True]
    expect(run).to_have_text("Run")
    expect(page.locator("#working")).to_be_hidden()
    assert page.evaluate("bench.run") is None
