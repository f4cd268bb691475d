// `<run-player>`: the run of an opened tile, on a clock of its own, so that the teacher's board is left alone.
import { firstToMove, poseAt, sampleAt, seriesOf } from "#dashboard/builder/board/samples.js";
import { OWN_BALL } from "#dashboard/builder/board/state.js";
import { polyline, thumbnail } from "#dashboard/builder/board/thumbnail.js";
import { unpack } from "#dashboard/builder/board/unpacking.js";
import { onComponent } from "#dashboard/ui/connection/components.js";
import { $, el, icon, isShowing, setText } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";
import { _ } from "#dashboard/ui/utilities/language.js";

const LONGEST_FRAME_S = 0.25;

/** @type {{things: Thing[], run: Run, ending: string} | null} From `_played` in opened.py. */
let played = null;
let [time, playing, frame] = [0, false, 0];

const picture = el("div", { class: "picture" });
const button = el("button", { class: "primary", "data-repeats": "", onclick: () => setPlaying(!playing) });
const scrubber = el("input", { type: "range", "aria-label": _("Time"), min: 0, step: 0.01, oninput: scrub });
const readout = el("span", { class: "readout" });
const ending = el("b", { role: "status" });

function draw() {
  if (!played) return;
  const { things, run } = played;
  const drawn = thumbnail(things, poseAt(run, time));
  const { x, y } = seriesOf(run, OWN_BALL) ?? seriesOf(run, firstToMove(run)) ?? {};
  if (x && y) {
    const trail = Array.from({ length: sampleAt(run.t, time) + 1 }, (_, sample) => [x[sample], y[sample]]);
    drawn.append(polyline(trail.flat(), { class: "trail" }));
  }
  picture.replaceChildren(drawn);
  scrubber.valueAsNumber = time;
  scrubber.setAttribute("aria-valuetext", _("{number} seconds", { number: fixed(time, 2) }));
  setText(readout, `${fixed(time, 2)} s`);
  setText(ending, time >= run.duration ? played.ending : "");
}

function scrub() {
  setPlaying(false);
  time = Math.min(scrubber.valueAsNumber, played?.run.duration ?? 0);
  draw();
}

/** @param {boolean} wanted */
function setPlaying(wanted) {
  cancelAnimationFrame(frame);
  playing = wanted && played !== null;
  button.replaceChildren(icon(playing ? "pause" : "play"), playing ? _("Pause") : _("Play"));
  if (!playing || !played) return;
  const { duration } = played.run;
  if (time >= duration) time = 0;
  let before = performance.now();
  frame = requestAnimationFrame(function tick(now) {
    time = Math.min(time + Math.min(Math.max(now - before, 0) / 1000, LONGEST_FRAME_S), duration);
    before = now;
    draw();
    if (time < duration && isShowing(picture)) frame = requestAnimationFrame(tick);
    else setPlaying(false);
  });
}

/** The element and its run arrive in either order. */
function start() {
  const holder = $("run-player");
  time = 0;
  if (holder && played) {
    holder.replaceChildren(picture, el("div", { class: "row" }, button, scrubber, readout, ending));
    scrubber.max = String(Math.ceil(played.run.duration * 100) / 100);
    draw();
    queueMicrotask(() => button.focus());
  } else picture.replaceChildren();
  setPlaying(Boolean(holder));
}

customElements.define(
  "run-player",
  class extends HTMLElement {
    connectedCallback() {
      start();
    }
  },
);
onComponent("wall-player", ["playback"], (model) => {
  played = unpack(model.playback);
  start();
});
