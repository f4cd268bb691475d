// The comparison of the traces that are ticked, as Python works it out.
import { $ } from "#dashboard/shell/dom.js";
import { connection, Refusal } from "#dashboard/shell/server.js";
import { createStore } from "#dashboard/shell/store.js";
import { reveal } from "#dashboard/shell/tabs.js";
import { colourOf } from "#dashboard/board/shapes.js";
import { bench, findThing } from "#dashboard/board/state.js";
import { askAbout, shown, traces } from "#dashboard/traces/kept.js";
import { runs } from "#dashboard/traces/runs.js";

/**
 * `entries` are those of view.py, each with its record's `id`, its `label`, its `number` and its colour's `token`.
 * `picked` is the id of the one that is brought forward.
 */
export const comparison = createStore({ entries: [], picked: null, problem: "" });

/** With more than these, details are drawn for the picked trace only. */
export const FEW = 4;

function liveLook() {
  const followed = findThing(bench.followed);
  return { live: true, token: followed ? colourOf(followed) : "text", style: { dash: [] } };
}

export const titleOf = ({ number, label }) => `${number}. ${label}`;

export function showComparison() {
  reveal($("#comparison"));
  $("#comparison-tab").focus({ preventScroll: true });
  $("#comparison").scrollIntoView({ block: "nearest", behavior: "smooth" });
}

let answered = { key: "", views: [] };
let asking = false;

const keyOf = (records) => records.map(({ id }) => id).join();

function publish(records, problem = "") {
  const entries = records.map(({ id, trace }, index) => {
    const view = answered.views[index];
    document.documentElement.style.setProperty(`--trace-${index}`, view.style.colour);
    // The trace of the run that is playing looks like that run, so that one ball is not drawn as two.
    const look = id === runs.present?.recordId ? liveLook() : { token: `trace-${index}` };
    return { ...view, id, label: trace.label, number: index + 1, ...look };
  });
  comparison.set({ entries, problem, picked: entries.find(({ id }) => id === comparison.picked)?.id ?? null });
}

/** One question at a time: ticks that come meanwhile are answered together by the next. */
async function refresh() {
  const [records, { lent }] = [shown(), traces];
  const key = keyOf(records);
  if (records.length === 0 || key === answered.key) return publish(records);
  if (asking) return;
  asking = true;
  try {
    const views = await askAbout("traces.compare", records);
    if (lent === traces.lent) answered = { key, views };
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (key === keyOf(shown()) && lent === traces.lent) return publish([], refusal.message);
  } finally {
    asking = false;
  }
  refresh();
}

export function startComparison() {
  // Lent traces are known only by their places, which a new loan fills with others.
  traces.watch(["lent"], () => (answered = { key: "", views: [] }));
  traces.watch(["kept", "lent", "baseline"], refresh);
  runs.watch(["present"], refresh);
  bench.watch(["followed"], () => comparison.entries.some(({ live }) => live) && refresh());
  connection.watch(["status"], ({ status }) => status === "online" && refresh());
}
