import { csvStyle } from "../shell/csv-style.js";
import { download } from "../shell/files.js";
import { onPress } from "../shell/forms.js";
import { ask } from "../shell/server.js";
import { bench } from "./state.js";
import { ensureRun } from "./transport.js";

/** Make a button download the run's CSV tables, running the design first if need be. */
export function downloadCsvOn(button, options = {}) {
  onPress(button, async () => {
    if (!(await ensureRun())) return;
    download(await ask("workbench.csv", { ...csvStyle(), prediction: bench.run.prediction ?? "", ...options }));
  });
}
