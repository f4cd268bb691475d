import { seek } from "#dashboard/board/clock.js";
import { $, reached } from "#dashboard/shell/dom.js";
import { startGhostParts } from "#dashboard/traces/ghost-parts.js";
import { startLegend } from "#dashboard/traces/legend.js";
import { startOverlay } from "#dashboard/traces/overlay.js";
import { startReportTab } from "#dashboard/traces/report-tab.js";

startGhostParts();
startOverlay();
startLegend();
startReportTab();
$("#comparison").addEventListener("click", (event) => {
  const time = reached(event, "[data-seeks]")?.dataset.seeks;
  if (!time) return;
  seek(Number(time));
  $("#viewer").scrollIntoView({ block: "nearest", behavior: "smooth" });
});
// A run's name is in a textarea only so that it can wrap.
$("#trace-list").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && reached(event, ".label")) event.preventDefault();
});
