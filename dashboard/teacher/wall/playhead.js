// Playing pupils' runs on a clock of their own, so that the teacher's board is left alone.
import { firstToMove, sampleAt, seriesOf } from "#dashboard/builder/board/samples.js";
import { OWN_BALL } from "#dashboard/builder/board/state.js";
import { el, icon, isShowing } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";
import { _ } from "#dashboard/ui/utilities/language.js";

const LONGEST_FRAME_S = 0.25;

/** The points that the ball has passed, or else what moves first. @param {Run} run @param {number} time */
export function trailOf(run, time) {
  const { x, y } = seriesOf(run, OWN_BALL) ?? seriesOf(run, firstToMove(run)) ?? {};
  return x && y ? Array.from({ length: sampleAt(run.t, time) + 1 }, (_, sample) => [x[sample], y[sample]]) : [];
}

/**
 * A clock with its button and scrubber. It stops when its picture is put away.
 * @param {Element} picture @param {() => void} draw Called after each change.
 * @param {() => boolean} mayGoOn Time stands still while this is false.
 */
export function createPlayhead(picture, draw, mayGoOn = () => true) {
  let [duration, frame] = [0, 0];
  const onclick = () => setPlaying(!playhead.playing);
  const button = el("button", { class: "primary", "data-repeats": "", onclick });
  const scrubber = el("input", { type: "range", "aria-label": _("Time"), min: 0, step: 0.01, oninput: scrub });
  const playhead = { time: 0, playing: false, button, scrubber, load, seek, setPlaying };

  /** @param {number} seconds */
  function load(seconds) {
    [duration, playhead.time, scrubber.max] = [seconds, 0, String(Math.ceil(seconds * 100) / 100)];
    setPlaying(false);
  }

  /** @param {number} time */
  function seek(time) {
    scrubber.valueAsNumber = playhead.time = Math.min(time, duration);
    scrubber.setAttribute("aria-valuetext", _("{number} seconds", { number: fixed(playhead.time, 2) }));
    draw();
  }

  function scrub() {
    playhead.time = scrubber.valueAsNumber;
    setPlaying(false);
  }

  /** @param {boolean} wanted */
  function setPlaying(wanted) {
    cancelAnimationFrame(frame);
    playhead.playing = wanted;
    button.replaceChildren(icon(wanted ? "pause" : "play"), wanted ? _("Pause") : _("Play"));
    seek(wanted && playhead.time >= duration ? 0 : playhead.time);
    if (!wanted) return;
    let before = performance.now();
    frame = requestAnimationFrame(function tick(now) {
      if (mayGoOn()) seek(playhead.time + Math.min(Math.max(now - before, 0) / 1000, LONGEST_FRAME_S));
      before = now;
      if (playhead.time < duration && isShowing(picture)) frame = requestAnimationFrame(tick);
      else setPlaying(false);
    });
  }

  return playhead;
}
