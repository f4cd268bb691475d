import { onCue } from "#dashboard/ui/connection/components.js";
import { $, isShowing } from "#dashboard/ui/utilities/dom.js";
import { playFromStart } from "#dashboard/builder/board/transport.js";
import { startOwnLine } from "#dashboard/analysis/results/own-line.js";
import { startCells } from "#dashboard/analysis/results/cells.js";

startOwnLine();
startCells();

// The views of an open table are built when their elements first show.
const showOpenTable = () => ($("#results-open").hidden = $("#results-choice").childElementCount > 0);
$("#results-choice").addEventListener("painted", showOpenTable);

/** What takes the focus as soon as it is there. */
let awaited = "";
function focusAwaited() {
  const found = awaited && $(awaited);
  if (!found || !isShowing(found)) return;
  awaited = "";
  found.focus();
}
onCue("table-opened", ({ focus }) => {
  awaited = focus;
  focusAwaited();
});
addEventListener("painted", focusAwaited);

let rows = "";
$("#results-rows").addEventListener("painted", () => {
  const [before, table] = [rows, $("#rows")];
  rows = table?.dataset.count ?? "";
  if (table && rows !== before) table.scrollTop = table.scrollHeight;
});

onCue("play", () => {
  playFromStart();
  /** @type {HTMLInputElement | null} */ (document.querySelector(".next-value input:focus"))?.select();
});
