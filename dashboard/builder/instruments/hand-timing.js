// A stopwatch that counts the run's time. Pure.

/** @typedef {{from: number | null, to: number | null}} Timing The playhead's times at Start and at Stop. */

/** @type {Timing} */
export const CLEARED = { from: null, to: null };

/** @param {Timing} timing */
export const isCounting = ({ from, to }) => from !== null && to === null;

/** Each start is from zero. @param {Timing} timing @param {number} time @returns {Timing} */
export const pressed = (timing, time) => (isCounting(timing) ? { ...timing, to: time } : { from: time, to: null });

/** A count that the playhead has gone back behind means nothing. A finished one stays. @param {Timing} timing @param {number} time */
export const followed = (timing, time) => (isCounting(timing) && time < Number(timing.from) ? CLEARED : timing);

/** In seconds, to the hundredth that it shows. @param {Timing} timing @param {number} time */
export const secondsOn = ({ from, to }, time) => (from === null ? 0 : Math.round(100 * ((to ?? time) - from)) / 100);
