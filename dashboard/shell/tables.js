import { loadLibraries } from "./libraries.js";

/** A Tabulator table in the page's style. Cells show text; column titles are markup, so never users' words. */
export async function createTable(node, options) {
  await loadLibraries("tabulator", "tabulatorStyle");
  const table = new Tabulator(node, { layout: "fitColumns", columnDefaults: { resizable: false }, ...options });
  await new Promise((resolve) => table.on("tableBuilt", resolve));
  return table;
}
