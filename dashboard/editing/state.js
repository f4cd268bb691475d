import { clamp } from "../shell/clamp.js";
import { $ } from "../shell/dom.js";
import { withUnit } from "../shell/format.js";
import { notify } from "../shell/notices.js";
import { ask } from "../shell/server.js";
import { createStore } from "../shell/store.js";
import { bench } from "../workbench/state.js";

/** From the Param declarations: `fields[type][name]` is `{label, unit, bounds, default, …}`. */
export const { fields: FIELDS, explanations: EXPLANATIONS } = JSON.parse($("#declarations").textContent);

export const tools = createStore({
  tool: "transform",
  snap: false,
  paletteOpen: false,
  /** The type that the next tap places, or "row". */
  placing: null,
  /** What the editor shows: "selection", "design", or null while it is closed. */
  editor: null,
});

let lastEdit = Promise.resolve();

/**
 * Make an edit on the server, after any that are under way. `args` may be a function, which then sees their result:
 * so a quick run of key presses adds up.
 */
export function edit(request, args) {
  const made = lastEdit.then(async () => {
    const answer = await ask(request, typeof args === "function" ? args() : args);
    if (answer?.selected) bench.set({ selected: answer.selected });
    if (answer?.notes?.length) notify(answer.notes.join(" "));
    return answer;
  });
  lastEdit = made.catch(() => {});
  // A promise of its own, so that a refusal which the caller ignores is still shown.
  return made.then((answer) => answer);
}

/** A thing with its values held to their ranges, as a preview should draw it. */
export function withinBounds(thing) {
  const held = Object.entries(FIELDS[thing.type]).flatMap(([name, { bounds }]) =>
    bounds ? [[name, clamp(thing[name], bounds[0], bounds[1])]] : [],
  );
  return { ...thing, ...Object.fromEntries(held) };
}

/** Some of a thing's values in words: "Angle 15°, Length 200 px". */
export function describe(thing, names = Object.keys(FIELDS[thing.type])) {
  const value = (name, { unit }) => (typeof thing[name] === "number" ? withUnit(thing[name], unit) : thing[name]);
  return names.map((name) => `${FIELDS[thing.type][name].label} ${value(name, FIELDS[thing.type][name])}`).join(", ");
}

export const showHint = (text) => ($("#hint").textContent = text);
