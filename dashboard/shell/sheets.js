// Showing each view's HTML, and telling the server which views are wanted.
import { arrive, connection, hasArrived, onComponent, onCue } from "#dashboard/shell/components.js";
import { showValues } from "#dashboard/shell/controls.js";
import { $, $$, dataIn, isShowing } from "#dashboard/shell/dom.js";
import { morph } from "#dashboard/shell/morph.js";
import { send } from "#dashboard/shell/outbox.js";
import { placeRoots } from "#dashboard/shell/roots.js";
import { reveal } from "#dashboard/shell/tabs.js";

/** @type {Set<string>} The views whose elements have shown or been painted, which a new session must take over. */
const used = new Set();

/** If what had the focus has gone, what held it takes it, so that the keyboard keeps its place. @param {() => void} change */
function keepingFocus(change) {
  /** @type {HTMLElement[]} */
  const holders = [];
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  for (let node = focused; node && node !== document.body; node = /** @type {HTMLElement} */ (node.parentElement)) {
    holders.push(node);
  }
  change();
  const wasLost = document.activeElement === document.body || !isShowing(focused) || focused.matches(":disabled");
  if (!wasLost || ![focused, document.body].includes(/** @type {HTMLElement} */ (document.activeElement))) return;
  const heir = holders.find((node) => isShowing(node) && !node.matches(":disabled"));
  if (!heir || heir.id === "labs") return;
  if (heir.tabIndex < 0) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}

/** @param {string} role @param {string} html @param {boolean} isNew */
function paint(role, html, isNew) {
  keepingFocus(() => {
    for (const next of new DOMParser().parseFromString(html, "text/html").body.children) {
      const region =
        document.getElementById(next.id) ?? document.body.appendChild(document.createElement(next.localName));
      region.dataset.sheet = role;
      morph(region, next);
      showValues(region, isNew);
      region.dispatchEvent(new Event("painted", { bubbles: true }));
    }
    placeRoots();
  });
}

/** @param {Model} frame */
function paintChanged(frame) {
  for (const [role, html] of Object.entries(JSON.parse(frame.sheets || "{}"))) {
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

export function startSheets() {
  onComponent("frame", ["sheets"], paintChanged);
  reportMounts();
  onCue("focus", ({ selector, within }) => {
    const regions = within ? $$(`[data-sheet="${within}"]`) : [document];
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
