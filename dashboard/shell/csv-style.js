// One remembered setting for every CSV, shown beside each download by the `csv_style` macro.
import { $, $$ } from "#dashboard/shell/dom.js";
import { recall, remember } from "#dashboard/shell/preferences.js";

const KEY = "chainlab.semicolons";

const show = (checked) => $$("[data-semicolons]").forEach((box) => (box.checked = checked));

/** The arguments that a request for CSV takes. */
export const csvStyle = () => ({ semicolons: $("[data-semicolons]").checked });

export function startCsvStyle() {
  show(recall(KEY) === "true");
  addEventListener("change", ({ target }) => {
    if (!target.matches("[data-semicolons]")) return;
    show(target.checked);
    remember(KEY, target.checked);
  });
}
