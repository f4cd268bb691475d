// Which sounds belong to a stretch of a run. Pure.
import { remembered } from "#dashboard/builder/board/shapes.js";
import { burstDelays } from "#dashboard/builder/sound/finish.js";
import { scatter } from "#dashboard/builder/sound/scatter.js";
import { PITCH } from "#dashboard/builder/sound/waves.js";

/** @typedef {import("#dashboard/builder/sound/mixer.js").Sound & {t: number, after: number}} Cue It sounds `after` its time `t`. */

/** A rising chord of C: each note's Hz, and its seconds after the arrival. */
const FANFARE = [
  [523.25, 0],
  [659.26, 0.1],
  [783.99, 0.2],
  [1046.5, 0.3],
  [659.26, 0.48],
  [1046.5, 0.48],
];
/** So that a row of tiles does not sound like one sample, repeated. */
const DETUNE = 0.12;

/** @param {Knock} knock @param {number} index @returns {Cue} */
function knockCue({ t, level, pitch, material, against }, index) {
  if (pitch) return { t, after: 0, level, wave: "bell", rate: pitch / PITCH };
  return { t, after: 0, level, wave: [material, against].sort().join(" "), rate: 1 + DETUNE * (scatter(index) - 0.5) };
}

/** A burst is heard as it is seen: by the playhead, and in real time once that has stopped. @param {Arrival} arrival @param {number} end */
function finishCues({ t, fireworks }, end) {
  const pops = burstDelays(fireworks).map((delay, at) => {
    const time = Math.min(t + delay, end);
    return { t: time, after: t + delay - time, level: 0.4, wave: "pop", rate: 0.8 + scatter(at) / 2 };
  });
  return [...FANFARE.map(([hertz, after]) => ({ t, after, level: 0.45, wave: "chime", rate: hertz / PITCH })), ...pops];
}

/** In order of time. @type {(run: Run) => Cue[]} */
const cuesOf = remembered((run) =>
  [...run.knocks.map(knockCue), ...run.arrivals.flatMap((it) => finishCues(it, run.duration))].sort(
    (one, other) => one.t - other.t,
  ),
);

/**
 * Those later than one time, up to and with another.
 * @template {{t: number}} Timed
 * @param {Timed[]} sorted @param {number} from @param {number} to
 */
export function during(sorted, from, to) {
  /** @param {number} time */
  function countUpTo(time) {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle].t <= time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
  return sorted.slice(countUpTo(from), countUpTo(to));
}

/** @param {Run} run @param {number} from @param {number} to */
export const cuesDuring = (run, from, to) => during(cuesOf(run), from, to);
