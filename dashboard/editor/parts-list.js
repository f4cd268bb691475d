// The design in words: a list of its parts, and what a screen reader hears when the selection changes.
import { $, $$, el } from "#dashboard/shell/dom.js";
import { whileOpen } from "#dashboard/shell/tabs.js";
import { bench, findThing, select } from "#dashboard/board/state.js";
import { crowdingOf, toggle } from "#dashboard/gestures/selection.js";
import { describe, tools } from "#dashboard/gestures/state.js";

function entry(thing) {
  function open() {
    select([thing.id]);
    tools.set({ editor: "selection" });
    $("#viewer").scrollIntoView({ block: "nearest" });
    $("#editor").focus({ preventScroll: true });
  }
  const attributes = { class: "quiet", "data-part": thing.id, onclick: open };
  const tick = { type: "checkbox", value: thing.id, "aria-label": `Select ${thing.label}` };
  const words = [el("span", { class: "muted" }, describe(thing)), el("span", { class: "error" }, crowdingOf(thing.id))];
  return el(
    "li",
    {},
    el("label", { class: "check" }, el("input", { ...tick, onchange: () => toggle(thing.id) })),
    el("button", attributes, thing.label, words),
  );
}

function spoken() {
  const [thing, last] = [bench.selected, bench.selection.at(-1)].map(findThing);
  if (thing) return `${thing.label}: ${describe(thing)} ${crowdingOf(thing.id)}`.trim();
  return last ? `${bench.selection.length} parts are selected. The last is ${last.label}.` : "";
}

export function startPartsList() {
  const list = $("#parts-list");
  let listed = null;
  const show = whileOpen($("#parts"), () => {
    if (!bench.scene) return;
    if (listed !== bench.scene) list.replaceChildren(...bench.scene.things.map(entry));
    listed = bench.scene;
    $$("button", list).forEach((button) => button.setAttribute("aria-pressed", button.dataset.part === bench.selected));
    $$("input", list).forEach((tick) => (tick.checked = bench.selection.includes(tick.value)));
  });
  bench.watch(["scene", "selection"], () => {
    $("#spoken").textContent = spoken();
    show();
  });
}
