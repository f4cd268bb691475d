// `<run-player>`: the run of an opened tile.
import { poseAt } from "#dashboard/builder/board/samples.js";
import { polyline, thumbnail } from "#dashboard/builder/board/thumbnail.js";
import { unpack } from "#dashboard/builder/board/unpacking.js";
import { createPlayhead, trailOf } from "#dashboard/teacher/wall/playhead.js";
import { onComponent } from "#dashboard/ui/connection/components.js";
import { $, el, setText } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";

/** @type {{things: Thing[], run: Run, ending: string} | null} From `_played` in opened.py. */
let played = null;

const picture = el("div", { class: "picture" });
const playhead = createPlayhead(picture, draw);
const readout = el("span", { class: "readout" });
const ending = el("b", { role: "status" });

function draw() {
  if (!played) return picture.replaceChildren();
  const [{ things, run }, { time }] = [played, playhead];
  const drawn = thumbnail(things, poseAt(run, time));
  drawn.append(polyline(trailOf(run, time).flat(), { class: "trail" }));
  picture.replaceChildren(drawn);
  setText(readout, `${fixed(time, 2)} s`);
  setText(ending, time >= run.duration ? played.ending : "");
}

/** The element and its run arrive in either order. */
function start() {
  const [holder, { button, scrubber }] = [$("run-player"), playhead];
  playhead.load(played?.run.duration ?? 0);
  if (!holder || !played) return;
  holder.replaceChildren(picture, el("div", { class: "row" }, button, scrubber, readout, ending));
  queueMicrotask(() => button.focus());
  playhead.setPlaying(true);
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
