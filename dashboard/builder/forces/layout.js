// Where arrows and their labels go, in pixels of the screen. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { around, boxesBetween } from "#dashboard/builder/board/label-space.js";

/** @typedef {{tail: Point, way: Point, length: number, isCut: boolean}} Arrow `way` is a unit vector. */

const APART_PX = 8;
const GAP_PX = 6;
const FURTHER_PX = 22;

/**
 * One that would be longer than `longest` is cut to that.
 * @param {Point} tail @param {Point} towards Of any size. @param {number} length @param {number} longest @returns {Arrow}
 */
export function arrowOf(tail, towards, length, longest) {
  const size = Math.hypot(towards.x, towards.y) || 1;
  const way = { x: towards.x / size, y: towards.y / size };
  return { tail, way, length: Math.min(length, longest), isCut: length > longest + 0.5 };
}

/** @param {Arrow} arrow */
export const pointOn = ({ tail, way, length }, along = length, across = 0) => ({
  x: tail.x + along * way.x - across * way.y,
  y: tail.y + along * way.y + across * way.x,
});

/**
 * The widths of its shaft and of its head's edge, and the head's length. A short arrow is a small copy of a longer one.
 * @param {number} length @param {number} width Of a long one's shaft. @param {number} edge
 */
export function proportions(length, width, edge) {
  const head = 7 + 1.5 * width;
  const share = Math.min(1, length / (2.2 * head));
  return { share, width: Math.max(width * share, 1), edge: edge * share, head: head * share };
}

/** One whose head would be off the screen is slid back along its own line. @param {Arrow} arrow @param {Pair} room */
export function keptWithin(arrow, room) {
  const tip = pointOn(arrow);
  const beyond = /** @type {const} */ (["x", "y"]).map((axis, at) =>
    arrow.way[axis] ? (tip[axis] - clamp(tip[axis], 1, room[at] - 1)) / arrow.way[axis] : 0,
  );
  return { ...arrow, tail: pointOn(arrow, -clamp(Math.max(...beyond), 0, arrow.length)) };
}

/** @param {Arrow} one @param {Arrow} other */
function liesAlong(one, other) {
  const ends = [other.tail, pointOn(other)].map(({ x, y }) => [x - one.tail.x, y - one.tail.y]);
  if (ends.some(([x, y]) => Math.abs(y * one.way.x - x * one.way.y) > APART_PX - 2)) return false;
  const [from, to] = ends.map(([x, y]) => x * one.way.x + y * one.way.y);
  return Math.min(one.length, Math.max(from, to)) - Math.max(0, Math.min(from, to)) > 2;
}

/**
 * An arrow that would lie along an earlier one is set beside it, as a resting block's weight and normal force would.
 * @template {Arrow} Drawn @param {Drawn[]} arrows
 */
export function setApart(arrows) {
  /** @type {Drawn[]} */
  const placed = [];
  for (const arrow of arrows) {
    const places = [0, 1, -1, 2, -2].map((steps) => ({ ...arrow, tail: pointOn(arrow, 0, steps * APART_PX) }));
    placed.push(places.find((place) => !placed.some((other) => liesAlong(other, place))) ?? arrow);
  }
  return placed;
}

/** Small boxes that cover an arrow, for labels to keep off. @param {Arrow} arrow */
export const boxesAlong = (arrow) => boxesBetween(arrow.tail, pointOn(arrow));

/** For its label: by its head, or else by its middle or a little past its head. @param {Arrow} arrow @param {Pair} size */
export const placesBy = (arrow, size) =>
  [arrow.length, arrow.length / 2, arrow.length + FURTHER_PX, arrow.length + 2 * FURTHER_PX].flatMap((along) =>
    around(pointOn(arrow, along), Math.atan2(arrow.way.y, arrow.way.x), size, GAP_PX),
  );
