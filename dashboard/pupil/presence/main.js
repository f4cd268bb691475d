import { $ } from "#dashboard/ui/utilities/dom.js";
import { send } from "#dashboard/ui/connection/outbox.js";
import { startPause } from "#dashboard/pupil/presence/pause.js";

function tellWhetherInSight() {
  const { view, entry } = $("#out-of-sight")?.dataset ?? {};
  if (view) send(view, { token: entry, text: String(document.hidden) });
}

startPause();
addEventListener("visibilitychange", tellWhetherInSight);
// A new session takes the page to be in sight.
addEventListener("painted", ({ target }) => {
  const { id, dataset } = /** @type {HTMLElement} */ (target);
  if (id === "out-of-sight" && dataset.value !== String(document.hidden)) tellWhetherInSight();
});
