// Pieces on the board, for every picture and for picking. Pure.
import { kindOf, planOf, radians } from "#dashboard/builder/board/blueprints.js";
import { hung, pathOf, stopAt, strung } from "#dashboard/builder/board/cords.js";
import { between, local, offset } from "#dashboard/builder/board/points.js";
import { meshed, toothedOutline, toothPhases } from "#dashboard/builder/board/teeth.js";

/** @import {Stop} from "#dashboard/builder/board/cords.js" */

export { between, local, offset, radians };

/** How far in px an outline may cut inside a round edge. */
const ROUND_PX = 0.04;
const COIL_BENDS = 12;
const BLADE_POINTS = 32;
/** A thing this near a fixed surface stands on it. */
const STANDS_PX = 1;
const TURN = 2 * Math.PI;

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

/** The point that a part turns about. @param {Pose} pose @param {number} turn */
const pivotOf = ({ rocker }, turn) => (turn < 0 ? -rocker : rocker);

/** @param {Piece} piece @param {Pose} pose @returns {Piece} */
function placed(piece, pose) {
  const [turn, travel] = [piece.turns ? pose.angle : 0, pose.travel + (piece.counterweight ? pose.slack : 0)];
  const pivot = pivotOf(pose, turn);
  const centre = offset({ x: pose.x + pivot, y: pose.y }, radians(turn), piece.x - pivot, piece.y);
  return {
    ...piece,
    x: centre.x + piece.slide[0] * travel,
    y: centre.y + piece.slide[1] * travel,
    length: piece.length + piece.stretch * travel,
    angle: radians(piece.angle + turn + piece.spin * travel),
    sweep: radians(piece.sweep),
  };
}

/** What the things of one design make of each other. */
const joiningOf = remembered((/** @type {Thing[]} */ things) => {
  const anchors = things.flatMap((thing) => (kindOf(thing).hinges ? planOf(thing).anchors : []));
  /** @type {Map<string | null, Thing>} */
  const byId = new Map(things.map((thing) => [thing.id, thing]));
  return { byId, held: new Set(anchors.map(({ on }) => on)), phases: toothPhases(things) };
});
/** @type {(thing: Thing) => Thing} */
const ableToTurn = remembered((thing) => ({ ...thing, ...planOf(thing).able_to_turn }));
/** @type {Thing[]} */
const ALONE = [];

/**
 * Where a point on a thing has gone, and the degrees through which it has turned.
 * @param {Stop} stop @param {Poses | null} poses @param {Thing[]} things
 */
function carried(stop, poses, things) {
  const holder = joiningOf(things).byId.get(stop.on);
  const moved = holder && poses?.get(holder.id);
  if (!moved) return { ...stop, turn: 0 };
  const start = planOf(holder).pose;
  const now = { ...start, ...moved };
  const [before, after] = [pivotOf(start, start.angle), pivotOf(now, now.angle)];
  const { along, across } = local(offset(start, 0, before), radians(start.angle), stop);
  const place = offset(offset(now, 0, after), radians(now.angle), along + before - after, across);
  return { ...stop, ...place, turn: now.angle - start.angle };
}

/**
 * A thing's pose at a moment. What is fixed on another is carried by it.
 * @param {Thing} thing @param {Poses | null} poses @param {Thing[]} things @returns {Pose}
 */
export function poseOf(thing, poses, things) {
  const { pose, anchors } = planOf(thing);
  const own = { ...pose, ...poses?.get(thing.id) };
  if (anchors.length === 0) return own;
  const { x, y, turn } = carried(stopAt(anchors[0]), poses, things);
  return { ...own, x, y, angle: pose.angle + turn };
}

/** @typedef {{key: unknown[], all: Piece[], pieces: Piece[]}} Placing `key` is all that the pieces came from. */
/** @type {(thing: Thing) => Partial<Record<"start" | "latest", Placing>>} */
const placings = remembered(() => ({}));

/** @param {Thing} given @param {Poses | null} poses @param {Thing[]} things */
function placing(given, poses, things) {
  const { byId, held, phases } = joiningOf(things);
  const thing = held.has(given.id) && planOf(given).able_to_turn ? ableToTurn(given) : given;
  const [plan, known, pose] = [planOf(thing), placings(thing), poseOf(thing, poses, things)];
  const [path, phase] = [
    plan.route && pathOf(thing, byId).map((it) => carried(it, poses, things)),
    phases.get(thing.id),
  ];
  const key = [pose.x, pose.y, pose.angle, pose.travel, pose.slack, pose.idle, phase];
  for (const { x, y, drum } of path ?? []) key.push(x, y, drum);
  const same = [known.start, known.latest].find(
    (it) => it?.key.length === key.length && it.key.every((value, at) => value === key[at]),
  );
  if (same) return same;
  const own = plan.pieces.filter(({ prop, acts }) => !prop && !(acts && pose.idle)).map((piece) => placed(piece, pose));
  let all = own;
  if (path) all = strung(own, path, pose.slack);
  else if (own[0]?.look.form === "gear") own[0] = meshed(own[0], phase ?? 0);
  else if (pose.slack) all = own.flatMap((piece) => hung(piece, pose.slack));
  return (known[poses ? "latest" : "start"] = { key, all, pieces: all.filter(({ backdrop }) => !backdrop) });
}

