// The keys by which the server knows this device and this tab, and giving the tab's up when another may have come.
import { connection, onCue } from "#dashboard/ui/connection/components.js";
import { $, randomId, reached } from "#dashboard/ui/utilities/dom.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";

const DEVICE = "chainlab.device";
const SITTING = "chainlab.sitting";
/** On the device. It changes whenever someone may have come. */
const TURN = "chainlab.turn";
/** On the device, from "I'm done" until the server has heard of it. */
const DONE = "chainlab.done";
const IDLE_MS = Number($("#pupil-badge").dataset.idleMinutes) * 60_000;
const LOOK_EVERY_MS = 5000;

/**
 * `onTheWay` is set while the page loads itself afresh. `dropped` is a key that the server has yet to cancel.
 * @typedef {{key: string, turn: string, usedAt: number, onTheWay?: boolean, dropped?: string}} Sitting
 */

/** @param {unknown} value @returns {value is string} */
export const isKey = (value) => typeof value === "string" && /^[\w-]{24,128}$/.test(value);

/** Null if there is none, or it is damaged. @param {string} name @param {"localStorage" | "sessionStorage"} where */
export function recallData(name, where) {
  try {
    return JSON.parse(recall(name, where) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Sitting} it */
const hasLapsed = ({ turn, usedAt }) => !(Math.abs(Date.now() - usedAt) < IDLE_MS) || (recall(TURN) ?? turn) !== turn;
const keep = () => remember(SITTING, JSON.stringify(sitting), "sessionStorage");

/** @type {Sitting | null} */
const found = recallData(SITTING, "sessionStorage");
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** Only a pupil's own reload goes on unasked. A typed address or a scanned code may be the next pupil's. */
const resumed = found && isKey(found.key) && !hasLapsed(found) && (found.onTheWay || navigation?.type === "reload");
/** @type {Sitting} */
const sitting = resumed
  ? { ...found, onTheWay: false }
  : { key: randomId(), turn: randomId(), usedAt: Date.now(), dropped: found?.dropped ?? found?.key };
const device = [recall(DEVICE)].find(isKey) ?? randomId();

let arriving = !resumed;
/** @type {{person: number, own: boolean} | null} Whose work the page has shown. */
let held = null;
let leaving = false;

export const canRemember = () => recall(SITTING, "sessionStorage") !== null;

export function keys() {
  const dropped = isKey(sitting.dropped) ? sitting.dropped : null;
  const done = recall(DONE) === "true";
  return { device, tab: sitting.key, dropped, arriving, done, holds: held?.person ?? null };
}

/** Load the page afresh, so that nothing is carried over. Until there is a connection for that, it shows nothing. */
function startAgain() {
  if (leaving) return;
  leaving = true;
  Object.assign(sitting, { onTheWay: true, turn: recall(TURN) ?? sitting.turn, usedAt: Date.now() });
  keep();
  document.documentElement.toggleAttribute("data-covered", true);
  const load = () => {
    // Not a reload, after which Firefox fills the last pupil's typing in again. The query makes it another address.
    history.replaceState(null, "", `${location.pathname}?leaving`);
    location.replace(location.pathname);
  };
  addEventListener("pageshow", load); // Back may bring this page out of the browser's memory.
  connection.watch(["status", "trouble"], ({ status, trouble }) => status === "online" && !trouble && load());
}

function standUp() {
  if (leaving) return;
  Object.assign(sitting, { key: randomId(), dropped: sitting.key });
  startAgain();
}

function look() {
  if (held && (held.own ? recall(DONE) === "true" : hasLapsed(sitting))) standUp();
}

/** Someone is at the page, so the idle minutes start again. */
export function used() {
  look();
  if (leaving) return;
  // While nobody is identified there is nothing to guard, and whoever touches the page has the turn.
  if (!held) remember(TURN, sitting.turn);
  Object.assign(sitting, { usedAt: Date.now(), turn: recall(TURN) ?? sitting.turn });
  keep();
}

export function startSitting() {
  remember(DEVICE, device);
  remember(TURN, sitting.turn);
  keep();
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, look, true);
  for (const type of ["pointerdown", "keydown", "wheel"])
    addEventListener(type, used, { capture: true, passive: true });
  setInterval(look, LOOK_EVERY_MS);
  const heard = () => {
    arriving = false;
    if (leaving) return;
    delete sitting.dropped;
    remember(DONE, "false");
    keep();
  };
  onCue("released-names", heard);
  onCue("identified", ({ person, own }) => {
    heard();
    if (!held || held.own) used();
    held = { person, own };
  });
  onCue("start-again", startAgain);
  // "I'm done" is the page's own doing, so that it puts the work away with no connection too.
  addEventListener("click", (event) => {
    if (!reached(event, "[data-leave]")) return;
    remember(DONE, "true");
    remember(TURN, randomId());
    standUp();
  });
}
