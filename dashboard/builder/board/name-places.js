// The places that a part's name could have, on the board and in a printed picture. Pure.
import { planOf } from "#dashboard/builder/board/blueprints.js";
import { beyond, nearestOn } from "#dashboard/builder/board/label-space.js";
import { heading } from "#dashboard/builder/board/points.js";
import { between, framePoint, middleOf, offset, piecesOf, poseOf } from "#dashboard/builder/board/shapes.js";

/** @import {LabelSpace} from "#dashboard/builder/board/label-space.js" */
/** @typedef {{things: Thing[], poses: Poses | null, toScreen: (point: Point) => Point}} Shown */

const LONGEST_NAME = 24;
const QUARTER = Math.PI / 2;
/** In lines of text. A name that has to go further than the first has a line to its part. */
const FURTHER = [0, 1.3, 2.8, 4.5];
const SHARES = [0, -0.2, 0.2, -0.4, 0.4];

/** A long name is cut, and keeps the number that tells it from its like. @param {string} name */
export function shortened(name) {
  const [, stem, number] = /** @type {string[]} */ (/^(.*?)((?: \(?\d{1,3}\)?)?)$/su.exec(name));
  const own = [...stem];
  return own.length > LONGEST_NAME ? `${own.slice(0, LONGEST_NAME).join("")}…${number}` : name;
}

/** Points on a piece's edge, each with the way out from it. @param {Piece} piece @returns {[Point, number][]} */
function edgesOf(piece) {
  const { length, width, angle, sweep, rounding } = piece;
  if (sweep) {
    const turns = SHARES.map((share) => angle + sweep * (0.5 + share));
    return turns.flatMap((turn) =>
      [0, 1].map((side) => [offset(piece, turn, length / 2 + (0.5 - side) * width), turn + side * Math.PI]),
    );
  }
  if (length === width && 2 * rounding === length) {
    const turns = Array.from({ length: 8 }, (_, eighth) => (eighth * QUARTER) / 2);
    return turns.map((turn) => [offset(piece, turn, length / 2), turn]);
  }
  return [0, 1, 2, 3].flatMap((side) => {
    const [out, [deep, long]] = [angle + side * QUARTER, side % 2 ? [width, length] : [length, width]];
    return (long < 30 ? [0] : SHARES).map((share) => [offset(piece, out, deep / 2, share * long), out]);
  });
}

/** Where its part would have it, and the way that it lies from there. @param {Thing} thing @param {Shown} shown */
export function usualPlace(thing, { things, poses }) {
  const { route, handles } = planOf(thing);
  const [line, now] = [route && middleOf(thing, poses, things), poseOf(thing, poses, things)];
  if (line) return { at: line, way: line.angle + (Math.cos(line.angle) < 0 ? QUARTER : -QUARTER) };
  const at = offset(framePoint(thing, handles.label), 0, now.x - thing.x, now.y - thing.y);
  return { at, way: handles.label_below ? QUARTER : -QUARTER };
}

/**
 * The usual place if that is clear, and otherwise the nearest that is, by the edge of the part.
 * @param {LabelSpace} space @param {Thing} thing @param {Pair} size @param {Shown} shown
 * @param {{gap?: number, needed?: boolean, stays?: boolean}} how One that `stays` has its usual place or none.
 * @returns {{box: Box, leader: [Point, Point] | null} | null}
 */
export function placeName(space, thing, size, shown, { gap = size[1] / 3, needed = false, stays = false } = {}) {
  const { things, poses, toScreen } = shown;
  const { at, way } = usualPlace(thing, shown);
  const piece = planOf(thing).route ? middleOf(thing, poses, things) : piecesOf(thing, poses, things)[0];
  const edges = stays || !piece ? [] : edgesOf(piece).sort(([one], [other]) => between(one, at) - between(other, at));
  const starts = edges.map(([point, out]) => {
    const from = toScreen(point);
    return { from, out: heading(from, toScreen(offset(point, out, 1))) };
  });
  const others = FURTHER.flatMap((lines) =>
    starts.map(({ from, out }) => beyond(from, out, size, gap + lines * size[1])),
  );
  const usual = beyond(toScreen(at), way, size, gap);
  const box = space.place([usual, ...others], size, { needed, key: stays ? "" : thing.id });
  if (!box) return null;
  /** @type {[Point, Point][]} */
  const lines = starts.map(({ from }) => [from, nearestOn(box, from)]);
  const [leader] = lines.sort((one, other) => between(...one) - between(...other));
  const isUsual = between(nearestOn(box, usual), usual) === 0;
  return { box, leader: leader && !isUsual && between(...leader) > gap + size[1] ? leader : null };
}
