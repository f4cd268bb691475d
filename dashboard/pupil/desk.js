// Whose work this page holds. On a pupils' page each person has a desk, and no page assumes who has come.
import { $, randomId } from "#dashboard/shell/dom.js";
import { recall, remember } from "#dashboard/shell/preferences.js";

/** In a tab: `{desk, key, usedAt, onTheWay}` of whoever is using it. `key` is null for someone who has not joined. */
const SITTING = "chainlab.sitting";
/** On the device: the desk that was taken last. */
const IN_USE = "chainlab.desk-in-use";
const AWAY_MS = 10 * 60 * 1000;
const LOOK_EVERY_MS = 5000;

const shared = $("[data-shared-device]") !== null;
/** A link that this visit came by, before any feature takes it out of the address. */
const arrivedBy = location.hash;
const note = (value) => remember(SITTING, JSON.stringify(value), "sessionStorage");
const hasLapsed = ({ desk, usedAt }) => Math.abs(Date.now() - usedAt) > AWAY_MS || (recall(IN_USE) ?? desk) !== desk;

/** Only a pupil's own reload goes on unasked. A typed address or a scanned code may be the next pupil's. */
function resumed() {
  const found = JSON.parse(recall(SITTING, "sessionStorage"));
  const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  return found && !hasLapsed(found) && (found.onTheWay || (found.key && reloaded)) ? found : null;
}

/** The teacher's page has the first desk, "". So has a page without a class, unless a release left it at another. */
const ownDesk = () => (location.pathname.endsWith("/teacher") ? "" : (recall("chainlab.desk") ?? ""));

let sitting = shared ? resumed() : null;
let taken = !shared || sitting !== null;
let markTaken;

/** It never changes: going to another desk loads the page afresh, so that nothing is carried over. */
export const desk = shared ? (sitting?.desk ?? randomId()) : ownDesk();
/** A new desk is blank, and nothing is stored at it, until somebody takes it. */
export const isTaken = () => taken;
export const whenTaken = new Promise((resolve) => (taken ? resolve() : (markTaken = resolve)));
/** `{key}` of whoever is at the desk, or null if the page must ask. */
export const sitter = () => sitting;

function sit(key) {
  sitting = { desk, key, usedAt: Date.now() };
  note(sitting);
}

export function standUp() {
  sitting = null;
  note(null);
}

function startAgain(link = "") {
  // The next page may be slow to come, and Back may bring this one out of the browser's memory.
  document.body.hidden = true;
  addEventListener("pageshow", () => startAgain());
  // Not a reload, after which Firefox fills the last pupil's typing in again. The query makes it another address.
  history.replaceState(null, "", `${location.pathname}?leaving`);
  location.replace(location.pathname + link);
}

/** Returns whether that desk is this page's. If not, the page is about to load afresh. */
export function takeDesk(name, key = null) {
  remember(IN_USE, name);
  if (name === desk) {
    sit(key);
    taken = true;
    markTaken?.();
    return true;
  }
  sitting = null;
  note({ desk: name, key, usedAt: Date.now(), onTheWay: true });
  startAgain(taken ? "" : arrivedBy);
  return false;
}

/** Put this desk's work away, untouched, in every tab. */
export function leaveDesk() {
  standUp();
  remember(IN_USE, randomId());
  startAgain();
}

/** Call `ask` when it is no longer sure who is here: after a long pause, or when another tab has asked. */
export function whenInDoubt(ask) {
  const look = () => {
    if (!sitting || !hasLapsed(sitting)) return;
    standUp();
    ask();
  };
  for (const type of ["storage", "pageshow", "visibilitychange"]) addEventListener(type, look, true);
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    const used = () => {
      look();
      if (sitting) sit(sitting.key);
    };
    addEventListener(type, used, { capture: true, passive: true });
  }
  setInterval(look, LOOK_EVERY_MS);
}

if (sitting) sit(sitting.key);
else if (shared) {
  standUp();
  remember(IN_USE, desk); // whoever has come must not find the last pupil's work in another tab
}
