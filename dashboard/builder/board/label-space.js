// Where words go on a picture: clear of the parts and of each other. Every label is placed by this. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { boxAround, distanceTo, outlineOf, remembered, touchesBox } from "#dashboard/builder/board/shapes.js";

/** @typedef {ReturnType<typeof labelSpace>} LabelSpace */

const EDGE_PX = 2;
/** Of a label from the way that it would rather lie, in radians, best first. */
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4].map((it) => (it * Math.PI) / 4);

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

/** The point of a box that is nearest to another. @param {Box} box @param {Point} point */
export const nearestOn = ({ left, top, right, bottom }, { x, y }) => ({
  x: clamp(x, left, right),
  y: clamp(y, top, bottom),
});

/** Small boxes that cover a line, for labels to keep off. @param {Point} from @param {Point} to */
export function boxesBetween(from, to) {
  const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 10) || 1;
  return Array.from({ length: steps + 1 }, (_, step) =>
    boxAt({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }, 6, 6),
  );
}

/**
 * The middle of a label that lies wholly beyond a point, by a gap.
 * @param {Point} point @param {number} heading @param {Pair} size @param {number} gap
 */
export function beyond({ x, y }, heading, [width, height], gap) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  const reach = gap + (Math.abs(cos) * width + Math.abs(sin) * height) / 2;
  return { x: x + reach * cos, y: y + reach * sin };
}

/**
 * Middles all round a point, each with its nearest edge a gap from it.
 * @param {Point} point @param {number} heading The best. @param {Pair} size @param {number} gap
 */
export const around = ({ x, y }, heading, [width, height], gap) =>
  TURNS.map((turn) => {
    const [cos, sin] = [Math.cos(heading + turn), Math.sin(heading + turn)];
    const reach = Math.min((width / 2 + gap) / Math.abs(cos), (height / 2 + gap) / Math.abs(sin));
    return { x: x + reach * cos, y: y + reach * sin };
  });

const boundsOf = remembered((/** @type {Piece} */ piece) => boxAround(outlineOf(piece)));

/** A goal is only its outline. @param {Piece} piece @param {Box} box On the board. */
function liesAcross(piece, box) {
  if (!overlap(boundsOf(piece), box)) return false;
  const isInside = piece.look.form !== "zone" && distanceTo(piece, { x: box.left, y: box.top }) === 0;
  return isInside || touchesBox(outlineOf(piece), box);
}

/** It needs no outline, which a moving piece would have to work out in each frame. @param {Piece} piece @param {Box} box */
function isNear({ x, y, length, width }, { left, top, right, bottom }) {
  const reach = (length + width) / 2;
  return x + reach > left && x - reach < right && y + reach > top && y - reach < bottom;
}

/**
 * The room for words on one picture, in its own pixels.
 * @param {Pair} room
 * @param {object} on
 * @param {Piece[]} [on.pieces]
 * @param {(point: Point) => Point} [on.toBoard]
 * @param {Box[]} [on.taken] Words that are there already.
 * @param {Map<string, number>} [on.kept] Which of its places each label had last. It keeps that while it is clear.
 */
export function labelSpace(room, { pieces = [], toBoard = (point) => point, taken = [], kept = new Map() } = {}) {
  /** Arrows and the like, which count as parts do. @type {Box[]} */
  const avoided = [];
  /** @param {Box} box */
  const onBoard = ({ left, top, right, bottom }) =>
    boxAround([left, right].flatMap((x) => [top, bottom].map((y) => toBoard({ x, y }))));

  /**
   * Take the first place that is clear. If none is, the label is left out, unless it is `needed`: then it takes the one
   * that lies across least. It never covers another label.
   * @param {Point[]} middles Best first. @param {Pair} size
   * @param {{needed?: boolean, own?: Piece[], key?: string}} how It may lie on its `own` pieces.
   * @returns {Box | null}
   */
  function place(middles, [width, height], { needed = false, own = [], key = "" } = {}) {
    const within = boxAt({ x: room[0] / 2, y: room[1] / 2 }, room[0] - width - EDGE_PX, room[1] - height - EDGE_PX);
    const boxes = middles.map((middle) => boxAt(nearestOn(within, middle), width, height));
    const whole = boxAround(
      boxes.flatMap((it) => [it.left, it.right].map((x, n) => ({ x, y: n ? it.bottom : it.top }))),
    );
    const [reach, words] = [onBoard(whole), taken.filter((it) => overlap(it, whole))];
    const near = pieces.filter((piece) => piece.look.form !== "stream" && isNear(piece, reach) && !own.includes(piece));
    let [best, least] = [-1, needed ? Infinity : 1];
    for (const index of [kept.get(key) ?? 0, ...boxes.keys()]) {
      const box = boxes[index];
      if (!box || words.some((it) => overlap(it, box))) continue;
      const there = onBoard(box);
      let across = avoided.filter((it) => overlap(it, box)).length;
      for (const piece of near) if (across < least && isNear(piece, there) && liesAcross(piece, there)) across += 1;
      if (across < least) [best, least] = [index, across];
      if (least === 0) break;
    }
    if (best < 0) return null;
    if (key) kept.set(key, best);
    taken.push(boxes[best]);
    return boxes[best];
  }

  return { taken, avoided, place };
}
