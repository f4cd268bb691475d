import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { planOf } from "#dashboard/builder/board/blueprints.js";
import { isHidden } from "#dashboard/builder/board/locks.js";
import { CONSTANTS, findThing } from "#dashboard/builder/board/state.js";
import { setting } from "#dashboard/builder/board/units.js";

/** By a thing's type. */
export const { fields: FIELDS, palette: PALETTE } = CONSTANTS;

export const tools = createStore({
  /** Empty while a lesson's step has put them all away. */
  tool: "transform",
  snap: false,
  /** The entry of PALETTE that the next tap places. */
  placing: /** @type {PaletteEntry | null} */ (null),
  /** Whether it is being dragged from the tray. */
  draggingOut: false,
  /** The box that is being dragged out, in screen pixels, and what a drag has snapped to. */
  box: /** @type {Box | null} */ (null),
  guide: /** @type {Guide | null} */ (null),
  /** The number of the end of a rope or coil that the arrow keys move. */
  end: 1,
  /** The same for the points of a drawn track, or null if they move all of it. */
  point: /** @type {number | null} */ (null),
});

/** A thing with its values held to their ranges, as a preview should draw it. @param {Thing} thing @returns {Thing} */
export function withinBounds(thing) {
  const held = Object.entries(FIELDS[thing.type]).flatMap(([name, { bounds }]) =>
    bounds ? [[name, clamp(thing[name], ...bounds)]] : [],
  );
  const bounded = { ...thing, ...Object.fromEntries(held) };
  const limited = Object.entries(planOf(bounded).limits).map(([name, [low, high]]) => [
    name,
    clamp(bounded[name], low, high),
  ]);
  return limited.length ? { ...bounded, ...Object.fromEntries(limited) } : bounded;
}

/**
 * The fields that say something about a thing: not a rare one at its usual value, nor an empty reference.
 * @param {Thing} thing
 */
const worthSaying = (thing) =>
  Object.entries(FIELDS[thing.type])
    .filter(
      ([name, field]) =>
        name !== "sections" &&
        String(thing[name] ?? "") !== "" &&
        !isHidden(thing.id, name) &&
        (!field.rare || thing[name] !== field.default),
    )
    .map(([name]) => name);

/** Some of a thing's values in words: "Angle 15°, Length 200 px". @param {Thing} thing @param {string[]} names */
export function describe(thing, names = worthSaying(thing)) {
  /** @param {string} name */
  function said(name) {
    const [{ label, unit, refers, shown }, value] = [FIELDS[thing.type][name], thing[name]];
    const names = () => [value].flat().map((id) => findThing(id)?.label);
    return `${label} ${refers ? names().join(", ") : shown ? shown[value] : setting(value, unit)}`;
  }
  return names.map(said).join(", ");
}

/** @param {string} text */
export const showHint = (text) => ($("#hint").textContent = text);
