// Showing each view's HTML, and telling the server which views are wanted.
import { arrive, connection, hasArrived, onComponent, onCue } from "#dashboard/ui/connection/components.js";
import { showValues } from "#dashboard/ui/controls.js";
import { $, $$, dataIn, isShowing, reached } from "#dashboard/ui/utilities/dom.js";
import { hold, morph, release } from "#dashboard/ui/connection/morph.js";
import { send } from "#dashboard/ui/connection/outbox.js";
import { placeRoots } from "#dashboard/ui/connection/roots.js";
import { reveal } from "#dashboard/ui/frame/tabs.js";

/** A tap's click comes a moment after the finger has lifted, and goes to whatever is there by then. */
const CLICK_AWAITED_MS = 400;
const CONTROLS = ":is(button, input, select, textarea):enabled";

/** @type {Set<string>} The views whose elements have shown or been painted, which a new session must take over. */
const used = new Set();

/**
 * If what had the focus has gone, the control in its place in a table takes it, or else what held it, so that the
 * keyboard keeps its place.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  /** @type {HTMLElement[]} */
  const holders = [];
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  for (let node = focused; node && node !== document.body; node = /** @type {HTMLElement} */ (node.parentElement)) {
    holders.push(node);
  }
  const rows = focused.closest("tbody");
  const place = rows ? $$(CONTROLS, rows).indexOf(focused) : -1;
  change();
  const wasLost = document.activeElement === document.body || !isShowing(focused) || focused.matches(":disabled");
  if (!wasLost || ![focused, document.body].includes(/** @type {HTMLElement} */ (document.activeElement))) return;
  if (rows && place >= 0)
    holders.splice(
      1,
      0,
      ...$$(CONTROLS, rows)
        .slice(0, place + 1)
        .slice(-1),
    );
  const heir = holders.find((node) => isShowing(node) && !node.matches(":disabled"));
  if (!heir || heir.id === "labs") return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/** @param {HTMLElement} region @param {boolean} isNew */
function finishPainting(region, isNew) {
  showValues(region, isNew);
  region.dispatchEvent(new Event("painted", { bubbles: true }));
}

/** @param {string} role @param {string} html @param {boolean} isNew */
function paint(role, html, isNew) {
  keepingFocus(() => {
    for (const next of new DOMParser().parseFromString(html, "text/html").body.children) {
      const region =
        document.getElementById(next.id) ?? document.body.appendChild(document.createElement(next.localName));
      region.dataset.view = role;
      morph(region, next);
      finishPainting(region, isNew);
    }
    placeRoots();
  });
}

/** @param {Model} frame */
function paintChanged(frame) {
  for (const [role, html] of Object.entries(JSON.parse(frame.html || "{}"))) {
    const isNew = !hasArrived(role);
    if (isNew) arrive(frame, role);
    used.add(role);
    // One view's fault must not keep the others out of date.
    try {
      paint(role, html, isNew);
    } catch (error) {
      reportError(error);
    }
  }
}

/**
 * A row that moved under a press would lose it, or hand it to the row that took its place.
 * @param {Event} event The start of the press. @param {string[]} ends
 */
function holdTable(event, ...ends) {
  const table = reached(event, "table");
  if (!table) return;
  const listening = new AbortController();
  const { signal } = listening;
  const end = () => listening.abort();
  hold(table);
  signal.onabort = () => setTimeout(() => keepingFocus(() => release(table) && finishPainting(table, false)));
  for (const type of ends) addEventListener(type, () => setTimeout(end, CLICK_AWAITED_MS), { capture: true, signal });
  addEventListener("click", end, { capture: true, signal });
  addEventListener("blur", end, { signal });
}

function holdPressedTables() {
  // A drop-down's list and a context menu keep the release to themselves.
  addEventListener("pointerdown", (event) => {
    if (event.button === 0 && !reached(event, "select")) holdTable(event, "pointerup", "pointercancel", "contextmenu");
  });
  addEventListener("keydown", (event) => {
    if (event.key === " " && reached(event, "button, [type=checkbox]")) holdTable(event, "keyup");
  });
}

function reportMounts() {
  /** @type {HTMLElement[]} */
  const mounts = dataIn("#page-settings").mounts.flatMap(
    (/** @type {string} */ id) => document.getElementById(id) ?? [],
  );
  let told = "";
  function report() {
    const shown = mounts.filter(isShowing).map(({ id }) => id);
    shown.forEach((id) => used.add(id));
    if (connection.status !== "online" || told === shown.join()) return;
    told = shown.join();
    send("frame", { do: "shown", mounts: shown, used: [...used] });
  }
  const sizes = new ResizeObserver(report);
  mounts.forEach((mount) => sizes.observe(mount));
  connection.watch(["status"], () => {
    told = "?";
    report();
  });
}

export function startViews() {
  onComponent("frame", ["html"], paintChanged);
  reportMounts();
  holdPressedTables();
  onCue("focus", ({ selector, within }) => {
    const regions = within ? $$(`[data-view="${within}"]`) : [document];
    const [found] = regions.flatMap((region) => $$(selector, region));
    found?.closest("details")?.setAttribute("open", "");
    found?.focus();
  });
  onCue("reveal", ({ selector }) => {
    reveal($(selector));
    $(selector).scrollIntoView({ block: "nearest" });
  });
  onCue("dismiss", ({ selector }) => $$(selector).forEach((it) => /** @type {HTMLDialogElement} */ (it).close()));
}
