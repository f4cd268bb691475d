// What a pupil can hand in. Of a run only its set-up is sent: the server runs it again.
import { keptTrials } from "../carts/kept.js";
import { keptTraces } from "../traces/kept.js";
import { runs } from "../traces/runs.js";

function runItem({ design, seconds, through_goal, label, prediction, experiment }, title = label) {
  const id = JSON.stringify([{ ...design, name: "" }, seconds, through_goal, prediction, experiment]);
  return { id, kind: "run", title, prediction, sent: { design, seconds, through_goal, label, prediction, experiment } };
}

function playedItem({ scene, settings, prediction }, title) {
  const words = { label: "", prediction, experiment: scene.starter ?? "" };
  return runItem({ design: JSON.parse(scene.build).design, ...settings, ...words }, title);
}

function trialItem({ record }) {
  const { inputs, label, prediction } = record;
  return {
    id: JSON.stringify([inputs, prediction]),
    kind: "trial",
    title: `Carts: ${label}`,
    prediction,
    sent: { record },
  };
}

/** Oldest first in each lab. Work that the server would take for the same has the same `id`, and is listed once. */
export async function workToOffer() {
  const items = [
    ...keptTraces().map((trace) => runItem(trace)),
    runs.before && playedItem(runs.before, "The run before"),
    runs.present && playedItem(runs.present, "This run"),
    ...(await keptTrials()).map(trialItem),
  ].filter(Boolean);
  return items.filter((item) => item === items.find(({ id }) => id === item.id));
}
