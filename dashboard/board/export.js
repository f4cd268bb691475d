import { csvStyle } from "#dashboard/shell/csv-style.js";
import { download } from "#dashboard/shell/files.js";
import { onPress } from "#dashboard/shell/forms.js";
import { ask } from "#dashboard/shell/server.js";
import { bench } from "#dashboard/board/state.js";
import { ensureRun } from "#dashboard/board/transport.js";

/** Make a button download the run's CSV tables, running the design first if need be. */
export function downloadCsvOn(button, options = {}) {
  onPress(button, async () => {
    if (!(await ensureRun())) return;
    download(await ask("workbench.csv", { ...csvStyle(), prediction: bench.run.prediction ?? "", ...options }));
  });
}
