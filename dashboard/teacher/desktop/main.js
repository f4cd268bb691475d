import { connection, onCue } from "#dashboard/ui/connection/components.js";
import { $ } from "#dashboard/ui/utilities/dom.js";

/** @param {boolean} stopped */
function show(stopped) {
  $("#stopped").hidden = !stopped;
  document.body.classList.toggle("stopped", stopped);
}

onCue("stopped", () => {
  /** @type {HTMLDialogElement} */ ($("#quitting")).close();
  show(true);
});
connection.watch(["status"], ({ status }) => status === "online" && show(false));
