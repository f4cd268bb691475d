// The report's tab is opened in the click itself, since a pop-up blocker would stop a later one, and filled afterwards.
import { connection, onCue } from "#dashboard/ui/connection/components.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";

/** @type {Window | null} */
let waiting = null;

/** @param {string | null} html Null if there is to be no report. */
function fill(html) {
  const tab = waiting;
  waiting = null;
  if (!html) return tab?.close();
  // The address is never revoked, so that the tab can be reloaded.
  const address = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  $("#report-form").closest("dialog")?.close();
  if (tab && !tab.closed) tab.location.replace(address);
  else notify(_("The report is ready."), { action: { label: _("Open it"), run: () => open(address) } });
}

$("#report-form").addEventListener("submit", () => {
  if (waiting || connection.status !== "online") return;
  waiting = open();
  waiting?.document.body.append(_("Making the report…"));
});
onCue("report", ({ html }) => fill(html));
connection.watch(["status"], () => fill(null));
