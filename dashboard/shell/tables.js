import { $ } from "#dashboard/shell/dom.js";
import { loadLibraries } from "#dashboard/shell/libraries.js";

/** A Tabulator table in the page's style. Cells show text; column titles are markup, so never users' words. */
export async function createTable(node, options) {
  await loadLibraries("tabulator", "tabulatorStyle");
  const table = new Tabulator(node, { layout: "fitColumns", columnDefaults: { resizable: false }, ...options });
  await new Promise((resolve) => table.on("tableBuilt", resolve));
  // Tabulator's scrolling box can take the focus but has no role, which a grid does not allow.
  $(".tabulator-tableholder", node).setAttribute("role", "rowgroup");
  $(".tabulator-table", node).setAttribute("role", "none");
  return table;
}
