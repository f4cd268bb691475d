// The present run and the one before it: remembering them, and keeping them.
import { $, setText } from "#dashboard/shell/dom.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask, connection, Refusal } from "#dashboard/shell/server.js";
import { createStore } from "#dashboard/shell/store.js";
import { bench } from "#dashboard/board/state.js";
import { add, newRecord, RULES, traces } from "#dashboard/traces/kept.js";

/** Each is `{scene, run, prediction, ranAt, recordId}` or null. `changes` lead from `before` to the scene. */
export const runs = createStore({ present: null, before: null, changes: [] });

const sameMachine = (one, other) => one.lineage === other.lineage || (one.starter && one.starter === other.starter);
const isKept = (played) => played.keeping || traces.kept.some(({ id }) => id === played.recordId);

function remember() {
  /** The latest runs of the two latest machines. Running one again does not push out the one before it. */
  let recent = [];
  bench.watch(["scene", "run"], ({ scene, run }) => {
    if (!scene) return;
    const others = recent.filter((played) => played.scene.machine !== scene.machine);
    let present = null;
    if (run) {
      const earlier = recent.find((played) => played.scene.build === scene.build);
      const { prediction } = run;
      const recordId = earlier?.prediction === prediction ? earlier?.recordId : null;
      present = { scene, run, prediction, ranAt: Date.now(), recordId };
      recent = [present, ...others.slice(0, 1)];
    }
    const before = others.find((played) => sameMachine(played.scene, scene)) ?? null;
    runs.set({ present, before, ...(before !== runs.before && { changes: [] }) });
  });
  bench.watch(["scene"], async ({ scene }) => {
    const { before } = runs;
    if (!before || connection.status !== "online") return;
    const changes = await ask("traces.changes_since", { build: before.scene.build });
    if (bench.scene === scene && runs.before === before) runs.set({ changes });
  });
}

function unusedLabel(label) {
  const used = new Set(traces.kept.map(({ trace }) => trace.label));
  let [candidate, number] = [label, 1];
  while (used.has(candidate)) candidate = `${[...label].slice(0, RULES.label - 6).join("")} (${++number})`;
  return candidate;
}

async function keep(played) {
  if (!played) throw new Refusal("Press Run first: there is no run to keep yet.");
  if (isKept(played)) return;
  const { scene, prediction } = played;
  played.keeping = true;
  let record;
  try {
    const answer = await ask("traces.record", {
      build: scene.build,
      prediction,
      experiment: scene.starter ?? "",
    });
    record = newRecord(answer, played.ranAt);
  } finally {
    played.keeping = false;
  }
  record.trace.label = unusedLabel(record.trace.label);
  played.recordId = record.id;
  await add([record]);
  // It is easy to change a design before thinking of keeping its run.
  const { before } = runs;
  const action = before && !isKept(before) ? { label: "Keep the run before too", run: () => keep(before) } : null;
  notify(`Kept “${record.trace.label}”`, { action });
}

function showButton() {
  const kept = runs.present !== null && isKept(runs.present);
  // Not `disabled`, which would drop the keyboard's focus at the moment of pressing.
  $("#keep").setAttribute("aria-disabled", !runs.present || kept);
  setText($("#keep span"), kept ? "Kept" : "Keep run");
}

export function startRuns() {
  remember();
  $("#keep").addEventListener("click", () => keep(runs.present));
  runs.watch(["present"], showButton);
  traces.watch(["kept"], showButton);
}
