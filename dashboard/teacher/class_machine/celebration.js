// The knocks, bells and confetti of the whole machine, by the board's own means.
import { el } from "#dashboard/ui/utilities/dom.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import { hasEffects, paintEffects } from "#dashboard/builder/sound/effects.js";
import { createSoundtrack } from "#dashboard/builder/sound/soundtrack.js";
import { runOf } from "#dashboard/teacher/class_machine/runs.js";
import { sectionStarts } from "#dashboard/teacher/class_machine/timeline.js";

/** @param {[t: number, x: number, y: number][]} bursts */
const runOfBursts = (bursts) =>
  /** @type {Run} */ (
    /** @type {unknown} */ ({ knocks: [], arrivals: bursts.map(([t, x, y]) => ({ t, x, y, goal: "", fireworks: [] })) })
  );
/** The finish is celebrated as goals are, on a board that is as wide as the screen. */
const CONFETTI = runOfBursts([[0.3, 780, 260], [0.6, 220, 230], [0.9, 500, 200]]);
const FANFARE = runOfBursts([[0.3, 0, 0]]);

export const canvas = el("canvas", { "aria-hidden": "true", hidden: true });
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const soundtrack = createSoundtrack();

export const hush = () => soundtrack.hush();

/** @param {ProjectedMachine} machine @param {MachineMoment} moment @param {number} time */
export function playSounds({ sections }, { name, place, from, runTime, speed }, time) {
  const run = runOf(sections[place].handIn)?.run;
  if (name === "finish") soundtrack.follow(FANFARE, time - from);
  else if (run && (name === "run" || name === "goal")) soundtrack.follow(run, runTime, speed);
}

/**
 * The last section's confetti is still falling when the next begins.
 * @param {ProjectedMachine} machine @param {MachineMoment} moment @param {number} time
 * @param {Box} sight @param {{width: number, height: number}} size The screen's.
 */
export function paintCelebration({ sections, stages, corners, things }, moment, time, sight, size) {
  const scale = size.width / (sight.right - sight.left);
  const painted = (moment.name === "opening" ? [] : [moment.place - 1, moment.place]).flatMap((place) => {
    const run = sections[place] && runOf(sections[place].handIn)?.run;
    if (!run) return [];
    const [{ pace }, corner] = [sections[place], corners[place]];
    const since = time - sectionStarts(stages)[place] - pace[pace.length - 1][0];
    /** @param {Point} point */
    const toScreen = ({ x, y }) => ({ x: (corner.x + x - sight.left) * scale, y: (corner.y + y - sight.top) * scale });
    return { run, things: things[place], time: since < 0 ? moment.runTime : run.duration + since, toScreen };
  });
  if (moment.name === "finish") {
    const wide = size.width / BOARD.WIDTH;
    const toScreen = (/** @type {Point} */ { x, y }) => ({ x: x * wide, y: y * wide });
    painted.splice(0, painted.length, { run: CONFETTI, things: [], time: time - moment.from, toScreen });
  }
  const due = painted.filter(({ run, time }) => hasEffects(run, time));
  canvas.hidden = !due.length;
  if (canvas.hidden) return;
  const [width, height] = [size.width, size.height].map((it) => Math.round(it * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, size.width + 1, size.height + 1);
  for (const each of due) paintEffects(context, each);
}
