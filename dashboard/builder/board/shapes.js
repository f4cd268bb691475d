// Pieces on the board, for every picture and for picking. Pure.
import { kindOf, planOf, radians } from "#dashboard/builder/board/blueprints.js";

export { radians };

/** How far in px an outline may cut inside a round edge. */
const ROUND_PX = 0.04;
const COIL_BENDS = 12;
/** A thing this near a fixed surface stands on it. */
const STANDS_PX = 1;
const TURN = 2 * Math.PI;

/**
 * The point `along` and `across` from an origin, in axes turned clockwise by `angle`.
 * @param {Point} origin @param {number} angle @param {number} along @param {number} across
 */
export function offset({ x, y }, angle, along, across = 0) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + along * cos - across * sin, y: y + along * sin + across * cos };
}

/** The reverse of `offset`. @param {Point} origin @param {number} angle @param {Point} point */
export function local(origin, angle, point) {
  const { x, y } = offset({ x: 0, y: 0 }, -angle, point.x - origin.x, point.y - origin.y);
  return { along: x, across: y };
}

/** @param {Point} one @param {Point} other */
export const between = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * The place on the board of an `[along, across]` in the frame of a thing's handles.
 * @param {Thing} thing @param {Pair} place
 */
export const framePoint = (thing, [along, across]) =>
  offset(thing, radians(planOf(thing).handles.angle), along, across);

/**
 * A function of one object that is worked out once for each.
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} workOut @returns {(key: Key) => Value}
 */
export function remembered(workOut) {
  const known = new WeakMap();
  return (key) => known.get(key) ?? known.set(key, workOut(key)).get(key);
}

/** @param {Piece} piece @param {Pose} pose @returns {Piece} */
function placed(piece, { x, y, angle, travel, rocker }) {
  const turn = piece.turns ? angle : 0;
  const pivot = turn < 0 ? -rocker : rocker;
  const centre = offset({ x: x + pivot, y }, radians(turn), piece.x - pivot, piece.y);
  return {
    ...piece,
    x: centre.x + piece.slide[0] * travel,
    y: centre.y + piece.slide[1] * travel,
    length: piece.length + piece.stretch * travel,
    angle: radians(piece.angle + turn + piece.spin * travel),
    sweep: radians(piece.sweep),
  };
}

/** @param {Thing} thing @param {Pose} pose */
const posed = (thing, pose) => ({
  pose,
  pieces: planOf(thing).pieces.flatMap((piece) => (piece.prop ? [] : placed(piece, pose))),
});
/** @type {(thing: Thing) => Record<"start" | "latest", ReturnType<typeof posed>>} */
const placings = remembered((thing) => {
  const start = posed(thing, planOf(thing).pose);
  return { start, latest: start };
});

/**
 * A thing's pieces at the start or, given the poses of samples.js, at a moment. The same array while it is still.
 * @param {Thing} thing @param {Poses | null} poses
 */
export function piecesOf(thing, poses = null) {
  const [known, moved] = [placings(thing), poses?.get(thing.id)];
  if (!moved) return known.start.pieces;
  /** @type {Values} */
  const shown = known.latest.pose;
  if (Object.entries(moved).some(([name, value]) => shown[name] !== value)) {
    known.latest = posed(thing, { ...known.start.pose, ...moved });
  }
  return known.latest.pieces;
}

/** @param {Thing} thing */
export const colourOf = (thing) => planOf(thing).pieces[0].look.colour;

/** @type {(things: Thing[]) => Piece[]} */
const fixedPiecesOf = remembered((things) =>
  things.filter((thing) => !kindOf(thing).motion).flatMap((thing) => piecesOf(thing)),
);
/** @type {(thing: Thing) => Piece[]} */
const propsOf = remembered((thing) => {
  const { pieces, pose } = planOf(thing);
  return pieces.filter(({ prop }) => prop).map((piece) => placed(piece, pose));
});

/**
 * All the pieces that never move in a run, with the props of whatever has nothing fixed to stand on.
 * @param {Thing[]} things @param {number} floor
 */
export function scenery(things, floor) {
  const fixed = fixedPiecesOf(things);
  /** @param {Thing} thing */
  function stands(thing) {
    const foot = { x: thing.x, y: thing.y + (planOf(thing).base ?? 0) };
    return floor - foot.y <= STANDS_PX || fixed.some((piece) => piece.solid && distanceTo(piece, foot) <= STANDS_PX);
  }
  return [...fixed, ...things.flatMap((thing) => (propsOf(thing).length && !stands(thing) ? propsOf(thing) : []))];
}

