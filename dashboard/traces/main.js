// First, so that a run's prediction is fixed before the run is remembered.
import "#dashboard/lesson/main.js";
import { $ } from "#dashboard/shell/dom.js";
import { ask } from "#dashboard/shell/server.js";
import { bench } from "#dashboard/board/state.js";
import { showComparison, startComparison } from "#dashboard/traces/comparison.js";
import { startContrasts } from "#dashboard/traces/contrasts.js";
import { startFiles } from "#dashboard/traces/files.js";
import { startGhostParts } from "#dashboard/traces/ghost-parts.js";
import { startKept, traces, update } from "#dashboard/traces/kept.js";
import { startLegend } from "#dashboard/traces/legend.js";
import { startList } from "#dashboard/traces/list.js";
import { startOverlay } from "#dashboard/traces/overlay.js";
import { startRuns } from "#dashboard/traces/runs.js";

/** Trails from another experiment would only clutter the board. */
function hideOtherExperiments() {
  let onBoard;
  bench.watch(["scene"], ({ scene }) => {
    if (!scene || scene.starter === onBoard || traces.lent.length) return;
    onBoard = scene.starter;
    const others = traces.kept.filter(({ shown, trace }) => shown && trace.experiment !== (onBoard ?? ""));
    if (others.length)
      update(
        others.map(({ id }) => id),
        () => ({ shown: false }),
      );
  });
}

startKept().then(hideOtherExperiments);
startRuns();
startComparison();
startGhostParts();
startLegend();
startOverlay();
startList();
startContrasts();
startFiles();
$("#open-comparison").addEventListener("click", showComparison);
$("#give-back").addEventListener("click", () => ask("traces.give_back"));
