// The geometry of gestures: where a thing's handles are, and which values a drag asks for. Pure.
// The server holds the values to their ranges and keeps the thing on the board.
import { clamp } from "../shell/clamp.js";
import { distanceTo, local, offset, piecesOf, radians } from "../workbench/shapes.js";

export const SNAP_PX = 10;
export const SNAP_DEGREES = 15;
export const ROW_SPACING = 40;
/** A domino that is let go this near a floor or a level ramp stands on it. */
const SEAT_PX = 12;

const roundTo = (value, step) => Math.round(value / step) * step + 0;
const wrap = (degrees, limit) => (Math.abs(degrees) <= limit ? degrees : degrees - roundTo(degrees, 2 * limit));
const degreesFrom = (origin, { x, y }) => (Math.atan2(y - origin.y, x - origin.x) * 180) / Math.PI;

const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const square = ({ radius }) => [-radius, -radius, radius, radius];
const byRadius = ([u, v], along, across) => ({ radius: (u * along + v * across) / 2 });

/**
 * For each type, in axes that turn with the thing about its pivot (its x, y):
 * `box` is left, top, right, bottom; `grips` are the resize handles as sides of that box, and `grow` the change of
 * size when one is dragged; `turn` is the field that rotation sets, its sign on screen and where it wraps round.
 */
const FRAMES = {
  ball: { box: square, grips: CORNERS, grow: byRadius, turn: ["direction", 1, 180] },
  wheel: { box: square, grips: CORNERS, grow: byRadius, turn: ["phase", 1, 180] },
  ramp: {
    angle: (ramp) => ramp.angle,
    box: ({ length }) => [-length / 2 - 4, -4, length / 2 + 4, 4],
    grips: [
      [-1, 0],
      [1, 0],
    ],
    grow: ([u], along) => ({ length: 2 * u * along }),
    turn: ["angle", 1, 90],
  },
  domino: {
    angle: (tile) => tile.lean,
    box: ({ width, height }) => [-width / 2, -height, width / 2, 0],
    grips: [
      [0, -1],
      [1, 0],
    ],
    grow: ([u], along, across) => (u ? { width: 2 * along } : { height: -across }),
    turn: ["lean", 1, 180],
  },
  pendulum: {
    angle: (pendulum) => -pendulum.angle,
    box: ({ length, radius }) => [-radius, 0, radius, length + radius],
    grips: [
      [0, 1],
      [1, 0],
    ],
    grow: ([u], along, across) => (u ? { radius: along } : { length: across }),
    turn: ["angle", -1, 180],
  },
  goal: {
    box: ({ width, height }) => [-width / 2, -height / 2, width / 2, height / 2],
    grips: [...CORNERS, [0, -1], [1, 0], [0, 1], [-1, 0]],
    grow: ([u, v], along, across) => ({ ...(u && { width: 2 * u * along }), ...(v && { height: 2 * v * across }) }),
  },
};
const SIZES = ["length", "width", "height", "radius"];

const frameAngle = (thing) => radians(FRAMES[thing.type].angle?.(thing) ?? 0);
export const canTurn = (thing) => "turn" in FRAMES[thing.type];

/** The selection box's corners, the resize handles and the rotation handle. `pixel` is a screen pixel on the board. */
export function handlesOf(thing, pixel) {
  const { box, grips } = FRAMES[thing.type];
  const [left, top, right, bottom] = box(thing).map((edge, side) => edge + (side < 2 ? -9 : 9) * pixel);
  const side = ([u, v], beyond = 0) => {
    const along = u < 0 ? left : u > 0 ? right : 0;
    const middle = thing.type === "pendulum" ? thing.length : (top + bottom) / 2;
    return offset(thing, frameAngle(thing), along, (v < 0 ? top : v > 0 ? bottom : middle) + v * beyond);
  };
  const reach = 34 * pixel;
  const stalk = thing.type === "pendulum" ? [0, 1] : [0, -1];
  const spin = { ball: thing.direction, wheel: thing.phase - 90 }[thing.type];
  const round = (distance) => offset(thing, radians(spin), right + distance);
  return {
    outline: CORNERS.map((corner) => side(corner)),
    grips: grips.map((grip) => ({ grip, ...side(grip) })),
    stalk: canTurn(thing) ? (spin === undefined ? [side(stalk), side(stalk, reach)] : [round(0), round(reach)]) : null,
  };
}

