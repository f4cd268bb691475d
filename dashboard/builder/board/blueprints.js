// A thing's geometry, worked out from the formulas of model/designs/blueprints.py. Pure.
import { SECTION_OPERATIONS } from "#dashboard/builder/board/sections.js";

/** @param {number} degrees */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** @type {Record<string, (...given: any[]) => unknown>} */
const OPERATIONS = {
  ...SECTION_OPERATIONS,
  "+": (one, other) => one + other,
  "-": (one, other) => one - other,
  "*": (one, other) => one * other,
  "/": (one, other) => one / other,
  abs: Math.abs,
  min: Math.min,
  sign: Math.sign,
  unset: (reference) => Number(!reference),
  hypot: Math.hypot,
  atan2: (down, across) => (Math.atan2(down, across) * 180) / Math.PI,
  cos: (degrees) => Math.cos(radians(degrees)),
  sin: (degrees) => Math.sin(radians(degrees)),
};

/** @type {WeakMap<Thing, Plan>} */
const plans = new WeakMap();
/** @type {Kinds} */
let known = { kinds: {}, leftOut: {}, sizes: {} };

/** Take what kinds.py sends. @param {Kinds} sent */
export const useKinds = (sent) => (known = sent);

/** Those of the model, in px, that drawing needs. */
export const sizes = () => known.sizes;

/** @param {{type: string}} thing */
export const kindOf = (thing) => known.kinds[thing.type];

/** @param {unknown} formula @param {Thing} values @returns {unknown} */
function calculate(formula, values) {
  if (typeof formula === "string") return values[formula];
  if (!Array.isArray(formula)) return formula;
  return OPERATIONS[formula[0]](...formula.slice(1).map((argument) => calculate(argument, values)));
}

/** @param {unknown} data @param {Thing} values @returns {unknown} */
function filledIn(data, values) {
  if (data === null || typeof data !== "object") return data;
  if (Array.isArray(data)) return data.map((entry) => filledIn(entry, values));
  if ("=" in data) return calculate(data["="], values);
  return Object.fromEntries(Object.entries(data).map(([name, entry]) => [name, filledIn(entry, values)]));
}

/** @param {Thing} thing @returns {Plan} */
function workOut(thing) {
  const [{ defaults, blueprints }, { leftOut }] = [kindOf(thing), known];
  // The picture of a build that an earlier release saved lacks the newer fields.
  /** @type {Thing} */
  const values = { ...defaults, ...thing };
  const chosen = blueprints.find(({ when }) => Object.entries(when).every(([name, word]) => values[name] === word));
  const { pose, pieces, handles, ...rest } = /** @type {Plan} */ (filledIn(chosen, values));
  const dials = (handles.dials ?? []).map((dial) => ({ ...leftOut.Dial, ...dial }));
  /** As `painted` in pieces.py. @param {Look} look */
  const painted = (look) =>
    values.colour && look.colour === pieces[0].look.colour ? { ...look, colour: `paint-${values.colour}` } : look;
  return {
    ...rest,
    pose: { ...leftOut.Pose, ...pose },
    pieces: pieces
      .map((piece) => ({ ...leftOut.Piece, ...piece, look: { ...leftOut.Look, ...painted(piece.look) } }))
      .filter((piece) => piece.only_if > 0),
    handles: { ...leftOut.Handles, ...handles, dials },
  };
}

/** @param {Thing} thing */
export function planOf(thing) {
  const plan = plans.get(thing) ?? workOut(thing);
  plans.set(thing, plan);
  return plan;
}

/** The ids of what it is on, with "" for the backboard. @param {Thing} thing @returns {string[]} */
export const holdersOf = (thing) => kindOf(thing).ends.map(({ on }) => thing[on] ?? "");

/** The pins and glue that hold two things together, and not one to the backboard. @param {Thing[]} things */
export const innerHinges = (things) => things.filter((it) => kindOf(it).hinges && holdersOf(it).every(Boolean));

/**
 * The ids of each two things that are pinned or glued together, such as a wheel and its chassis: the larger by the smaller.
 * @param {Thing[]} things @returns {Map<string, string>}
 */
export function fittingsAmong(things) {
  const pairs = innerHinges(things).map(holdersOf);
  const bodies = new Map(pairs.length ? things.map((thing) => [thing.id, planOf(thing).pieces[0]]) : []);
  /** @param {string} id */
  const size = (id) => Number(bodies.get(id)?.length) * Number(bodies.get(id)?.width);
  return new Map(pairs.map(([a, b]) => (size(a) <= size(b) ? [a, b] : [b, a])));
}
