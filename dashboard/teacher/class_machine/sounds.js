// What is heard of the whole machine. Pure.

/** The finish sounds as a goal does. */
const FANFARE = /** @type {Run} */ (/** @type {unknown} */ ({ knocks: [], arrivals: [{ t: 0.3, fireworks: [] }] }));

/**
 * Fast forward is silent: a soundtrack looks ahead at the pace that it is given, and would rush what comes after.
 * @param {{follow(run: Run, time: number): void}} soundtrack @param {MachineMoment} moment @param {Run | undefined} run
 */
export function playSounds(soundtrack, { name, from, to, share, runTime, isFastForward }, run) {
  if (name === "finish") soundtrack.follow(FANFARE, share * (to - from));
  else if (run && !isFastForward && (name === "run" || name === "goal")) soundtrack.follow(run, runTime);
}
