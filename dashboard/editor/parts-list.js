// The selection in the list of parts, and as a screen reader hears it.
import { bench, findThing, select } from "#dashboard/board/state.js";
import { crowdingOf, toggle } from "#dashboard/gestures/selection.js";
import { describe } from "#dashboard/gestures/state.js";
import { $, $$, reached, setText } from "#dashboard/shell/dom.js";

const list = $("#parts-list");

function spoken() {
  const last = findThing(bench.selection.at(-1) ?? "");
  if (!last) return "";
  if (bench.selected) return `${last.label}: ${describe(last)} ${crowdingOf(last.id)}`.trim();
  return `${bench.selection.length} parts are selected. The last is ${last.label}.`;
}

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
  bench.watch(["scene", "selection"], () => setText($("#spoken"), spoken()));
}
