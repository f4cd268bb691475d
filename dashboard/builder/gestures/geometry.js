// The geometry of gestures: where a thing's handles are, and which values a drag asks for. Pure.
// The server holds the values to their ranges and keeps the thing on the board.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { planOf } from "#dashboard/builder/board/blueprints.js";
import {
  between,
  distanceTo,
  framePoint,
  local,
  offset,
  piecesOf,
  poseOf,
  radians,
} from "#dashboard/builder/board/shapes.js";

export const SNAP_PX = 10;
export const SNAP_DEGREES = 15;
export const ROW_SPACING = 40;
/** In screen pixels: the gap between a thing and its handles, and the length of a dial's stalk. */
const CLEAR_PX = 9;
const STALK_PX = 34;
/** On the board. */
const HEAD_START_PX = 2;

/** @param {number} value */
export const tidy = (value) => Number(value.toFixed(9)) + 0;
/** @param {number} value @param {number} step */
const roundTo = (value, step) => tidy(Math.round(value / step) * step);
/** @param {number} degrees @param {number} limit */
export const wrap = (degrees, limit) => (Math.abs(degrees) <= limit ? degrees : degrees - roundTo(degrees, 2 * limit));
/** @param {Point} origin @param {Point} point */
const degreesFrom = (origin, { x, y }) => (Math.atan2(y - origin.y, x - origin.x) * 180) / Math.PI;

/** The dial that the rotation keys work, if it has one. @param {Thing} thing */
export const mainDial = (thing) => planOf(thing).handles.dials[0];

/**
 * The selection box's corners, the grips and each dial's stalk. `pixel` is a screen pixel on the board.
 * @param {Thing} thing @param {number} pixel
 */
export function handlesOf(thing, pixel) {
  const { box, grips, dials, angle } = planOf(thing).handles;
  /** @param {Pair} place @param {Pair} outward */
  const clear = ([along, across], [u, v]) =>
    framePoint(thing, [along + u * CLEAR_PX * pixel, across + v * CLEAR_PX * pixel]);
  /** @param {Dial} dial */
  const stalk = ({ at, direction }) =>
    [CLEAR_PX, CLEAR_PX + STALK_PX].map((px) => offset(framePoint(thing, at), radians(angle + direction), px * pixel));
  return {
    outline: [
      clear([box.left, box.top], [-1, -1]),
      clear([box.right, box.top], [1, -1]),
      clear([box.right, box.bottom], [1, 1]),
      clear([box.left, box.bottom], [-1, 1]),
    ],
    grips: grips.map((grip) => ({ grip, ...clear(grip.at, grip.outward) })),
    dials: dials.map((dial) => ({ dial, stalk: stalk(dial) })),
  };
}

/**
 * Dragging the thing itself, or along one `axis` ("x" or "y").
 * @param {Point} thing @param {Point} from @param {Point} to @param {{snap?: boolean, axis?: keyof Point}} options
 * @returns {Values}
 */
export function moved(thing, from, to, { snap = false, axis } = {}) {
  /** @type {(keyof Point)[]} */
  const axes = axis ? [axis] : ["x", "y"];
  return Object.fromEntries(
    axes.map((name) => [name, roundTo(thing[name] + to[name] - from[name], snap ? SNAP_PX : 1)]),
  );
}

/**
 * Turning a dial clockwise on screen by so many degrees.
 * @param {Thing} thing @param {Dial} dial @param {number} degrees @param {{snap?: boolean}} options
 */
export function turnedBy(thing, { field, sign, wraps }, degrees, { snap = false } = {}) {
  return { [field]: wrap(roundTo(thing[field] + sign * degrees, snap ? SNAP_DEGREES : 1), wraps ?? Infinity) };
}

/**
 * The values of a turned dial, with those of any angle that it `carries`.
 * @param {Thing} thing @param {Dial} dial @param {Values} values @param {Fields} fields
 */
export function turnedWith(thing, { field, sign, carries }, values, fields) {
  if (!carries) return values;
  const change = clamp(values[field], ...fields[field].bounds) - thing[field];
  return { ...values, [carries]: tidy(wrap(thing[carries] + sign * change, 180)) };
}

/**
 * The degrees that a drag has gone round a thing, counting on from where it had got to `before`.
 * @param {Thing} thing @param {Point} from @param {Point} to @param {number} before
 */
export const turnOfDrag = (thing, from, to, before = 0) =>
  before + wrap(degreesFrom(thing, to) - degreesFrom(thing, from) - before, 180);

/**
 * Dragging a grip. The thing's x, y stays, so a resize is one change. With `keep`, so do the proportions.
 * @param {Thing} thing @param {Grip} grip @param {Point} from @param {Point} to
 * @param {{fields: Fields, snap?: boolean, keep?: boolean}} options
 */
