import { goTo } from "#dashboard/builder/board/clock.js";
import { bench } from "#dashboard/builder/board/state.js";
import { $, reached } from "#dashboard/ui/utilities/dom.js";
import { startGhostParts } from "#dashboard/analysis/compare/ghost-parts.js";
import { startLegend } from "#dashboard/analysis/compare/legend.js";
import { startOverlay } from "#dashboard/analysis/compare/overlay.js";

startGhostParts();
startOverlay();
startLegend();
$("#comparison").addEventListener("click", (event) => {
  const time = reached(event, "[data-seeks]")?.dataset.seeks;
  // A row of the log of the run on the board reads out that row's own numbers.
  if (time) goTo(Number(time), bench.run?.events.find(({ t }) => t === Number(time)) ?? null);
});
// A run's name is in a textarea only so that it can wrap.
$("#trace-list").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.isComposing && reached(event, ".label")) event.preventDefault();
});
