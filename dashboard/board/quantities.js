// What is charted and read out for the followed thing, by the `motion` of its kind.
import { kindOf } from "#dashboard/board/blueprints.js";
import { bench, findThing } from "#dashboard/board/state.js";

/** @type {Record<Quantity, {label: string, unit: string, decimals?: number}>} */
export const QUANTITIES = {
  t: { label: "Time", unit: "s", decimals: 4 },
  x: { label: "X, from the left wall", unit: "px" },
  y: { label: "Y, down from the ceiling", unit: "px" },
  height: { label: "Height", unit: "px" },
  vx: { label: "Velocity, to the right", unit: "px/s" },
  vy: { label: "Velocity, downward", unit: "px/s" },
  speed: { label: "Speed", unit: "px/s" },
  angle: { label: "Angle", unit: "°" },
  angularSpeed: { label: "Angular speed", unit: "°/s" },
  travel: { label: "Travel", unit: "px" },
  travelSpeed: { label: "Travel speed", unit: "px/s" },
};

/** @type {Record<string, Record<"charted" | "exact", Quantity[]>>} */
const SHOWN = {
  tracks: { charted: ["speed", "height"], exact: ["t", "x", "y", "height", "vx", "vy", "speed"] },
  angles: { charted: ["angularSpeed", "angle"], exact: ["t", "angle", "angularSpeed"] },
  travel: { charted: ["travelSpeed", "travel"], exact: ["t", "travel", "travelSpeed"] },
};

/** Whose they are, and the names of the quantities. */
export function followedQuantities(id = bench.followed) {
  const thing = findThing(id);
  return { label: thing?.label ?? "", ...SHOWN[(thing && kindOf(thing).motion) ?? "tracks"] };
}
