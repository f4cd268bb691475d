"""How far the cart lab lags behind a dragged slider. Run `python -m tests.benchmarks.carts`."""

import statistics
import sys
import time

from playwright.sync_api import sync_playwright

from tests.browser.harness import Server, chromium, new_context, visit

SWEEPS = 5
MOVES_A_SWEEP = 60
BUDGET_MS = 60

# A move is answered by the first finished frame whose table has its value or a later one.
RECORD = """([listen, read]) => {
    const [moves, readTable] = [[], eval(read)];
    let movedAt = 0;
    window.lags = [];
    window.unanswered = moves;
    for (const type of ["pointerdown", "pointermove"]) {
        addEventListener(type, (event) => (movedAt = event.timeStamp), true);
    }
    eval(listen)((value) => moves.push({ value, at: movedAt }));
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = ({ data }) => lags.push(...data.map(({ at }) => performance.now() - at));
    requestAnimationFrame(function look() {
        const shown = Number(readTable().replace("−", "-"));
        const answered = moves.findLastIndex(({ value }) => Math.abs(value - shown) < 0.01) + 1;
        afterFrame.port2.postMessage(moves.splice(0, answered));
        requestAnimationFrame(look);
    });
}"""
LAB = (
    "(hear) => document.querySelector('#cart-velocity_a').addEventListener('input', (e) => hear(+e.target.value))",
    "() => document.querySelector('#cart-velocities td').textContent",
)
PEER = (
    """(hear) => {
        const slider = [...Bokeh.documents[0].all_models].find((model) => model.title === "Velocity");
        slider.properties.value.change.connect(() => hear(slider.value));
    }""",
    "() => peerTable.querySelector('td').textContent",
)


def serve_peer():
    """The usual way in Panel: a slider widget bound to a pane. It shows only the table of velocities."""
    import panel as pn

    from model.carts import Carts

    def table(velocity):
        after = Carts(velocity_a=velocity).collision().results()
        return f"<table><tr><td>{velocity}<td>{after['velocity_a']}<tr><td>-1<td>{after['velocity_b']}</table>"

    def app():
        slider = pn.widgets.FloatSlider(name="Velocity", start=-10, end=10, step=0.1, value=4)
        return pn.Column(slider, pn.pane.HTML(pn.bind(table, slider)))

    server = pn.serve(app, address="127.0.0.1", show=False, start=False, verbose=False)
    server.start()
    print(f"ready at http://127.0.0.1:{server.port}/", flush=True)
    server.io_loop.start()


def drag(page, slider, hooks):
    page.wait_for_timeout(2000)
    page.evaluate(RECORD, hooks)
    place = slider.bounding_box()
    y = place["y"] + place["height"] / 2
    page.mouse.move(place["x"] + 0.7 * place["width"], y)
    page.mouse.down()
    for sweep in range(SWEEPS):
        start, end = (0.9, 0.1) if sweep % 2 else (0.1, 0.9)
        for move in range(MOVES_A_SWEEP):
            due = time.monotonic() + 1 / 60
            page.mouse.move(place["x"] + (start + (end - start) * move / MOVES_A_SWEEP) * place["width"], y)
            time.sleep(max(0, due - time.monotonic()))
        page.wait_for_function("unanswered.length === 0")
    page.mouse.up()
    lags = page.evaluate("lags")
    page.context.close()
    assert len(lags) > SWEEPS * MOVES_A_SWEEP / 2, len(lags)
    return statistics.median(lags), statistics.quantiles(lags, n=20)[-1]


def main():
    rows = {}
    with sync_playwright() as playwright, chromium(playwright) as browser:
        with Server() as server:
            for name, size in (("Cart lab", (1440, 640)), ("Cart lab, both plots on screen too", (1440, 1150))):
                page = visit(new_context(browser, size), f"{server.url}{server.sign_in}#what-are-we-trying-to-do")
                page.wait_for_selector("[data-plot=loss] canvas", state="attached")
                rows[name] = drag(page, page.locator("#cart-velocity_a"), LAB)
        with Server(command=(sys.executable, "-m", "tests.benchmarks.carts")) as server:
            page = new_context(browser).new_page()
            page.goto(server.url)
            page.locator("table").evaluate("(table) => { window.peerTable = table.getRootNode(); }")
            rows["Peer: a Panel slider bound to one table"] = drag(page, page.locator(".noUi-base"), PEER)
    print(f"| Pointer move to finished frame | Median (ms) | 95th percentile (ms) | Under {BUDGET_MS} ms |")
    print("|---|---:|---:|---|")
    for name, (median, slow) in rows.items():
        print(f"| {name} | {median:.0f} | {slow:.0f} | {'yes' if slow < BUDGET_MS else 'no'} |")


if __name__ == "__main__":
    serve_peer() if "serve" in sys.argv else main()
