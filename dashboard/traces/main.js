// First, so that a run's prediction is fixed before the run is remembered.
import "../lesson/main.js";
import { $ } from "../shell/dom.js";
import { ask } from "../shell/server.js";
import { bench } from "../workbench/state.js";
import { showComparison, startComparison } from "./comparison.js";
import { startContrasts } from "./contrasts.js";
import { startFiles } from "./files.js";
import { startGhostParts } from "./ghost-parts.js";
import { startKept, traces, update } from "./kept.js";
import { startLegend } from "./legend.js";
import { startList } from "./list.js";
import { startOverlay } from "./overlay.js";
import { startRuns } from "./runs.js";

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
