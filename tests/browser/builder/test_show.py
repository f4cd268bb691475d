import base64
from pathlib import Path

from playwright.sync_api import expect

from model.parts import Ball
from tests.browser.harness import overflows, serious_accessibility_findings
from tests.browser.workbench_page import Bench
from tests.model.scenes import scene

GLIDE = scene(Ball(x=100, y=300, radius=30, speed=150, direction=0)).replace(name='Zoë/"B"', gravity=0, seconds=5)
_SHOWN = """async data => {
    const video = document.createElement('video');
    // On a busy computer, `seeked` comes while the old frame is still the one that is drawn.
    async function ballAfter(change) {
        await new Promise((done, onerror) => Object.assign(video, {onerror}, change).requestVideoFrameCallback(done));
        const [width, height] = [video.videoWidth, video.videoHeight];
        const context = new OffscreenCanvas(width, height).getContext('2d');
        context.drawImage(video, 0, 0);
        const row = context.getImageData(0, (height - 44) / 2, width, 1).data;
        return Array.from({length: width}, (_, x) => row[4 * x] - row[4 * x + 1] > 80).lastIndexOf(true) / width;
    }
    const first = await ballAfter({src: `data:video/webm;base64,${data}`});
    const {duration} = video;
    return {duration, balls: [first, await ballAfter({currentTime: duration - 0.01})]};
}"""

_COUNT_MEASURING = """() => {
    document.querySelector('#notices').replaceChildren();  // One measures the board on a timer, to keep clear of it.
    window.measured = 0;
    const {getBoundingClientRect} = Element.prototype;
    document.querySelector('#stage').getBoundingClientRect = function () {
        measured++;
        return getBoundingClientRect.call(this);
    };
}"""


def aim_at(bench, time):
    return bench.page.evaluate("time => (seek(time), bench.view.aimNow())", time)


def test_the_view_follows_the_playhead_until_a_hand_takes_it_and_reset_gives_it_back(open_page):
    bench = Bench.opened(open_page, GLIDE)
    page, follow = bench.page, bench.page.locator("#follow")
    page.focus("#stage")
    bench.keys("+")
    building = aim_at(bench, 0)
    bench.keys("z")
    bench.play()
    page.wait_for_function("bench.story")
    assert aim_at(bench, 0) == building
    close = aim_at(bench, 3)
    assert close["zoom"] > 2 and 550 < close["x"] < 600
    page.evaluate(_COUNT_MEASURING)
    assert aim_at(bench, 4) != close == aim_at(bench, 3)
    bench.settle()
    assert page.evaluate("measured") == 0  # That would lay the page out in every frame.

    page.focus("#stage")
    bench.keys("-")
    held = aim_at(bench, 3)
    assert aim_at(bench, 4) == held != close
    expect(follow).to_have_attribute("aria-pressed", "false")
    bench.keys("z")
    assert aim_at(bench, 3) == close

    page.emulate_media(reduced_motion="reduce")
    bench.settle()
    assert aim_at(bench, 0.5) == aim_at(bench, 1.5) != aim_at(bench, 4.5)
    bench.keys("0")
    assert aim_at(bench, 0) == building
    expect(follow).to_have_attribute("aria-pressed", "true")


def test_a_video_shows_the_run_and_is_given_up_by_escape_an_edit_or_another_tab(open_page):
    bench = Bench.opened(open_page, GLIDE, size=(700, 700))
    page, downloads = bench.page, []
    page.on("download", lambda download: downloads.append(download))
    page.click("#mute")  # With sound, a busy computer loses frames.
    for interrupt, said in (
        (lambda: bench.keys("Escape"), "The video was not saved"),
        (lambda: (page.focus("#stage"), bench.keys("n", "ArrowRight")), "changed or reset"),
        (lambda: page.click("#carts-tab"), "out of sight"),
    ):
        bench.tool("save-video")
        expect(page.locator("#finish-video")).to_be_enabled()
        interrupt()
        bench.notice.to_contain_text(said)
    page.click("#builder-tab")
    expect(page.locator("#recording")).to_be_hidden()

    bench.tool("save-video")
    page.wait_for_function("clock.time > 1.5")
    with page.expect_download() as saving:
        page.click("#finish-video")
    assert downloads == [saving.value] and Path(saving.value.suggested_filename).stem == "chainlab-Zoë-B"
    shown = page.context.new_page().evaluate(_SHOWN, base64.b64encode(Path(saving.value.path()).read_bytes()).decode())
    assert 0.5 < shown["duration"] < 60
    first, last = shown["balls"]
    assert 0.1 < first < last - 0.05


def test_fullscreen_shows_the_question_and_a_chart_or_the_energy_large_and_puts_all_back(open_page):
    page = open_page(size=(1920, 1080), init_script="delete Element.prototype.requestFullscreen")
    bench, name = Bench(page), page.locator("#labels text").first
    usual = name.bounding_box()["height"]
    bench.tool("fullscreen")
    bench.keys("PageDown")
    page.wait_for_function("clock.playing")
    bench.keys("PageDown")
    bench.settle()
    assert name.bounding_box()["height"] > 1.5 * usual
    expect(page.locator("#values")).to_be_hidden()
    for width, height in ((1920, 1080), (1280, 720), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        for choice, shown in (("chart", "#speed-chart"), ("energy", "#stores")):
            page.click(f"[data-shows={choice}]")
            for selector in (shown, "#question", "#stage", "#run", "#follow", "#view-3d", "#leave-fullscreen"):
                expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
    assert serious_accessibility_findings(page) == [] and not overflows(page)
    bench.keys("PageUp")  # The focus is beside the board.
    assert page.evaluate("bench.run") is None

    page.click("#measure")
    page.locator("#viewer").get_by_role("button", name="Forces", exact=True).click()
    page.click("[data-shows=forces]")
    page.wait_for_function("document.querySelector('#free-body-diagram').getContext('2d').getTransform().a > 1.1")

    page.click("#with-tools")
    expect(page.locator("#values")).to_be_visible()
    page.click("#with-tools")
    bench.keys("Escape")
    expect(page.locator("#measurements")).to_be_visible()
    expect(page.locator("#more-menu #follow")).to_be_attached()
    assert page.evaluate("bench.magnified") == 1
