import { $, setText } from "#dashboard/ui/utilities/dom.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { poseAt } from "#dashboard/builder/board/samples.js";
import { bench, isChanging } from "#dashboard/builder/board/state.js";

export const NONE = {
  ruler: false,
  protractor: false,
  probe: false,
  timers: false,
  arrows: false,
  strobe: false,
  forces: false,
  masses: false,
  meters: false,
};
/** @typedef {keyof typeof NONE} Instrument */

const [KEPT_AS, SWITCHES] = ["chainlab.instruments", /** @type {Instrument[]} */ (["open", ...Object.keys(NONE)])];
const kept = recall(KEPT_AS, "sessionStorage")?.split(",") ?? [];

/** Which are on the board, and whether their bar is open. A tab keeps that through a reload. */
export const instruments = createStore({ open: false, strobeSeconds: 0.1, ...NONE });
instruments.set(Object.fromEntries(SWITCHES.map((name) => [name, kept.includes(name)])));
instruments.watch(SWITCHES, (now) => remember(KEPT_AS, SWITCHES.filter((name) => now[name]).join(), "sessionStorage"));

/** The run, unless the design is being changed. */
export const measuredRun = () => (isChanging() ? null : bench.run);

export function posesNow() {
  const run = measuredRun();
  return run && poseAt(run, clock.time);
}

/** In words, under the board. @param {Instrument} name @param {string} text */
export const showReading = (name, text) => setText($(`[data-reading=${name}]`), instruments[name] ? text : "");
