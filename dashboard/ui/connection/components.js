// The Panel components of the page's session, by role. After a lost connection they all arrive anew.
import { createStore } from "#dashboard/ui/utilities/store.js";

/** A view is built after the server has answered, and then has to load. */
const ARRIVAL_MS = 8000;

/** `trouble` says more, if there is more to say. `identified` is whether the server knows whose work this is. */
export const connection = createStore({
  status: /** @type {"opening" | "online" | "offline"} */ ("opening"),
  trouble: "",
  identified: false,
});

/** @type {Map<string, Model>} */
const models = new Map();
/** @type {Set<(model: Model, role: string) => void>} */
const greeters = new Set();

/** The frame arrives again under each view's role, with its first HTML. @param {Model} model @param {string} role */
export function arrive(model, role = model.role) {
  models.set(role, model);
  for (const greet of [...greeters]) greet(model, role);
}

/** @param {string} role */
export const hasArrived = (role) => models.has(role);

export const forgetComponents = () => models.clear();

/**
 * Call `show` when a component arrives, and once after each message that changes any of these Params.
 * @param {string} role
 * @param {string[]} names
 * @param {(model: Model, isNew: boolean) => void} show
 */
export function onComponent(role, names, show) {
  greeters.add((model, arrived) => {
    if (arrived !== role) return;
    let due = false;
    model.on(names, () => {
      if (due) return;
      due = true;
      queueMicrotask(() => {
        due = false;
        if (models.get(role) === model) show(model, false);
      });
    });
    show(model, true);
  });
}

/** Undefined if it does not come. @param {string} role @returns {Promise<Model | undefined>} */
export async function modelOf(role) {
  if (models.has(role) || connection.status === "offline") return models.get(role);
  await new Promise((resolve) => {
    const greet = (/** @type {Model} */ _, /** @type {string} */ arrived) =>
      arrived === role && resolve(greeters.delete(greet));
    greeters.add(greet);
    setTimeout(() => resolve(greeters.delete(greet)), ARRIVAL_MS);
  });
  return models.get(role);
}

/** @type {Map<string, ((values: any, frame: Model) => void)[]>} */
const performers = new Map();

/** Do what `Page.cue` of this name asks for. @param {string} name @param {(values: any, frame: Model) => void} perform */
export const onCue = (name, perform) => performers.set(name, [...(performers.get(name) ?? []), perform]);

/** Hear every message of cues. @param {() => void} hear */
export const onNews = (hear) => onCue("", hear);

onComponent("frame", ["identified"], ({ identified }) => connection.set({ identified }));
onComponent("frame", ["news"], (frame) => {
  const [, cues] = frame.news ? JSON.parse(frame.news) : [0, []];
  for (const values of [{ cue: "" }, ...cues]) performers.get(values.cue)?.forEach((perform) => perform(values, frame));
});
