// What a pupil can hand in. Of a run only its set-up is sent: the server runs it again.
import { keptTrials } from "#dashboard/carts/kept.js";
import { $ } from "#dashboard/shell/dom.js";
import { ask } from "#dashboard/shell/server.js";
import { traces } from "#dashboard/traces/kept.js";
import { runs } from "#dashboard/traces/runs.js";

const MODEL_VERSION = $("#hand-in").dataset.modelVersion;

function runItem({ design, label, prediction, experiment, model_version }, title = label) {
  const sent = { design, label, prediction, experiment, model_version };
  return { kind: "run", title, prediction, older: model_version !== MODEL_VERSION, sent };
}

function playedItem({ scene, prediction }, title) {
  const words = { label: "", prediction, experiment: scene.starter ?? "" };
  return runItem({ design: JSON.parse(scene.build).design, model_version: MODEL_VERSION, ...words }, title);
}

const trialItem = ({ record }) => ({
  kind: "trial",
  title: `Carts: ${record.label}`,
  prediction: record.prediction,
  sent: { record },
});

/** Oldest first in each lab, each with the `number` of any receipt. What the server takes for the same is listed once. */
export async function workToOffer(key) {
  const items = [
    ...traces.kept.map(({ trace }) => runItem(trace)),
    runs.before && playedItem(runs.before, "The run before"),
    runs.present && playedItem(runs.present, "This run"),
    ...(await keptTrials()).map(trialItem),
  ].filter(Boolean);
  const known = await ask("pupil.recognise", { key, offered: items.map(({ sent }) => sent) });
  const isFirst = ({ fingerprint }, index) =>
    !fingerprint || index === known.findIndex((other) => other.fingerprint === fingerprint);
  return items.map((item, index) => ({ ...item, ...known[index] })).filter(isFirst);
}
