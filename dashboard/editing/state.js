import { clamp } from "#dashboard/shell/clamp.js";
import { $ } from "#dashboard/shell/dom.js";
import { withUnit } from "#dashboard/shell/format.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask } from "#dashboard/shell/server.js";
import { createStore } from "#dashboard/shell/store.js";
import { planOf } from "#dashboard/board/blueprints.js";
import { findThing, select } from "#dashboard/board/state.js";

/** From the Param declarations: `fields[type][name]` is `{label, unit, bounds, default, …}`. */
export const { fields: FIELDS, about: ABOUT, offers: OFFERS } = JSON.parse($("#declarations").textContent);

export const tools = createStore({
  tool: "transform",
  snap: false,
  paletteOpen: false,
  /** The entry of OFFERS that the next tap places. */
  placing: null,
  /** What the editor shows: "selection", "design", or null while it is closed. */
  editor: null,
  /** The box that is being dragged out, in screen pixels, and the end of a track that a drag has joined. */
  box: null,
  joint: null,
});

let lastEdit = Promise.resolve();

/**
 * Make an edit on the server, after any that are under way. `args` may be a function, which then sees their result:
 * so a quick run of key presses adds up. It gives nothing if there is no longer an edit to make.
 */
export function edit(request, args) {
  const made = lastEdit.then(async () => {
    const given = typeof args === "function" ? args() : (args ?? {});
    const answer = given ? await ask(request, given) : null;
    if (answer?.selected?.length) select(answer.selected);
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
  const bounded = { ...thing, ...Object.fromEntries(held) };
  const limited = Object.entries(planOf(bounded).limits).map(([name, [low, high]]) => [
    name,
    clamp(bounded[name], low, high),
  ]);
  return limited.length ? { ...bounded, ...Object.fromEntries(limited) } : bounded;
}

/** The fields that say something about a thing: not a rare one at its usual value, nor an empty reference. */
const worthSaying = (thing) =>
  Object.entries(FIELDS[thing.type])
    .filter(
      ([name, field]) =>
        thing[name] !== null && (!field.rare || name === "x" || name === "y" || thing[name] !== field.default),
    )
    .map(([name]) => name);

/** Some of a thing's values in words: "Angle 15°, Length 200 px". */
export function describe(thing, names = worthSaying(thing)) {
  function said(name) {
    const [{ label, unit, kinds }, value] = [FIELDS[thing.type][name], thing[name]];
    return `${label} ${kinds ? findThing(value).label : typeof value === "number" ? withUnit(value, unit) : value}`;
  }
  return names.map(said).join(", ");
}

export const showHint = (text) => ($("#hint").textContent = text);
