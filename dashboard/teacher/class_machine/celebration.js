// The ringing bells and the confetti of the whole machine, by the board's own means.
import { BOARD } from "#dashboard/builder/board/state.js";
import { hasEffects, paintEffects } from "#dashboard/builder/sound/effects.js";
import { runOf } from "#dashboard/teacher/class_machine/runs.js";

/** The finish is celebrated as goals are, on a board that is as wide as the screen. */
const CONFETTI = /** @type {Run} */ (
  /** @type {unknown} */ ({
    knocks: [],
    arrivals: [
      { t: 0.3, x: 780, y: 260, fireworks: [] },
      { t: 0.6, x: 220, y: 230, fireworks: [] },
      { t: 0.9, x: 500, y: 200, fireworks: [] },
    ],
  })
);

/**
 * @param {ProjectedMachine} machine @param {MachineMoment} moment @param {Poses} poses
 * @param {Box} sight @param {number} width The screen's.
 */
function effectsAt(
  { sections, corners, things },
  { name, place, from, to, share, watched, runTime },
  poses,
  sight,
  width,
) {
  const [run, { pace }] = [runOf(sections[place].handIn)?.run, sections[place]];
  /** @param {Point} corner @param {number} scale @returns {(point: Point) => Point} */
  const mapping =
    (corner, scale) =>
    ({ x, y }) => ({ x: (corner.x + x) * scale, y: (corner.y + y) * scale });
  if (name === "finish") {
    const toScreen = mapping({ x: 0, y: 0 }, width / BOARD.WIDTH);
    return { run: CONFETTI, things: [], time: share * (to - from), toScreen, poses };
  }
  const corner = { x: corners[place].x - sight.left, y: corners[place].y - sight.top };
  const time = runTime + Math.max(watched - pace[pace.length - 1][0], 0);
  const toScreen = mapping(corner, width / (sight.right - sight.left));
  return run && name !== "opening" ? { run, things: things[place], time, toScreen, poses } : null;
}

/**
 * @param {CanvasRenderingContext2D} context @param {ProjectedMachine} machine @param {MachineMoment} moment
 * @param {Poses} poses @param {Box} sight @param {number} width The screen's.
 */
export function paintCelebration(context, machine, moment, poses, sight, width) {
  const effects = effectsAt(machine, moment, poses, sight, width);
  if (effects && hasEffects(effects.run, effects.time)) paintEffects(context, effects);
}
