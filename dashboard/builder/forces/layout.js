// Where arrows and their labels go, in pixels of the screen. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";

/** @typedef {{tail: Point, way: Point, length: number, isCut: boolean}} Arrow `way` is a unit vector. */

const APART_PX = 8;
const GAP_PX = 4;
const FURTHER_PX = 22;
/** Of a label from the line of its arrow, in radians, best first. */
const TURNS = [0, 1, -1, 2, -2, 3, -3].map((it) => (it * Math.PI) / 4);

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

/** @param {Box} one @param {Box} other */
export const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** @param {Point} centre @param {number} width @param {number} height @returns {Box} */
export const boxAt = ({ x, y }, width, height) => ({
  left: x - width / 2,
  right: x + width / 2,
  top: y - height / 2,
  bottom: y + height / 2,
});

/** Small boxes that cover an arrow, for labels to keep off. @param {Arrow} arrow */
export const boxesAlong = (arrow) =>
  Array.from({ length: Math.ceil(arrow.length / 12) + 1 }, (_, step) =>
    boxAt(pointOn(arrow, Math.min(12 * step, arrow.length)), 6, 6),
  );

/**
 * A place by an arrow's head, or else by its middle or a little past its head. It never covers what is `taken`, and covers what is `avoided`
 * only if it must. Null if there is none.
 * @param {Arrow} arrow @param {Pair} size @param {{room: Pair, taken: Box[], avoided: Box[]}} around
 */
export function labelPlace(arrow, [width, height], { room, taken, avoided }) {
  const places = [arrow.length, arrow.length / 2, arrow.length + FURTHER_PX]
    .map((it) => pointOn(arrow, it))
    .flatMap((point) =>
      TURNS.map((turn) => {
        const heading = Math.atan2(arrow.way.y, arrow.way.x) + turn;
        const [x, y] = [Math.cos(heading), Math.sin(heading)];
        const reach = Math.min((width / 2 + 2 * GAP_PX) / Math.abs(x), (height / 2 + GAP_PX) / Math.abs(y));
        const centre = {
          x: clamp(point.x + reach * x, width / 2 + 1, room[0] - width / 2 - 1),
          y: clamp(point.y + reach * y, height / 2 + 1, room[1] - height / 2 - 1),
        };
        return boxAt(centre, width, height);
      }),
    );
  const free = places.filter((place) => !taken.some((box) => overlap(box, place)));
  const covered = free.map((place) => avoided.filter((box) => overlap(box, place)).length);
  return free[covered.indexOf(Math.min(...covered))] ?? null;
}
