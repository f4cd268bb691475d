// The map's cursor, under a pointer or the arrow keys. The figure is that of figures.py.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { act } from "#dashboard/ui/controls.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { send } from "#dashboard/ui/connection/outbox.js";
import { plotIn } from "#dashboard/ui/plots/tools.js";

const VIEW = "map-job";
/** @type {Record<string, number[]>} */
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @type {BokehObject} */
let figure = null;
/** @type {Record<string, BokehObject>} The data sources `cells` and `cursor`. */
let sources = {};
/** The second axis changes fastest. `made` counts the cells that have been run, and `here` is nearest the design. */
let grid = { id: "", rows: 1, made: 0, here: 0 };
/** @type {number | null} */
let pointed = null;
let asking = false;

/** @param {string} control */
const about = (control) => ({ token: $(control).dataset.entry, text: String(pointed) });
/** @param {number} value @param {{start: number, end: number}} range */
const within = (value, { start, end }) => start <= value && value <= end;

/** One request at a time, for the cell pointed at last. */
async function askForPicture() {
  if (asking) return;
  asking = true;
  for (let asked = null; pointed !== null && asked !== pointed;) {
    asked = pointed;
    await send(VIEW, about("#map-point"));
  }
  asking = false;
}

/** @param {number | null} number */
function point(number) {
  if (number === pointed) return;
  const { x, y } = sources.cells.data;
  pointed = number !== null && number < grid.made ? number : null;
  sources.cursor.data = pointed === null ? { x: [], y: [] } : { x: [x[pointed]], y: [y[pointed]] };
  askForPicture();
}

/** @param {number} column @param {number} row */
function numberAt(column, row) {
  const columns = sources.cells.data.x.length / grid.rows;
  return clamp(Math.round(column), 0, columns - 1) * grid.rows + clamp(Math.round(row), 0, grid.rows - 1);
}

const load = () => pointed !== null && act(VIEW, about("#map-load"));

/** @param {{event_name: string, x: number, y: number}} event Bokeh's. */
function follow({ event_name: kind, x, y }) {
  if (!figure || !within(x, figure.x_range) || !within(y, figure.y_range)) return;
  const cells = sources.cells.data;
  const row = grid.rows > 1 ? (y - cells.y[0]) / (cells.y[1] - cells.y[0]) : 0;
  point(numberAt((x - cells.x[0]) / (cells.x[grid.rows] - cells.x[0]), row));
  if (kind !== "mousemove") load();
}

/** @param {KeyboardEvent} event */
function keyed(event) {
  const step = KEY_STEPS[event.key];
  if (!figure || event.target !== $("#map-frame") || !(step || ["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  event.stopPropagation();
  if (!step) return load();
  const from = pointed ?? grid.here;
  point(numberAt(Math.floor(from / grid.rows) + step[0], (from % grid.rows) + step[1]));
  const { x, y } = sources.cursor.data;
  if (!within(x[0], figure.x_range) || !within(y[0], figure.extra_y_ranges.rows)) plotIn($("#map-frame .plot")).reset();
}

export function startMap() {
  const chart = $("#map-chart");
  chart.addEventListener("placed", () => {
    figure = plotIn($("#map-frame .plot")).model;
    sources = { cells: figure.get_one("cells"), cursor: figure.get_one("cursor") };
  });
  chart.addEventListener("painted", () => {
    const [before, now] = [grid, $("#map-frame")?.dataset.grid];
    grid = now ? JSON.parse(now) : { ...grid, id: "", made: 0 };
    if (grid.id !== before.id) point(null);
  });
  chart.addEventListener("keydown", keyed);
  addEventListener("chainlab:map", (event) => follow(/** @type {CustomEvent} */ (event).detail));
}
