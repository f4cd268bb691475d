import { onCue } from "#dashboard/ui/connection/components.js";
import { el } from "#dashboard/ui/utilities/dom.js";

onCue("print", () => requestAnimationFrame(() => print()));

// Nothing outside an open dialog can be pressed, so the pupils who ask to be let in move into the topmost one.
const requests = el("div", { id: "entry-requests" });
/** @type {HTMLDialogElement[]} In the order of opening. */
let dialogs = [];

function placeKnocks() {
  dialogs = dialogs.filter(({ open }) => open);
  const holder = dialogs.at(-1) ?? document.body;
  if (requests.parentElement !== holder) holder.append(requests);
}

new MutationObserver((changes) => {
  dialogs.push(...changes.flatMap(({ target }) => (target instanceof HTMLDialogElement ? [target] : [])));
  placeKnocks();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });
addEventListener("painted", placeKnocks);
placeKnocks();
