// Eyes front: a modal dialog over the whole page, which is as it was once that closes.
import { clock, play } from "#dashboard/builder/board/clock.js";
import { used } from "#dashboard/pupil/sign_in/sitting.js";
import { connection } from "#dashboard/ui/connection/components.js";
import { $ } from "#dashboard/ui/utilities/dom.js";

const STAY_SIGNED_IN_EVERY_MS = 30_000;

const cover = /** @type {HTMLDialogElement} */ ($("#eyes-front"));
const root = document.documentElement;
/** @type {Map<number, Element>} What each pointer that is down is dragging. */
const dragged = new Map();
let wasPlaying = false;

const isPaused = () => "paused" in root.dataset;

/** The page may open a dialog of its own meanwhile, which would lie on top. */
const otherDialogs = new MutationObserver((changes) => {
  if (!changes.some(({ target }) => target !== cover && /** @type {Element} */ (target).matches(":modal"))) return;
  cover.close();
  cover.showModal();
});

/** A run that was asked for just before may start to play during the pause. */
function holdPlayback() {
  if (!isPaused() || !clock.playing) return;
  wasPlaying = true;
  clock.set({ playing: false });
}

/** Listening to the teacher is not leaving a shared tablet idle. */
const staySignedIn = () => isPaused() && connection.identified && used();

function pause() {
  root.dataset.paused = "";
  for (const [pointerId, holder] of dragged) {
    holder.dispatchEvent(new PointerEvent("pointercancel", { pointerId, bubbles: true }));
    if (holder.hasPointerCapture(pointerId)) holder.releasePointerCapture(pointerId);
  }
  dragged.clear();
  holdPlayback();
  cover.showModal();
  otherDialogs.observe(document.body, { subtree: true, attributeFilter: ["open"] });
  staySignedIn();
}

function goOn() {
  delete root.dataset.paused;
  otherDialogs.disconnect();
  cover.close();
  if (wasPlaying) play();
  wasPlaying = false;
}

/** @param {boolean} wanted */
function setPaused(wanted) {
  if (wanted !== isPaused()) (wanted ? pause : goOn)();
}

/** The browser keeps its own shortcuts, but for Undo, which would reach the last field that was typed in. @param {Event} event */
function swallow(event) {
  if (!isPaused()) return;
  event.stopImmediatePropagation();
  if (!(event instanceof KeyboardEvent && (event.ctrlKey || event.metaKey))) event.preventDefault();
}

export function startPause() {
  for (const type of ["keydown", "beforeinput", "cancel"]) addEventListener(type, swallow, true);
  cover.addEventListener("wheel", swallow, { passive: false });
  addEventListener("gotpointercapture", (event) => dragged.set(event.pointerId, /** @type {Element} */ (event.target)));
  addEventListener("lostpointercapture", (event) => dragged.delete(event.pointerId));
  clock.watch(["playing"], holdPlayback);
  // A tablet's Back button closes a dialog whatever the page says.
  cover.addEventListener("close", () => isPaused() && !cover.open && cover.showModal());
  cover.addEventListener("painted", () => setPaused("called" in cover.dataset));
  // With no connection nobody could end it. The next session says whether it still holds.
  connection.watch(["status"], ({ status }) => status === "offline" && setPaused(false));
  setInterval(staySignedIn, STAY_SIGNED_IN_EVERY_MS);
}
