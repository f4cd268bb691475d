// The selection in the list of parts, which follows the board at once.
import { bench, select } from "#dashboard/builder/board/state.js";
import { toggle } from "#dashboard/builder/gestures/selection.js";
import { $, $$, reached } from "#dashboard/ui/utilities/dom.js";

const list = $("#parts-list");

function showSelection() {
  for (const button of $$("button", list)) {
    button.setAttribute("aria-pressed", String(button.dataset.part === bench.selected));
  }
  for (const tick of list.querySelectorAll("input")) tick.checked = bench.selection.includes(tick.value);
}

/** @param {Event} event */
function openEditor(event) {
  const id = reached(event, "[data-part]")?.dataset.part;
  if (!id) return;
  select([id]);
  bench.set({ editor: "selection" });
  $("#viewer").scrollIntoView({ block: "nearest" });
  $("#editor").focus({ preventScroll: true });
}

export function startPartsList() {
  list.addEventListener("click", openEditor);
  list.addEventListener("change", ({ target }) => toggle(/** @type {HTMLInputElement} */ (target).value));
  list.addEventListener("painted", showSelection);
  bench.watch(["selection"], showSelection);
}