export function resized(thing, grip, from, to, { fields, snap = false, keep = false }) {
  const { along, across } = local(from, radians(planOf(thing).handles.angle), to);
  /** @param {Field} field */
  const step = ({ unit, step }) => (unit === "px" ? (snap ? SNAP_PX : 1) : snap ? step : 0.01);
  /** @type {[string, number][]} */
  const values = Object.entries(grip.sets).map(([name, [u, v]]) => [
    name,
    roundTo(thing[name] + u * along + v * across, step(fields[name])),
  ]);
  const sizes = values.filter(([name]) => sizesOf(thing, fields).includes(name));
  if (!keep || sizes.length === 0) return Object.fromEntries(values);
  const [factor] = sizes.map(([name, size]) => size / thing[name]).sort((a, b) => Math.abs(b - 1) - Math.abs(a - 1));
  return scaledInRange(thing, factor, fields);
}

/** @param {Thing} thing @param {Fields} fields */
const sizesOf = (thing, fields) =>
  Object.keys(fields).filter(
    (name) =>
      (fields[name].unit === "px" || name === "scale") &&
      thing[name] &&
      planOf(thing).handles.grips.some(({ sets }) => name in sets),
  );

/**
 * Every size multiplied alike. All stop together when one reaches its bound; that one goes past, for the server to say so.
 * @param {Thing} thing @param {number} factor @param {Fields} fields
 */
export function scaledInRange(thing, factor, fields) {
  const sizes = sizesOf(thing, fields);
  const limits = sizes.map((name) => fields[name].bounds.map((bound) => bound / thing[name]));
  const held = limits.reduce((value, [low, high]) => clamp(value, low, high), factor);
  const stopper = sizes.find((_, size) => held !== factor && limits[size].includes(held));
  return Object.fromEntries(
    sizes.map((name) => [name, roundTo(thing[name] * (name === stopper ? factor : held), 0.01)]),
  );
}

/**
 * Where the tiles of a row go when it is dragged out from one x to another.
 * @param {number} fromX @param {number} toX @param {number} width @param {BoardSizes} board
 */
export function rowBetween(fromX, toX, width, board) {
  const step = toX < fromX ? -ROW_SPACING : ROW_SPACING;
  const first = clamp(fromX, width / 2, board.WIDTH - width / 2);
  const count = 1 + Math.floor(Math.abs(toX - fromX) / ROW_SPACING);
  return Array.from({ length: count }, (_, n) => first + n * step).filter(
    (x) => x >= width / 2 && x <= board.WIDTH - width / 2,
  );
}

/** @param {Thing} thing @param {Poses | null} poses @param {Thing[]} things */
function pickable(thing, poses, things) {
  const [pieces, { box, filled }] = [piecesOf(thing, poses, things), planOf(thing).handles];
  if (!filled) return pieces;
  const [size, { x, y }] = [box.right - box.left, poseOf(thing, poses, things)];
  const round = { x, y, length: size, width: size, rounding: size / 2, angle: 0, sweep: 0 };
  return [...pieces, { ...pieces[0], ...round, look: { ...pieces[0].look, layer: 0 } }];
}

/**
 * The thing at or within `reach` of any of these points, with its distance; or null. Solid things come before a
 * see-through zone that they lie in, and what is drawn on top before what lies under it. What is fixed on another is
 * small, so it has a start; but a rope or coil gives way to the things at its ends, which it would hide.
 * @param {Thing[]} things @param {Point[]} points @param {number} reach @param {Poses | null} poses
 */
export function pick(things, points, reach, poses = null) {
  const near = things.flatMap((thing) =>
    pickable(thing, poses, things).flatMap((piece) => {
      const distance = Math.min(...points.map((point) => distanceTo(piece, point)));
      return distance <= reach ? { thing, piece, distance } : [];
    }),
  );
  /** @param {string | null} id */
  const isInside = (id) => near.some(({ thing, piece, distance }) => thing.id === id && piece.solid && !distance);
  let best = null;
  for (const { thing, piece, distance } of near) {
    const { anchors, route } = planOf(thing);
    if (route && anchors.some(({ on }) => isInside(on))) continue;
    const start = anchors.length ? Math.min(reach / 3, HEAD_START_PX) : piece.look.form === "zone" ? -reach / 2 : 0;
    const score = distance - start - piece.look.layer / 100;
    if (score <= (best?.score ?? Infinity)) best = { thing, distance, score };
  }
  return best;
}

/** @param {Point[]} points @param {Point} point */
export function distanceToLine(points, point) {
  const distances = points.slice(1).map((end, index) => {
    const start = points[index];
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const share = clamp(((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
    return between(point, { x: start.x + share * dx, y: start.y + share * dy });
  });
  return Math.min(...distances);
}
