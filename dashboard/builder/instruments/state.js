import { $, setText } from "#dashboard/ui/utilities/dom.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { poseAt } from "#dashboard/builder/board/samples.js";
import { onScreen } from "#dashboard/builder/board/screen.js";
import { bench, isChanging } from "#dashboard/builder/board/state.js";

export const NONE = {
  ruler: false,
  protractor: false,
  probe: false,
  timers: false,
  stopwatch: false,
  velocity: false,
  strobe: false,
  forces: false,
  masses: false,
  meters: false,
};
/** @typedef {keyof typeof NONE} Instrument */

const [OWN, OF_STEP] = ["chainlab.instruments", "chainlab.instruments-of-step"];
const SWITCHES = /** @type {Instrument[]} */ (["open", ...Object.keys(NONE)]);

/** Which are on the board, and whether their bar is open. A tab keeps that through a reload. */
export const instruments = createStore({ open: false, strobeSeconds: 0.1, ...NONE });

/** While a step chooses the instruments, what tells it from others. The person's own choice is kept apart. */
let step = "";
let own = recall(OWN, "sessionStorage") ?? "";

export const isChosenByStep = () => step !== "";

onScreen(({ away, on }, key) => {
  step = on.length || SWITCHES.some((name) => away.includes(name)) ? key : "";
  const [keptFor, kept] = (recall(OF_STEP, "sessionStorage") ?? "").split("\n");
  const names = !step ? own.split(",") : keptFor === step ? kept.split(",") : on.length ? ["open", ...on] : [];
  instruments.set(Object.fromEntries(SWITCHES.map((name) => [name, names.includes(name)])));
});
instruments.watch(SWITCHES, (now) => {
  const names = SWITCHES.filter((name) => now[name]).join();
  if (step) remember(OF_STEP, `${step}\n${names}`, "sessionStorage");
  else remember(OWN, (own = names), "sessionStorage");
});

/** The run, unless the design is being changed. */
export const measuredRun = () => (isChanging() ? null : bench.run);

export function posesNow() {
  const run = measuredRun();
  return run && poseAt(run, clock.time);
}

/** In words, under the board. @param {Instrument} name @param {string} text */
export const showReading = (name, text) => setText($(`[data-reading=${name}]`), instruments[name] ? text : "");
