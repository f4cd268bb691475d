// The energy chart and table follow the playhead. Bokeh draws each line once; a frame only moves a clip and a cursor.
import { $, $$, setText } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";
import { frameOf, onRepaint, overlayOf } from "#dashboard/ui/internals.js";
import { plotIn } from "#dashboard/ui/plots/tools.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { INSTANT, sampleAt } from "#dashboard/builder/board/samples.js";
import { startBars } from "#dashboard/analysis/energy/bars.js";

const TIME_SPANS = [6, 12, 30];
const EMPTY_SECONDS = 5;

/** @type {{plot: BokehObject, account: BokehObject, hover: BokehObject} | null} */
let chart = null;

const isOpen = () => !$("#energy").hidden && $("#energy-more").hasAttribute("open");

/** A long run's axis widens in stages, so that its busy first seconds are not squeezed. A zoom is left alone. */
function fitTime(/** @type {BokehObject} */ range, /** @type {number} */ seconds) {
  const stage = TIME_SPANS.find((span) => span >= clock.time) ?? seconds;
  const end = seconds > 2 * stage ? stage : seconds;
  const isZoomed = range.reset_end !== null && (range.start !== 0 || range.end !== range.reset_end);
  if (end !== range.reset_end) range.setv({ reset_start: 0, reset_end: end, ...(isZoomed ? {} : { start: 0, end }) });
}

function grow() {
  if (!chart || !isOpen()) return;
  const [{ plot, account, hover }, cursor] = [chart, $("#energy-cursor").style];
  const [range, [t]] = [plot.model.x_range, account.data.t];
  if (!t && range.reset_end !== EMPTY_SECONDS) range.reset_end = null;
  fitTime(range, t?.at(-1) || EMPTY_SECONDS);
  const { left, top, width, height } = frameOf(plot);
  const share = (clock.time - range.start) / (range.end - range.start);
  overlayOf(plot).style.clipPath = `inset(0 calc(100% - ${left + share * width + 1}px) 0 0)`;
  cursor.height = t && share >= 0 && share <= 1 ? `${height}px` : "0";
  cursor.translate = `${left + Math.min(share, 1) * width}px ${top}px`;
  hover.setv({ tags: [clock.time + INSTANT] }, { silent: true }); // for its filter, in figures.py
}

function showValues() {
  if (!chart || !isOpen()) return;
  const { t, value } = chart.account.data;
  for (const cell of $$("#energy-table [data-line]")) {
    const line = Number(cell.dataset.line);
    setText(cell, fixed(value[line]?.[sampleAt(t[line], clock.time)], Number($("#energy-table").dataset.decimals)));
  }
}

function showAll() {
  grow();
  showValues();
}

$("#energy").addEventListener("placed", () => {
  const plot = plotIn($("#energy-chart .plot"));
  chart = { plot, account: plot.model.get_one("account"), hover: plot.model.get_one("hover") };
  onRepaint(plot, showAll);
  showAll();
});
$("#energy-now").addEventListener("painted", showValues);
new ResizeObserver(showAll).observe($("#energy-detail"));
clock.watch(["time"], grow);
followPlayhead(showValues);
startBars();