/** The base level for a domino at x, y: a floor or level ramp within `reach`, or else y itself. */
export function seat({ x, y }, things, board, reach = SEAT_PX) {
  const shelves = things
    .filter((thing) => thing.type === "ramp" && thing.angle === 0 && Math.abs(thing.x - x) <= thing.length / 2)
    .map((ramp) => ramp.y - board.RAMP_THICKNESS / 2);
  const [nearest] = [board.FLOOR, ...shelves].sort((one, other) => Math.abs(one - y) - Math.abs(other - y));
  return Math.abs(nearest - y) <= reach ? nearest : y;
}

/** Dragging the thing itself, or along one `axis` ("x" or "y"). */
export function moved(thing, from, to, { snap = false, axis = null } = {}) {
  const axes = axis ? [axis] : ["x", "y"];
  return Object.fromEntries(
    axes.map((name) => [name, roundTo(thing[name] + to[name] - from[name], snap ? SNAP_PX : 1)]),
  );
}

/** Turning clockwise on screen by so many degrees. */
export function turnedBy(thing, degrees, { snap = false } = {}) {
  const [field, sign, limit] = FRAMES[thing.type].turn;
  return { [field]: wrap(roundTo(thing[field] + sign * degrees, snap ? SNAP_DEGREES : 1), limit) };
}

export const rotated = (thing, from, to, options) =>
  turnedBy(thing, degreesFrom(thing, to) - degreesFrom(thing, from), options);

/** Every size multiplied alike. */
const scaledBy = (thing, factor) =>
  Object.fromEntries(
    SIZES.filter((name) => name in thing).map((name) => [name, Math.round(thing[name] * factor * 100) / 100]),
  );

/** Dragging a resize handle. The pivot stays, so a resize is one change. With `keep`, so do the proportions. */
export function resized(thing, grip, from, to, { snap = false, keep = false, fields = {} } = {}) {
  const { along, across } = local(from, frameAngle(thing), to);
  const growth = Object.entries(FRAMES[thing.type].grow(grip, along, across));
  const sizes = growth.map(([name, change]) => [name, roundTo(thing[name] + change, snap ? SNAP_PX : 1)]);
  if (!keep) return Object.fromEntries(sizes);
  const [factor] = sizes.map(([name, size]) => size / thing[name]).sort((a, b) => Math.abs(b - 1) - Math.abs(a - 1));
  return scaledInRange(thing, factor, fields);
}

/** Like `scaledBy`, but all sizes stop together when one reaches its bound. That one goes past, for the server to say so. */
export function scaledInRange(thing, factor, fields) {
  const limits = SIZES.filter((name) => fields[name]).map((name) => [
    name,
    ...fields[name].bounds.map((bound) => bound / thing[name]),
  ]);
  const held = limits.reduce((value, [, low, high]) => clamp(value, low, high), factor);
  const [stopper] = limits.find(([, low, high]) => held !== factor && (held === low || held === high)) ?? [];
  return { ...scaledBy(thing, held), ...(stopper && { [stopper]: thing[stopper] * factor }) };
}

/** Where the tiles of a row go when it is dragged out from one x to another. */
export function rowBetween(fromX, toX, width, board) {
  const step = toX < fromX ? -ROW_SPACING : ROW_SPACING;
  const first = clamp(fromX, width / 2, board.WIDTH - width / 2);
  const count = 1 + Math.floor(Math.abs(toX - fromX) / ROW_SPACING);
  return Array.from({ length: count }, (_, n) => first + n * step).filter(
    (x) => x >= width / 2 && x <= board.WIDTH - width / 2,
  );
}

/**
 * The thing at or within `reach` of any of these points, with its distance; or null. Solid things come before the
 * see-through goal that they lie in, and what is drawn on top before what lies under it.
 */
export function pick(things, points, reach, board, pose = null) {
  const near = things.flatMap((thing) => {
    const pieces = piecesOf(thing, board, pose);
    // The gaps between a paddle's arms count as the wheel.
    if (thing.type === "wheel") pieces.push({ ...thing, length: 2 * thing.radius, width: 2 * thing.radius, angle: 0 });
    const distance = Math.min(...pieces.flatMap((piece) => points.map((point) => distanceTo(piece, point))));
    return distance <= reach ? [{ thing, distance }] : [];
  });
  const ORDER = ["ball", "domino", "pendulum", "ramp", "wheel", "goal"];
  const score = ({ thing, distance }) =>
    distance + (thing.type === "goal" ? reach / 2 : 0) + ORDER.indexOf(thing.type) / 100;
  return near.reverse().sort((one, other) => score(one) - score(other))[0] ?? null;
}
