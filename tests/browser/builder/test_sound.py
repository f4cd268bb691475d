import numpy as np
import pytest
from playwright.sync_api import expect

from model.parts import Ball, Bell, Goal
from model.parts.pitches import frequency
from tests.browser.workbench_page import Bench
from tests.model.scenes import scene

RATE = 44_100
RINGS_AND_ARRIVES = scene(
    Ball(x=440, y=355, speed=400, direction=0),
    Bell(id="bell-1", x=500, y=300, note="A5"),
    Goal(id="goal-1", x=800, y=400, height=300),
    gravity=0,
)
RENDER = """async ([knocks, hush]) => {
    const [{createMixer}, {cuesDuring}] = await Promise.all(
        ['mixer', 'score'].map(name => import(`#dashboard/builder/sound/${name}.js`)));
    const context = new OfflineAudioContext(1, 22050, 44100);
    const mixer = createMixer(context);
    for (const cue of cuesDuring({knocks, arrivals: []}, -1, 1)) mixer.play(cue, cue.t);
    if (hush) context.suspend(hush).then(() => (mixer.hush(), context.resume()));
    const samples = (await context.startRendering()).getChannelData(0);
    return Array.from(samples).join();
}"""
COUNT_SOUNDS = """
    window.started = [];
    const {start} = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        if (this.context instanceof AudioContext) started.push(this.playbackRate.value);
        start.call(this, when);
    };"""


def knock(level=0.5, pitch=0, material="glass", t=0):
    return {"t": t, "level": level, "pitch": pitch, "material": material, "against": "wood"}


def test_what_comes_out_has_its_pitch_and_strength_and_is_never_too_loud(open_page):
    page = open_page()

    def rendered(*knocks, hush=0):
        return np.array(page.evaluate(RENDER, [knocks, hush]).split(","), float)

    def loudest(samples):
        return np.abs(np.fft.rfft(samples, 4 * RATE)).argmax() / 4

    for note in ("G4", "C5", "G6"):
        assert loudest(rendered(knock(pitch=frequency(note)))) == pytest.approx(frequency(note), rel=1e-3)
    soft, hard = (np.abs(rendered(knock(level))).max() for level in (0.2, 0.8))
    assert hard / soft == pytest.approx(4, rel=0.1)
    assert loudest(rendered(knock(material="rubber"))) < 250 < loudest(rendered(knock(material="metal")))
    assert 0.4 < np.abs(rendered(*[knock(1, 880)] * 300)).max() <= 0.6001
    paused = rendered(knock(1, 880), knock(1, t=0.3), hush=0.1)
    assert np.abs(paused[: RATE // 10]).max() > 0.1 and not paused[RATE // 5 :].any()


def test_only_playing_sounds_and_mute_is_remembered(open_page):
    bench = Bench.opened(open_page, RINGS_AND_ARRIVES, init_script=COUNT_SOUNDS)
    page = bench.page

    def play_out():
        page.click("#run")
        page.wait_for_function("clock.playedOut")
        return page.evaluate("started.splice(0)")

    assert len(play_out()) >= 6  # The fanfare. A busy machine may drop the bell.
    page.locator("#scrubber").press("Home")
    page.click("#step-forward")
    page.locator("#scrubber").press("End")
    expect(page.locator("#effects")).to_be_visible()
    page.locator("#scrubber").press("Home")
    expect(page.locator("#effects")).to_be_hidden()
    assert page.evaluate("started") == []
    page.click("#mute")
    bench.reload()
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    assert play_out() == []
