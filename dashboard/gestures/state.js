import { clamp } from "#dashboard/shell/clamp.js";
import { $ } from "#dashboard/shell/dom.js";
import { withUnit } from "#dashboard/shell/format.js";
import { createStore } from "#dashboard/shell/store.js";
import { planOf } from "#dashboard/board/blueprints.js";
import { CONSTANTS, findThing } from "#dashboard/board/state.js";

/** From the Param declarations: `fields[type][name]` is `{label, unit, bounds, default, …}`. */
export const { fields: FIELDS, offers: OFFERS } = CONSTANTS;

export const tools = createStore({
  tool: "transform",
  snap: false,
  paletteOpen: false,
  /** The entry of OFFERS that the next tap places. */
  placing: null,
  /** The box that is being dragged out, in screen pixels, and the end of a track that a drag has joined. */
  box: null,
  joint: null,
});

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
    const [{ label, unit, refers }, value] = [FIELDS[thing.type][name], thing[name]];
    return `${label} ${refers ? findThing(value).label : typeof value === "number" ? withUnit(value, unit) : value}`;
  }
  return names.map(said).join(", ");
}

export const showHint = (text) => ($("#hint").textContent = text);
