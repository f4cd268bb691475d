import { csvStyle } from "../shell/csv-style.js";
import { download } from "../shell/files.js";
import { ask } from "../shell/server.js";
import { bench } from "./state.js";
import { ensureRun } from "./transport.js";

/** Make a button download the run's CSV tables, running the design first if need be. */
export function downloadCsvOn(button, options = {}) {
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", true);
    try {
      if (!(await ensureRun())) return;
      const settings = { ...csvStyle(), prediction: bench.run.prediction ?? "", ...options };
      download(await ask("workbench.csv", settings));
    } finally {
      button.removeAttribute("aria-busy");
    }
  });
}
