// What Panel's Tabulator lacks for the keyboard, and for a hand that is on it while its rows change.
import { onCue } from "#dashboard/shell/components.js";
import { $$, isShowing, reached } from "#dashboard/shell/dom.js";
import { catchUpWhenBuilt, putOffRows, resizeColumnsOnly, updateTablesInPlace } from "#dashboard/shell/internals.js";
import { rootIn } from "#dashboard/shell/roots.js";

const CONTROLS = "button:enabled, input:enabled, select:enabled, textarea:enabled, a[href]";

/** @param {HTMLElement} control */
const tokenOf = (control) => control.dataset.press ?? control.dataset.entry;

/**
 * The same control takes the focus again. If it has gone, the one in its place does, or else what holds the table.
 * @param {ShadowRoot} table @param {HTMLElement} place
 */
function keepFocus(table, place) {
  /** @type {{control: HTMLElement, index: number} | null} */
  let held = null;
  table.addEventListener("focusin", ({ target }) => {
    const control = /** @type {HTMLElement} */ (target);
    held = { control, index: $$(CONTROLS, table).indexOf(control) };
  });
  // Removing a control also blurs it, just before it goes.
  table.addEventListener("focusout", ({ target }) =>
    setTimeout(() => held?.control === target && held.control.isConnected && document.hasFocus() && (held = null)),
  );
  new MutationObserver(() => {
    if (!held || held.control.isConnected || document.activeElement !== document.body) return;
    const { control, index } = held;
    const controls = $$(CONTROLS, table);
    const same = controls.find((it) => tokenOf(it) && tokenOf(it) === tokenOf(control));
    const heir = same ?? controls[index] ?? controls.at(-1);
    if (heir) return heir.focus({ preventScroll: true });
    const holder = place.closest("section, dialog");
    if (!(holder instanceof HTMLElement) || !isShowing(holder)) return;
    holder.tabIndex = -1;
    holder.focus({ preventScroll: true });
  }).observe(table, { childList: true, subtree: true });
}

/** Tabulator's own sorting headers answer only to a pointer. @param {ShadowRoot} table */
function sortByKey(table) {
  const offer = () => $$(".tabulator-sortable:not([tabindex])", table).forEach((head) => (head.tabIndex = 0));
  new MutationObserver(offer).observe(table, { childList: true, subtree: true });
  offer();
  table.addEventListener("keydown", (event) => {
    const head = reached(event, ".tabulator-sortable");
    if (head !== event.target || !["Enter", " "].includes(/** @type {KeyboardEvent} */ (event).key)) return;
    event.preventDefault();
    event.stopPropagation();
    head.click();
  });
}

/**
 * A control that is drawn afresh under a press swallows it, and another row could take its place.
 * @param {BokehObject} view
 */
function holdStillWhilePressed(view) {
  /** @type {Promise<void> | null} */
  let press = null;
  /** @param {string[]} ends */
  function begin(...ends) {
    const listening = new AbortController();
    press ??= new Promise((over) => {
      const end = () => {
        listening.abort();
        // The click comes after the release.
        setTimeout(() => over(void (press = null)));
      };
      for (const type of ends) addEventListener(type, end, { capture: true, signal: listening.signal });
      addEventListener("blur", end, { signal: listening.signal });
    });
  }
  // A drop-down's list and a context menu keep the release to themselves.
  view.el.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    if (event.button === 0 && !reached(event, "select")) begin("pointerup", "pointercancel", "contextmenu");
  });
  view.el.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key === " " && reached(event, "button, [type=checkbox]")) begin("keyup");
  });
  putOffRows(view, () => press);
}

updateTablesInPlace();
addEventListener("placed", ({ target }) => {
  const place = /** @type {HTMLElement} */ (target);
  const view = rootIn(place);
  const { model, el } = view;
  if (!model.type.endsWith("DataTabulator")) return;
  resizeColumnsOnly(view);
  holdStillWhilePressed(view);
  keepFocus(el.shadowRoot, place);
  sortByKey(el.shadowRoot);
  catchUpWhenBuilt(el.shadowRoot, model);
});

// The cue comes before Tabulator has drawn the rows that came with it.
onCue("focus", ({ selector }) =>
  requestAnimationFrame(() => {
    const widgets = $$("[data-root] > *").flatMap(({ shadowRoot }) => shadowRoot ?? []);
    widgets.flatMap((widget) => $$(selector, widget))[0]?.focus();
  }),
);
