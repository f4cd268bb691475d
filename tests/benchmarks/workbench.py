"""Frame rates and delays of the workbench in headless Chromium. Run `python -m tests.benchmarks.workbench`."""

from statistics import median

from playwright.sync_api import sync_playwright

import presets
from model.designs import buildfile
from tests.browser.harness import NO_GPU, SOFTWARE_WEBGL, Server, chromium, new_context, visit
from tests.browser.workbench_page import Bench

REPEATS = 7
PLAYED_SECONDS = 2.5
BUSY_PUPILS = 4
EMULATED_GPU = ["--use-gl=angle", "--use-angle=swiftshader", "--enable-unsafe-swiftshader"]

# Notes the time of each frame in which the board itself is painted, of the last release and of the last scene.
PROBES = """() => {
    const board = [...Bokeh.index].find((view) => view.model.document.get_model_by_name("moving"));
    window.seen = { paints: [] };
    const painted = () => seen.paints.push({ at: performance.now(), time: clock.time, dragging: bench.preview });
    board.repainted.connect(painted);
    const clear = WebGL2RenderingContext.prototype.clear;
    WebGL2RenderingContext.prototype.clear = function (mask) { painted(); clear.call(this, mask); };
    addEventListener("pointerup", (event) => (seen.released = event.timeStamp), true);
    bench.watch(["scene"], () => requestAnimationFrame(() => setTimeout(() => (seen.committed = performance.now()))));
}"""
RATE = "(seen.paints.length - 1) / (seen.paints.at(-1).at - seen.paints[0].at) * 1000"
# The peer: the least that could be drawn, on a canvas of the board's size, in the same browser.
BARE_CANVAS = """([kind, seconds]) => new Promise((done) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1048, height: 616 });
    const context = document.body.appendChild(canvas).getContext(kind);
    const start = performance.now();
    let frames = 0;
    requestAnimationFrame(function draw(now) {
        if (kind === "2d") { context.clearRect(0, 0, 1048, 616); context.fillRect(frames, 300, 28, 28); }
        else { context.clearColor(frames / 300, 0, 0, 1); context.clear(context.COLOR_BUFFER_BIT); }
        frames += 1;
        if (now - start < seconds * 1000) requestAnimationFrame(draw);
        else done(frames / (now - start) * 1000);
    });
})"""


