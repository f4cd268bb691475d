// What is charted and read out for the followed thing, by the `motion` of its kind.
import { _ } from "#dashboard/ui/utilities/language.js";
import { kindOf } from "#dashboard/builder/board/blueprints.js";
import { knownMass } from "#dashboard/builder/board/locks.js";
import { rateOf } from "#dashboard/builder/board/samples.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { isWithheld } from "#dashboard/builder/board/units.js";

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
  tension: { label: _("Tension"), unit: "balls·px/s²" },
  extension: { label: _("Extension"), unit: "px" },
};

/** @typedef {Named & {of: (trail: Trail) => Float64Array | undefined}} Charted */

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
};

/** Whose they are, and the quantities. Two buckets have no one mass, and so no momentum. */
export function followedQuantities(id = bench.followed) {
  const thing = findThing(id);
  const { charted, exact } = SHOWN[(thing && kindOf(thing).motion) ?? "tracks"];
  const offered = charted.filter(
    ({ unit }) => !isWithheld(unit) && (unit !== "balls·px/s" || (thing && knownMass(thing))),
  );
  return { label: thing?.label ?? "", charted: offered, exact };
}
