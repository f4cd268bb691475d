// What is charted and read out for the followed thing, by the `motion` of its kind.
import { _ } from "#dashboard/ui/utilities/language.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { kindOf } from "#dashboard/builder/board/blueprints.js";
import { layers } from "#dashboard/builder/board/layers.js";
import { knownMass } from "#dashboard/builder/board/locks.js";
import { rateOf } from "#dashboard/builder/board/samples.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { FORCE, isWithheld } from "#dashboard/builder/board/units.js";

/** @typedef {{label: string, unit: string, decimals?: number}} Named */

/** @type {Record<Quantity, Named>} */
export const QUANTITIES = {
  t: { label: _("Time"), unit: "s", decimals: 4 },
  x: { label: _("X, from the left wall"), unit: "px" },
  y: { label: _("Y, down from the ceiling"), unit: "px" },
  height: { label: _("Height"), unit: "px" },
  vx: { label: _("Velocity, to the right"), unit: "px/s" },
  vy: { label: _("Velocity, downward"), unit: "px/s" },
  speed: { label: _("Speed"), unit: "px/s" },
  angle: { label: _("Angle"), unit: "°" },
  angularSpeed: { label: _("Angular speed"), unit: "°/s" },
  travel: { label: _("Travel"), unit: "px" },
  travelSpeed: { label: _("Travel speed"), unit: "px/s" },
  tension: { label: _("Tension"), unit: FORCE },
  extension: { label: _("Extension"), unit: "px", decimals: 2 },
};

/** @typedef {Named & {of: (trail: Trail) => Float64Array | undefined, needsForces?: boolean}} Charted */

/** @param {Quantity} name @returns {Charted} */
const sampled = (name) => ({ ...QUANTITIES[name], of: (trail) => trail[name] });

/** @param {string} label @param {Quantity} name @returns {Charted} */
const rate = (label, name) => ({
  label,
  unit: `${QUANTITIES[name].unit}²`,
  of: ({ t, [name]: values }) => t && values && rateOf(t, values),
});

/** @param {string} label @param {Quantity} name @returns {Charted} */
const momentum = (label, name) => ({
  label,
  unit: "balls·px/s",
  of: ({ mass, [name]: values }) => (mass ? values?.map((value) => mass * value) : undefined),
});

const [RIGHTWARD, DOWNWARD] = [rate(_("Acceleration, to the right"), "vx"), rate(_("Acceleration, downward"), "vy")];

/** @type {Charted} */
const ACCELERATION = {
  label: _("Acceleration"),
  unit: "px/s²",
  of(trail) {
    const down = DOWNWARD.of(trail);
    return down && RIGHTWARD.of(trail)?.map((right, sample) => Math.hypot(right, down[sample]));
  },
};

/** @type {Record<ForceKind, string>} */
export const FORCE_NAMES = {
  weight: _("Weight"),
  normal: _("Normal", { context: "force" }),
  friction: _("Friction"),
  tension: _("Tension"),
  spring: _("Spring", { context: "force" }),
  drag: _("Drag", { context: "force" }),
  upthrust: _("Upthrust"),
  push: _("Push", { context: "force" }),
  pin: _("Support", { context: "force" }),
  motor: _("Motor"),
};

/** Whether a chart shows a force, which the server then has to work out. */
export const charting = createStore({ forces: false });

/** @param {string} label @param {"x" | "y" | "size"} column @param {string} [kind] @returns {Charted} */
const force = (label, column, kind) => ({
  label,
  unit: FORCE,
  needsForces: true,
  of: ({ forces }) => forces?.of(kind)[column],
});

const RESULTANTS = [
  force(_("Resultant force"), "size"),
  force(_("Resultant force, to the right"), "x"),
  force(_("Resultant force, downward"), "y"),
];
/** The first three are always offered, and the rest where they act. */
const KINDS = Object.entries({
  weight: _("Weight"),
  normal: _("Normal force"),
  friction: _("Friction"),
  tension: _("Pull of ropes"),
  spring: _("Spring force"),
  drag: _("Drag", { context: "force" }),
  upthrust: _("Upthrust"),
  push: _("Push", { context: "force" }),
  pin: _("Support force"),
}).map(([kind, label]) => ({ kind, ...force(label, "size", kind) }));

/** @param {string} chosen The label of one that stays on offer, as it must while the next run's are on their way. */
function forcesOffered(chosen) {
  const inAir = bench.scene.air ? ["drag", "upthrust"] : [];
  const acting = [...inAir, ...layers.trails.flatMap(({ forces }) => forces?.kinds ?? [])];
  return [...RESULTANTS, ...KINDS.filter(({ kind, label }, at) => at < 3 || acting.includes(kind) || label === chosen)];
}

const [TENSION, EXTENSION] = [sampled("tension"), sampled("extension")];

/** The charts begin with the first two. @type {Record<string, {charted: Charted[], exact: Quantity[]}>} */
const SHOWN = {
  tracks: {
    charted: [
      .../** @type {Quantity[]} */ (["speed", "height", "x", "vx", "vy"]).map(sampled),
      ...[ACCELERATION, RIGHTWARD, DOWNWARD, momentum(_("Momentum"), "speed")],
      ...[momentum(_("Momentum, to the right"), "vx"), momentum(_("Momentum, downward"), "vy")],
    ],
    exact: ["t", "x", "y", "height", "vx", "vy", "speed"],
  },
  angles: {
    charted: [sampled("angularSpeed"), sampled("angle"), rate(_("Angular acceleration"), "angularSpeed")],
    exact: ["t", "angle", "angularSpeed"],
  },
  travel: {
    charted: [
      sampled("travelSpeed"),
      sampled("travel"),
      rate(_("Acceleration"), "travelSpeed"),
      momentum(_("Momentum"), "travelSpeed"),
    ],
    exact: ["t", "travel", "travelSpeed"],
  },
  cords: { charted: [TENSION, EXTENSION], exact: ["t", "tension", "extension"] },
};

/** Whose they are, and the quantities. Two buckets have no one mass, and so no momentum. */
export function followedQuantities(id = bench.followed, chosen = "") {
  const thing = findThing(id);
  const { motion = "tracks", pulls = false, loaded = true } = thing ? kindOf(thing) : {};
  const [{ charted, exact }, hasCord] = [SHOWN[motion ?? "cords"], Boolean(motion) && pulls];
  const offered = [...charted, ...(hasCord ? [TENSION] : []), ...(loaded ? forcesOffered(chosen) : [])].filter(
    ({ unit }) => !isWithheld(unit) && (unit !== "balls·px/s" || (thing && knownMass(thing))),
  );
  return { label: thing?.label ?? "", charted: offered, exact: exact.concat(hasCord ? ["tension"] : []) };
}