def crowded():
    """200 parts, nearly all of them moving: 120 falling tiles, 40 paddle wheels, 30 pendulums and 10 ramps."""
    tiles = [
        {"type": "domino", "x": 30 + 24 * n, "y": y, "width": 6, "height": 45, "lean": 15 if n == 0 else 0}
        for y in (460, 520, 580)
        for n in range(40)
    ]
    wheels = [
        {"type": "wheel", "x": 40 + 48 * (n % 20), "y": 310 + 50 * (n // 20), "radius": 22, "mode": "paddle"}
        for n in range(40)
    ]
    bobs = [{"type": "pendulum", "x": 30 + 30 * n, "y": 160, "length": 80, "radius": 10} for n in range(30)]
    ramps = [{"type": "ramp", "x": 60 + 95 * n, "y": 100, "length": 70} for n in range(10)]
    return buildfile.from_data(
        {"name": "200 parts", "ball": {"x": 50, "y": 30}, "parts": ramps + tiles + wheels + bobs}
    )


def opened(browser, server, design):
    bench = Bench.opened(
        lambda path: visit(new_context(browser, has_touch=True), server.url + server.sign_in + path), design
    )
    bench.page.evaluate(PROBES)
    bench.page.wait_for_timeout(1000)
    return bench


def playback_rate(bench):
    bench.play()
    bench.page.evaluate("seen.paints = []")
    bench.page.wait_for_timeout(PLAYED_SECONDS * 1000)
    rate = bench.page.evaluate(RATE)
    bench.page.click("#reset")
    return rate


def run_delay(bench):
    """Milliseconds from releasing Run to the first paint of a moment after the start."""
    moving = "seen.paints.find((paint) => paint.at > seen.released && paint.time > 0)"
    delays = []
    for _ in range(REPEATS):
        bench.page.click("#run")
        bench.page.wait_for_function(moving, polling=100)
        delays.append(bench.page.evaluate(f"{moving}.at - seen.released"))
        bench.page.click("#reset")
        bench.page.wait_for_timeout(200)
    return median(delays)


def dragging(bench):
    """The preview's frame rate, and the delay from letting go until the server's design is painted."""
    rates, delays = [], []
    session = bench.page.context.new_cdp_session(bench.page)
    for repeat in range(REPEATS):
        x, y = bench.at(*bench.design.things[0].placed()[0][1:3])
        bench.page.evaluate("seen.paints = []")
        # Chromium makes this gesture's events itself, one a frame. Playwright's mouse waits for each to be handled.
        # A slower finger would leave a ball that snaps to a ramp still in some frames, with nothing to paint.
        finger = {"x": x, "y": y, "xDistance": -300 if repeat % 2 else 300, "speed": 400, "gestureSourceType": "touch"}
        session.send("Input.synthesizeScrollGesture", finger)
        bench.page.evaluate("seen.paints = seen.paints.filter((paint) => paint.dragging)")
        rates.append(bench.page.evaluate(RATE))
        bench.page.wait_for_function("seen.committed > seen.released", polling=100)
        delays.append(bench.page.evaluate("seen.committed - seen.released"))
        bench.page.wait_for_timeout(200)
    return median(rates), median(delays)


def bare_rate(browser, kind):
    page = new_context(browser).new_page()
    rate = page.evaluate(BARE_CANVAS, [kind, PLAYED_SECONDS])
    page.close()
    return rate


def run_delay_beside_maps(browser, server):
    """The delay of Run on one page while others make maps of 10,000 runs of 120 s."""
    bench = opened(browser, server, presets.load("marble-delivery"))
    others = [opened(browser, server, presets.load("pass-it-along").replace(seconds=120)) for _ in range(BUSY_PUPILS)]
    for other in others:
        other.page.click("#whatif-tab")
        for side, (path, *numbers) in {"across": ("ball.bounce", 0.9, 1, 100), "up": ("gravity", 0.01, 1, 100)}.items():
            other.page.select_option(f"#map-{side} [name=path]", path)
            other.settle()
            for name, number in zip(("low", "high", "count"), numbers, strict=True):
                other.page.fill(f"#map-{side} [name={name}]", str(number))
    for other in others:
        other.page.get_by_role("button", name="Make map").click()
        other.page.click("#measurements-tab")  # so that only the server is loaded
    beside = run_delay(bench)
    assert not any("runs." in other.page.text_content("#map-status") for other in others), "the maps ended too soon"
    for page in (bench, *others):
        page.page.context.close()
    return beside


def main():
    designs = [*map(presets.load, presets.NAMES), crowded()]
    rows = {design.name: [] for design in designs}
    with Server() as server, sync_playwright() as playwright:
        with chromium(playwright, NO_GPU) as browser:
            bare = [bare_rate(browser, "2d")]
            for design in designs:
                bench = opened(browser, server, design)
                rows[design.name] += [playback_rate(bench), run_delay(bench), *dragging(bench)]
                bench.page.context.close()
        for flags in (SOFTWARE_WEBGL, EMULATED_GPU):
            with chromium(playwright, flags) as browser:
                bare.append(bare_rate(browser, "webgl2"))
                for design in designs:
                    bench = opened(browser, server, design)
                    bench.show_3d()
                    bench.page.wait_for_timeout(1500)
                    rows[design.name].append(playback_rate(bench))
                    bench.page.context.close()
        with chromium(playwright, NO_GPU) as browser:
            beside_maps = run_delay_beside_maps(browser, server)

    print("| Design | 2D (fps) | Run (ms) | Drag (fps) | Commit (ms) | 3D (fps) | 3D, emulated GPU (fps) |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, figures in rows.items():
        print(f"| {name} | {' | '.join(f'{figure:.0f}' for figure in figures)} |")
    print(f"| Peer: a bare canvas | {bare[0]:.0f} | | | | {bare[1]:.0f} | {bare[2]:.0f} |")
    print(f"\nRun to moving for Marble delivery while {BUSY_PUPILS} other pages make maps: {beside_maps:.0f} ms")


if __name__ == "__main__":
    main()
