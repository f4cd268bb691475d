// The bars of the stores, at the playhead. The stores are those of learning/energy_stores.py.
import { onComponent } from "#dashboard/ui/connection/components.js";
import { $, $$, setText } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { sampleAt } from "#dashboard/builder/board/samples.js";
import { unpack } from "#dashboard/builder/board/unpacking.js";
import { sharesAfter, sharesOfTotal } from "#dashboard/analysis/energy/rounding.js";

const STORES = /** @type {const} */ (["movement", "height", "spring", "warmed"]);

/**
 * In the units that are shown. Every bar is drawn on the span from `low` to `high`.
 * `sources` has what is put in, for each source that the design has.
 * @type {Record<"t" | (typeof STORES)[number], Float64Array> & Record<"start" | "low" | "high" | "decimals", number> & {sources: Record<string, Float64Array>} | null}
 */
let stores = null;

function now() {
  if (!stores || $("#energy").hidden) return null;
  const [all, sample] = [stores, sampleAt(stores.t, clock.time)];
  const put = Object.values(all.sources).map((values) => values[sample]);
  return { ...all, held: STORES.map((name) => all[name][sample]), put };
}

function stretch() {
  const found = now();
  if (!found) return;
  const { held, put, sources, start, low, high } = found;
  /** @param {string} selector @param {number} from @param {number} size */
  function bar(selector, from, size) {
    const [left, width] = [Math.min(from, from + size) - low, Math.abs(size)].map((it) => it / (high - low));
    $(`#stores ${selector}`).style.transform = `translateX(${100 * left}%) scaleX(${width})`;
  }
  let total = 0;
  STORES.forEach((name, place) => {
    bar(`[data-bar=${name}] i`, 0, held[place]);
    bar(`[data-bar=total] .${name}`, total, held[place]);
    total += held[place];
  });
  bar("[data-bar=start] i", 0, start);
  total = start;
  Object.keys(sources).forEach((name, place) => {
    bar(`[data-bar=${name}] i`, total, put[place]);
    total += put[place];
  });
}

function showNumbers() {
  const found = now();
  if (!found) return;
  const { held, put, start, decimals } = found;
  const [parts, total] = sharesOfTotal(held, decimals);
  const values = [...parts, total, start, ...sharesAfter(start, put, decimals)];
  $$("#stores tr:not([hidden]) td:last-child").forEach((cell, row) => setText(cell, fixed(values[row], decimals)));
}

export function startBars() {
  function showAll() {
    stretch();
    showNumbers();
  }
  onComponent("stores", ["stores", "unit", "why_not"], (model) => {
    stores = unpack(model.stores);
    $("#stores").hidden = !stores;
    for (const row of $$("#energy-sources tr")) row.hidden = !stores?.sources[row.dataset.bar ?? ""];
    $("#energy-empty").hidden = Boolean(stores);
    $("#energy-empty").textContent = model.why_not;
    $("#stores-unit").textContent = model.unit;
    showAll();
  });
  new ResizeObserver(showAll).observe($("#energy"));
  clock.watch(["time"], stretch);
  followPlayhead(showNumbers);
}
