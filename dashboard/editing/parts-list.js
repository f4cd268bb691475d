// The design in words: a list of its parts, and what a screen reader hears when the selection changes.
import { $, $$, el } from "../shell/dom.js";
import { whileOpen } from "../shell/tabs.js";
import { bench, findThing } from "../workbench/state.js";
import { describe, tools } from "./state.js";

function entry(thing) {
  function open() {
    bench.set({ selected: thing.id });
    tools.set({ editor: "selection" });
    $("#viewer").scrollIntoView({ block: "nearest" });
    $("#editor").focus({ preventScroll: true });
  }
  const attributes = { class: "quiet", "data-part": thing.id, onclick: open };
  return el("li", {}, el("button", attributes, thing.label, el("span", { class: "muted" }, describe(thing))));
}

export function startPartsList() {
  const list = $("#parts-list");
  let listed = null;
  const show = whileOpen($("#parts"), () => {
    if (!bench.scene) return;
    if (listed !== bench.scene) list.replaceChildren(...bench.scene.things.map(entry));
    listed = bench.scene;
    $$("button", list).forEach((button) => button.setAttribute("aria-pressed", button.dataset.part === bench.selected));
  });
  bench.watch(["scene", "selected"], () => {
    const thing = findThing(bench.selected);
    $("#spoken").textContent = thing ? `${thing.label}: ${describe(thing)}` : "";
    show();
  });
}
