// What forces and their sources are called, and their sizes in words.
import { _ } from "#dashboard/ui/utilities/language.js";
import { FORCE_NAMES } from "#dashboard/builder/board/quantities.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { decimalsFor, digits, FORCE, significant, TORQUE, unitOf } from "#dashboard/builder/board/units.js";
import { boundaries } from "#dashboard/builder/forces/state.js";

const IMPULSE = "balls·px/s";
/** From the right, clockwise. */
const WAYS = [
  _("to the right"),
  _("down and to the right"),
  _("downward"),
  _("down and to the left"),
  _("to the left"),
  _("up and to the left"),
  _("upward"),
  _("up and to the right"),
];

/** @param {string} id */
export const nameOf = (id) => findThing(id)?.label ?? boundaries[id] ?? "";

/** @param {ForceSource} force */
export const sourceOf = ({ source, by }) => source || nameOf(by ?? "");

/** @param {LoadedBody} body @param {boolean} isOneOfTwo */
export function titleOf({ id, counterweight }, isOneOfTwo) {
  const slots = { thing: nameOf(id) };
  if (!isOneOfTwo) return slots.thing;
  return counterweight ? _("{thing}, left bucket", slots) : _("{thing}, right bucket", slots);
}

/** Beside an arrow. @param {string} name @param {number} size @param {boolean} isCut */
export function labelOf(name, size, isCut) {
  const label = `${name} ${significant(size, FORCE, 3)}`;
  return isCut ? [label, _("too long to draw")] : [label];
}

/** @param {Acting} force @param {boolean} isCut */
export const forceLabel = ({ kind, size }, isCut) => labelOf(FORCE_NAMES[kind], size, isCut);

/** For a moment with no force. @param {Acting} force */
export const momentLabel = (force) => [
  `${force.kind === "motor" ? FORCE_NAMES.motor : sourceOf(force)} ${significant(Math.abs(force.moment), TORQUE, 3)}`,
];

/** @param {Acting} force */
export const kindName = ({ kind, size }) =>
  size || kind === "motor" ? FORCE_NAMES[kind] : _("Moment", { context: "of a force" });

/** A knock is in N·s, though a momentum of the same size is in kg·m/s. @param {number} size */
export const impulse = (size) =>
  `${digits(size, IMPULSE, decimalsFor(size, 3))} ${bench.units === "metres" ? "N·s" : unitOf(IMPULSE)}`;

/** @param {Point} vector */
export function wayOf({ x, y }) {
  const [across, down] = [x, y].map((it) => (Math.abs(it) > 0.005 * Math.hypot(x, y) ? Math.sign(it) : 0));
  return WAYS[(Math.round(Math.atan2(down, across) / (Math.PI / 4)) + 8) % 8];
}
