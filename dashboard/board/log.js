// The log: what has happened up to the playhead. A row jumps to its moment.
import { $, el } from "#dashboard/shell/dom.js";
import { fixed } from "#dashboard/shell/format.js";
import { giveTableRoles } from "#dashboard/shell/internals.js";
import { clock, seek } from "#dashboard/board/clock.js";
import { followPlayhead } from "#dashboard/board/readouts.js";
import { eventsUpTo } from "#dashboard/board/samples.js";
import { bench } from "#dashboard/board/state.js";

export async function startLog() {
  const speed = (title, field) => ({
    title,
    field,
    hozAlign: "right",
    headerHozAlign: "right",
    formatter: (cell) => fixed(cell.getValue(), 1),
  });
  const moment = (cell) =>
    el("button", { "aria-label": `Go to ${fixed(cell.getValue(), 3)} s` }, fixed(cell.getValue(), 3));
  const table = new Tabulator($("#log"), {
    layout: "fitColumns",
    height: 250,
    rowHeight: 44,
    placeholder: "Nothing has happened yet.",
    columnDefaults: { resizable: false, headerSort: false },
    columns: [
      { title: "Time (s)", field: "t", formatter: moment, width: 92 },
      { title: "What happened", field: "text", widthGrow: 2 },
      speed("Speed before (px/s)", "speed_before"),
      speed("Speed after (px/s)", "speed_after"),
    ],
  });
  await new Promise((resolve) => table.on("tableBuilt", resolve));
  giveTableRoles(table.element);
  table.on("rowClick", (_, row) => {
    seek(row.getData().t);
    $("#viewer").scrollIntoView({ block: "nearest", behavior: "smooth" });
  });

  let [shown, inSight] = [[], false];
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
  new IntersectionObserver((changes) => {
    inSight = changes.at(-1).isIntersecting;
    show();
  }).observe(table.element);
}