/**
 * A thing's pieces at the start or, given the poses of samples.js, at a moment. The same array while it is still.
 * Given the `things` of its design, it goes with what it is fixed on, and a rope runs over its sheaves. A push that is
 * idle has none. model/designs/drawing.py does the same.
 * @param {Thing} thing @param {Poses | null} poses @param {Thing[]} things
 */
export const piecesOf = (thing, poses = null, things = ALONE) => placing(thing, poses, things).pieces;

/** Of a whole design. @param {Thing[]} things @param {Poses | null} poses */
export const allPieces = (things, poses = null) => things.flatMap((thing) => piecesOf(thing, poses, things));

/** A piece of a rope or coil whose middle is clear of its ends and sheaves. @param {Thing} thing @param {Poses | null} poses @param {Thing[]} things */
export function middleOf(thing, poses, things) {
  const lines = piecesOf(thing, poses, things).filter((piece, _, [first]) => piece.look === first.look);
  const legs = (planOf(thing).route?.length ?? 0) + 1;
  // Of its first leg, so that it does not leap from one to another as they lengthen.
  return lines[Math.floor(lines.length / legs / 2)];
}

/** Whether a run can change how it looks. @type {(thing: Thing) => boolean} */
const changes = remembered((thing) => {
  const { anchors, pieces } = planOf(thing);
  return Boolean(kindOf(thing).motion) || anchors.length > 0 || pieces.some(({ acts }) => acts);
});

/** @param {Thing} thing */
export const colourOf = (thing) => planOf(thing).pieces[0].look.colour;

/** The floor and the walls, which are no thing, are wooden. @param {Thing | undefined} thing */
export const materialOf = (thing) => (thing ? planOf(thing).pieces[0].look.material : "wood");

/** @type {(things: Thing[]) => Piece[]} */
const fixedPiecesOf = remembered((things) =>
  things.filter((thing) => !changes(thing)).flatMap((thing) => piecesOf(thing)),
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
  things.flatMap((thing) => (changes(thing) ? placing(thing, poses, things).all : []));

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

/** Two blades, seen from the side. @param {Piece} piece */
const bladesOutline = (piece) =>
  Array.from({ length: BLADE_POINTS }, (_, step) => {
    const turn = (TURN * step) / BLADE_POINTS;
    const out = Math.sin(turn);
    return offset(
      piece,
      piece.angle,
      (piece.length * Math.sin(2 * turn) * Math.abs(out)) / 1.54,
      (piece.width * out) / 2,
    );
  });

/** @param {Piece} piece */
const pointOutline = (piece) =>
  [0, 1, -1].map((side) => offset(piece, piece.angle, (side ? -0.5 : 0.5) * piece.length, (side * piece.width) / 2));

// prettier-ignore
/** As `BELL_SIDE` in pieces.py. */
const BELL_SIDE = [[0, -1], [0.4, -0.95], [0.72, -0.78], [0.92, -0.5], [1, -0.15], [1.04, 0.25], [1.14, 0.6], [1.3, 0.85], [1.46, 1]];

/** @param {Piece} piece */
const bellOutline = (piece) =>
  [...BELL_SIDE, ...BELL_SIDE.map(([u, v]) => [-u, v]).reverse()].map(([u, v]) =>
    offset(piece, piece.angle, (u * piece.length) / 2, (v * piece.width) / 2),
  );

/** @type {Partial<Record<Look["form"], (piece: Piece) => Point[]>>} */
const OUTLINES = {
  coil: coilOutline,
  gear: toothedOutline,
  blades: bladesOutline,
  point: pointOutline,
  bell: bellOutline,
};

/** A closed polygon round any piece. @type {(piece: Piece) => Point[]} */
export const outlineOf = remembered((piece) => {
  if (piece.sweep) return trackOutline(piece);
  const own = OUTLINES[piece.look.form];
  if (own) return own(piece);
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

/** Whether any side of a polygon touches a box. @param {Point[]} polygon @param {Box} box */
export function touchesBox(polygon, { left, top, right, bottom }) {
  return polygon.some((end, index) => {
    const start = polygon[(index || polygon.length) - 1];
    let [enters, leaves] = [0, 1];
    for (const [axis, low, high] of /** @type {const} */ ([
      ["x", left, right],
      ["y", top, bottom],
    ])) {
      const [one, other] = [low, high].map((edge) => (edge - start[axis]) / (end[axis] - start[axis] || 1e-12));
      [enters, leaves] = [Math.max(enters, Math.min(one, other)), Math.min(leaves, Math.max(one, other))];
    }
    return enters <= leaves;
  });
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
