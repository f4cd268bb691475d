// The log: what has happened up to the playhead. A row jumps to its moment.
import { $, el } from "#dashboard/shell/dom.js";
import { fixed } from "#dashboard/shell/format.js";
import { giveTableRoles } from "#dashboard/shell/internals.js";
import { clock, goTo } from "#dashboard/board/clock.js";
import { followPlayhead } from "#dashboard/board/readouts.js";
import { eventsUpTo } from "#dashboard/board/samples.js";
import { bench } from "#dashboard/board/state.js";
import { digits, unitOf } from "#dashboard/board/units.js";

/** @typedef {{getData(): RunEvent, getValue(): number}} Cell Of Tabulator. */

/** @param {string} title @param {string} field */
const speed = (title, field) => ({
  // Without a word joiner, Firefox breaks a line at the slash.
  title: `${title} (${unitOf("px/s").replace("/", "/\u2060")})`,
  field,
  hozAlign: "right",
  headerHozAlign: "right",
  widthGrow: 3,
  minWidth: 62,
  formatter: (/** @type {Cell} */ cell) => digits(cell.getValue(), "px/s", 1),
});

/** @param {Cell} cell */
const moment = (cell) =>
  el("button", { "aria-label": `Go to ${fixed(cell.getValue(), 3)} s` }, fixed(cell.getValue(), 3));

const columns = () => [
  { title: "Time (s)", field: "t", formatter: moment, widthGrow: 2, minWidth: 62 },
  { title: "What happened", field: "text", formatter: "textarea", widthGrow: 7 },
  speed("Speed before", "speed_before"),
  speed("Speed after", "speed_after"),
];

export async function startLog() {
  let { units } = bench;
  const table = new Tabulator($("#log"), {
    layout: "fitColumns",
    height: 250,
    // A grid may hold only rows.
    placeholder: el(
      "div",
      { class: "tabulator-placeholder", role: "row" },
      el("div", { class: "tabulator-placeholder-contents", role: "gridcell" }, "Nothing has happened yet."),
    ),
    columnDefaults: { resizable: false, headerSort: false },
    columns: columns(),
  });
  await new Promise((resolve) => table.on("tableBuilt", resolve));
  giveTableRoles(table.element);
  table.on("rowClick", (/** @type {Event} */ _, /** @type {Cell} */ row) => goTo(row.getData().t, row.getData()));

  let [shown, inSight] = [/** @type {RunEvent[]} */ ([]), false];
  function show() {
    // Adding rows costs more than drawing the board, so a log that nobody can see waits for the pause.
    if (clock.playing && !inSight) return;
    const events = eventsUpTo(bench.run, clock.time);
    if (events.length === shown.length && events[0] === shown[0]) return;
    const grows = shown.length > 0 && events.length > shown.length && events[0] === shown[0];
    const focused = table.element.contains(document.activeElement);
    const updated = grows ? table.addData(events.slice(shown.length)) : table.replaceData(events);
    shown = events;
    updated.then(() => {
      const holder = $(".tabulator-tableholder", table.element);
      holder.scrollTop = holder.scrollHeight;
      // A long log's height is a guess until its last rows have been drawn.
      if (!grows || !clock.playing) requestAnimationFrame(() => (holder.scrollTop = holder.scrollHeight));
      if (focused) $("button", table.getRows().at(-1)?.getElement() ?? holder)?.focus({ preventScroll: true });
    });
  }
  followPlayhead(show);
  bench.watch(["units"], () => {
    if (units !== bench.units) table.setColumns(columns());
    units = bench.units;
  });
  new IntersectionObserver((changes) => {
    inSight = changes[changes.length - 1].isIntersecting;
    show();
  }).observe(table.element);
}
