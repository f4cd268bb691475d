import { $ } from "#dashboard/shell/dom.js";
import { send } from "#dashboard/shell/outbox.js";
import { startPause } from "#dashboard/watched/pause.js";

function tellWhetherInSight() {
  const { sheet, entry } = $("#out-of-sight")?.dataset ?? {};
  if (sheet) send(sheet, { token: entry, text: String(document.hidden) });
}

startPause();
addEventListener("visibilitychange", tellWhetherInSight);
// A new session takes the page to be in sight.
addEventListener("painted", ({ target }) => {
  const { id, dataset } = /** @type {HTMLElement} */ (target);
  if (id === "out-of-sight" && dataset.value !== String(document.hidden)) tellWhetherInSight();
});
