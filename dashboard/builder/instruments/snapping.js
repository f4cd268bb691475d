// Where a ruler's end or a protractor's arm snaps to. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { allPieces, between, offset, outlineOf } from "#dashboard/builder/board/shapes.js";

/** A rod's are the middles of its round ends, so that the length between them is the one in its values. @param {Piece} piece */
function pointsOf(piece) {
  const { angle, length, width, rounding, sweep } = piece;
  if (piece.sags) return [];
  if (sweep) return [piece, offset(piece, angle, length / 2), offset(piece, angle + sweep, length / 2)];
  // A cord's corners would crowd out the pivot and the bob.
  if (!piece.solid && piece.look.form !== "zone") return [piece];
  const [along, across] = [length / 2 - rounding, width / 2 - rounding];
  return [piece, ...[-1, 1].flatMap((end) => [-1, 1].map((side) => offset(piece, angle, end * along, side * across)))];
}

/** Pivots, centres, ends and corners, each once. @param {Thing[]} things @param {Poses | null} poses @returns {Point[]} */
export function landmarks(things, poses) {
  const found = allPieces(things, poses).flatMap(pointsOf);
  return [...new Map(found.map(({ x, y }) => [`${Math.round(x * 10)} ${Math.round(y * 10)}`, { x, y }])).values()];
}

/** Nearest first. @param {Point[]} points @param {Point} to */
export const byDistance = (points, to) => [...points].sort((one, other) => between(one, to) - between(other, to));

/** @param {Point} point @param {Point} start @param {Point} end */
function footOn(point, start, end) {
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const share = clamp(((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return { x: start.x + share * dx, y: start.y + share * dy };
}

/**
 * To a landmark within `reach`. Otherwise level with or plumb under `from`, and onto the floor or a part's edge.
 * @param {Point} point
 * @param {{things: Thing[], poses: Poses | null, floor: number, reach: number, from?: Point}} around
 * @returns {Point}
 */
export function snapped(point, { things, poses, floor, reach, from }) {
  const [landmark] = byDistance(landmarks(things, poses), point);
  if (landmark && between(landmark, point) <= reach) return landmark;
  /** @param {number} value @param {(number | undefined)[]} lines */
  const onLine = (value, lines) => lines.find((line) => Math.abs(Number(line) - value) <= reach * 0.6) ?? value;
  const lined = { x: onLine(point.x, [from?.x]), y: onLine(point.y, [floor, from?.y]) };
  if (lined.x !== point.x || lined.y !== point.y) return lined;
  const outlines = allPieces(things, poses)
    .filter(({ solid }) => solid)
    .map(outlineOf);
  const feet = outlines.flatMap((outline) =>
    outline.map((end, n) => footOn(point, outline[(n || outline.length) - 1], end)),
  );
  const [edge] = byDistance(
    feet.filter((foot) => between(foot, point) <= reach * 0.6),
    point,
  );
  return edge ?? point;
}

/** From 0 to 180. @param {Point} corner @param {Point} one @param {Point} other */
export function degreesAt(corner, one, other) {
  const [a, b] = [one, other].map(({ x, y }) => ({ x: x - corner.x, y: y - corner.y }));
  return (Math.atan2(Math.abs(a.x * b.y - a.y * b.x), a.x * b.x + a.y * b.y) * 180) / Math.PI;
}
