from playwright.sync_api import expect

from model.simulate import simulate
from tests.browser.workbench_page import Bench
from tests.dashboard.builder.workbench.test_run_memory import swinging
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


def test_a_heavy_run_plays_while_it_arrives_and_goes_on_after_a_lost_connection(open_page):
    design, page = swinging(6, seconds=120), open_page()
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")

    def limit(bytes_a_second):
        rates = dict.fromkeys(("downloadThroughput", "uploadThroughput"), bytes_a_second)
        network.send("Network.emulateNetworkConditions", {"offline": False, "latency": 0, **rates})

    limit(1e8)
    page.reload()  # Only a socket that is opened from now on is slowed.
    bench = Bench(page)
    bench.open(design)
    limit(250_000)
    page.click("#run")
    page.wait_for_function("clock.time > 0")
    assert page.evaluate("(window.first = bench.run).t.at(-1)") < 120
    page.press("#scrubber", "End")
    expect(page.locator("#ending")).to_contain_text("on its way")
    page.evaluate("import('#dashboard/ui/connection/outbox.js').then(it => void it.send('frame', {do: 'leave'}))")
    page.wait_for_selector("html[data-connection=offline]", state="attached")
    assert page.evaluate("clock.time") < 120
    limit(1e8)
    expect(page.locator("#ending")).to_contain_text("time limit")
    assert page.evaluate("[clock.time, bench.run === first]") == [120, True]
    assert page.evaluate("[...bench.run.angles[5].values]") == simulate(design).angles["p5"].tolist()