/** @param {Thing[]} things @param {Poses | null} poses */
export const movingPieces = (things, poses) =>
  things.flatMap((thing) => (kindOf(thing).motion ? piecesOf(thing, poses) : []));

/** @param {Piece[]} some @param {Piece[]} others */
export const samePieces = (some, others) =>
  some.length === others.length && some.every((piece, index) => piece === others[index]);

/** @param {Piece[]} pieces */
export const backToFront = (pieces) => [...pieces].sort((one, other) => one.look.layer - other.look.layer);

/** @param {Point} centre @param {number} radius @param {number} from @param {number} sweep */
function arcPoints(centre, radius, from, sweep) {
  if (radius <= 0) return [centre];
  const steps = Math.ceil(Math.abs(sweep) / Math.sqrt((8 * ROUND_PX) / radius));
  return Array.from({ length: steps + 1 }, (_, step) => offset(centre, from + (sweep * step) / steps, radius));
}

/** @param {Piece} piece */
function trackOutline(piece) {
  const { angle, sweep } = piece;
  const [radius, half] = [piece.length / 2, piece.width / 2];
  return [
    ...arcPoints(piece, radius + half, angle, sweep),
    ...arcPoints(offset(piece, angle + sweep, radius), half, angle + sweep, Math.PI),
    ...arcPoints(piece, radius - half, angle + sweep, -sweep),
    ...arcPoints(offset(piece, angle, radius), half, angle + Math.PI, Math.PI),
  ];
}

/** A zigzag, there and back. @param {Piece} piece */
function coilOutline(piece) {
  /** @param {number} share @param {number} side */
  const at = (share, side) => offset(piece, piece.angle, (share - 0.5) * piece.length, (side * piece.width) / 2);
  const bends = Array.from({ length: COIL_BENDS }, (_, bend) => at((bend + 0.5) / COIL_BENDS, bend % 2 ? 1 : -1));
  return [at(0, 0), ...bends, at(1, 0), ...bends.reverse()];
}

/** A closed polygon round any piece. @type {(piece: Piece) => Point[]} */
export const outlineOf = remembered((piece) => {
  if (piece.sweep) return trackOutline(piece);
  if (piece.look.form === "coil") return coilOutline(piece);
  const { angle, rounding } = piece;
  const [along, across] = [piece.length / 2 - rounding, piece.width / 2 - rounding];
  return [1, -1, -1, 1].flatMap((side, corner) => {
    const centre = offset(piece, angle, side * along, corner < 2 ? across : -across);
    return arcPoints(centre, rounding, angle + (corner * TURN) / 4, TURN / 4);
  });
});

/** @param {Point[]} points */
export function boxAround(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

/** @param {Piece[]} pieces */
export const boxOf = (pieces) => boxAround(pieces.flatMap(outlineOf));

/**
 * How a piece is painted flat: how opaque its inside is, and its edge's width, dashes and any `edge` colour of its own.
 * @param {Piece} piece
 */
export function paintOf({ look }) {
  if (look.form === "zone") return { fill: 0.16, line: 2, dash: [7, 4] };
  if (look.form === "coil") return { fill: 0, line: 2.2, dash: [] };
  if (look.edged) return { fill: 1, line: 1, dash: [], edge: "board" };
  return look.faint ? { fill: 0.3, line: 2.5, dash: [] } : { fill: 1, line: 0, dash: [] };
}

/** How far a point is outside a piece; 0 inside it. @param {Piece} piece @param {Point} point */
export function distanceTo(piece, point) {
  const { along, across } = local(piece, piece.angle, point);
  const { length, width, rounding, sweep } = piece;
  if (sweep) {
    const turn = (Math.atan2(across, along) + TURN) % TURN;
    const nearest = turn <= sweep ? turn : turn - sweep < TURN - turn ? sweep : 0;
    return Math.max(between(offset(piece, piece.angle + nearest, length / 2), point) - width / 2, 0);
  }
  /** @param {number} distance @param {number} size */
  const beyond = (distance, size) => Math.max(Math.abs(distance) - size / 2 + rounding, 0);
  return Math.max(Math.hypot(beyond(along, length), beyond(across, width)) - rounding, 0);
}
