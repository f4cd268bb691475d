// The board's sound and finish, which follow the one playhead; and the mute button.
import { onComponent } from "#dashboard/ui/connection/components.js";
import { onTheme } from "#dashboard/ui/frame/theme.js";
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { atEnd, clock } from "#dashboard/builder/board/clock.js";
import { bench, isChanging } from "#dashboard/builder/board/state.js";
import { cleared } from "#dashboard/builder/instruments/drawing.js";
import { hasEffects, paintEffects } from "#dashboard/builder/sound/effects.js";
import { FINISH_S } from "#dashboard/builder/sound/finish.js";
import { startMuteButton } from "#dashboard/builder/sound/mute.js";
import { createSoundtrack } from "#dashboard/builder/sound/soundtrack.js";
import { sound, speaker, wake } from "#dashboard/builder/sound/speaker.js";

const canvas = el("canvas", { id: "effects", class: "layer", "aria-hidden": "true", hidden: true });
const soundtrack = createSoundtrack();
/** The stage's. It has none while another tab is open, such as the cart lab. */
let size = { width: 0, height: 0 };
/** When the clock last played to its end, by `performance.now()`. The finish goes on from there in real time. */
let endedAt = -Infinity;

const repaint = oncePerFrame(() => {
  const { run, view, things } = bench;
  const since = atEnd() ? Math.min((performance.now() - endedAt) / 1000, FINISH_S + 1) : 0;
  const time = clock.time + since;
  const isShown = run && view && size.width > 0 && !isChanging() && hasEffects(run, time);
  canvas.hidden = !isShown;
  if (!isShown) return;
  paintEffects(cleared(canvas, [size.width, size.height]), { run, things, time, toScreen: view.toScreen });
  if (atEnd() && since < FINISH_S) repaint();
});

function followClock() {
  const isPlayed = clock.playing || clock.playedOut;
  endedAt = clock.playedOut ? performance.now() : -Infinity;
  if (isPlayed && bench.run && size.width) soundtrack.follow(bench.run, clock.time, clock.pace);
  else soundtrack.hush();
  repaint();
}

$("#annotations").after(canvas);
new ResizeObserver(([{ contentRect }]) => {
  size = contentRect;
  if (!size.width) soundtrack.hush();
  repaint();
}).observe($("#stage"));
clock.watch(["time", "playedOut"], followClock);
clock.watch(["playing"], ({ playing, playedOut }) => playing || playedOut || soundtrack.hush());
bench.watch(["run", "things", "preview", "view", "camera"], repaint);
onTheme(repaint);

for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true });
document.addEventListener("visibilitychange", () => document.hidden && speaker.hush());
onComponent("sound", ["allowed"], ({ allowed }) => {
  sound.set({ allowed });
  if (clock.playing) wake();
});
startMuteButton($("#mute"));
