// The one playhead that the board, the charts, the log and the guidance all follow.
import { $ } from "#dashboard/ui/utilities/dom.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { INSTANT } from "#dashboard/builder/board/samples.js";
import { BOARD } from "#dashboard/builder/board/state.js";

/** A stalled or hidden page takes up where it left off instead of leaping ahead. */
const LONGEST_FRAME_S = 0.25;
const FIRST_FRAME_S = 1 / 60;

export const clock = createStore({
  time: 0,
  duration: 0,
  playing: false,
  /** It is at its end because it played there, and was not put there. */
  playedOut: false,
  pace: 1,
  /** The row of the log that put the playhead here. */
  entry: /** @type {RunEvent | null} */ (null),
});

/** @type {Map<string, number>} */
const durations = new Map();
let frame = 0;
/** The playhead cannot pass what has arrived of the run. It goes on to a time that was sought as soon as it can. */
let [arrived, sought] = [Infinity, 0];

export const atEnd = () => clock.time >= clock.duration;

/**
 * The clock runs to the longest duration that any owner has set: the run's, or a compared trace's.
 * @param {string} owner @param {number} seconds
 */
export function setDuration(owner, seconds) {
  durations.set(owner, seconds);
  const duration = Math.max(...durations.values());
  clock.set({ duration, time: Math.min(clock.time, duration), playing: clock.playing && clock.time < duration });
}

/** Pause at a time. @param {number} time @param {RunEvent | null} entry */
export function seek(time, entry = null) {
  sought = time >= clock.duration - INSTANT ? clock.duration : Math.max(time, 0);
  clock.set({ time: Math.min(sought, arrived), playing: false, playedOut: false, entry });
}

/** @param {number} time */
export function setArrived(time) {
  const isHeldUp = sought > arrived;
  arrived = time;
  clock.set({ time: Math.min(isHeldUp ? sought : clock.time, arrived, clock.duration) });
}

/** The same, with the board in sight. @param {number} time @param {RunEvent | null} entry */
export function goTo(time, entry = null) {
  seek(time, entry);
  $("#viewer").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

/**
 * Go to the next or the previous sample of the evidence, so that the numbers on screen are a row of the CSV.
 * @param {number} direction
 */
export function step(direction) {
  const sample = clock.time * BOARD.RATE;
  seek((direction > 0 ? Math.floor(sample + 1e-6) + 1 : Math.ceil(sample - 1e-6) - 1) / BOARD.RATE);
}

export const pause = () => clock.playing && step(1);

/** @param {number} elapsed Seconds of real time. */
function advance(elapsed) {
  const time = Math.min(clock.time + elapsed * clock.pace, clock.duration, arrived);
  clock.set({ time, playing: time < clock.duration, playedOut: time >= clock.duration });
}

export function play() {
  cancelAnimationFrame(frame);
  clock.set({ time: atEnd() ? 0 : clock.time, playing: clock.duration > 0, playedOut: false, entry: null });
  // The board paints before the first tick, and would show the moment that it shows already.
  advance(FIRST_FRAME_S);
  let before = performance.now();
  /** @param {number} now */
  function tick(now) {
    if (!clock.playing) return;
    frame = requestAnimationFrame(tick);
    advance(Math.min(Math.max(now - before, 0) / 1000, LONGEST_FRAME_S));
    before = now;
  }
  frame = requestAnimationFrame(tick);
}
