// Fitting a thing to what is around it: standing it on a level surface, and joining tracks in line. Pure.
import { kindOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { heading } from "#dashboard/builder/board/points.js";
import { between, boxOf, distanceTo, framePoint, local, offset, piecesOf } from "#dashboard/builder/board/shapes.js";
import { mainDial, tidy, wrap } from "#dashboard/builder/gestures/geometry.js";

/** A dragged thing that is let go this near a surface stands on it, and an end this near another joins it. */
export const SEAT_PX = 12;
export const JOIN_PX = 16;
/** Within these, in px and degrees, it is standing or joined already. The engine feels no such join. */
export const FITS_PX = 0.5;
const FITS_DEGREES = 1;

/**
 * The flat span and the level of a piece's top (`side` -1) or bottom (1); null if it has no level face.
 * @param {Piece} piece @param {number} side
 */
function face(piece, side) {
  const quarters = piece.angle / (Math.PI / 2);
  if (!piece.solid || piece.sweep || Math.abs(quarters - Math.round(quarters)) > 1e-9) return null;
  const [wide, tall] = Math.round(quarters) % 2 ? [piece.width, piece.length] : [piece.length, piece.width];
  const half = wide / 2 - piece.rounding;
  return { left: piece.x - half, right: piece.x + half, level: piece.y + (side * tall) / 2 };
}

/**
 * The y at which a thing stands on the floor or on top of one of `others`, if that is within `reach`; else null.
 * @param {Thing} thing @param {Thing[]} others @param {BoardSizes} board @param {number} reach
 */
export function seat(thing, others, board, reach = SEAT_PX) {
  const { base } = planOf(thing);
  if (base === null) return null;
  const [own] = piecesOf(thing);
  const foot = face(own, 1) ?? (own.rounding ? { left: own.x, right: own.x } : boxOf([own]));
  const tops = others
    .flatMap((other) => piecesOf(other).flatMap((piece) => face(piece, -1) ?? []))
    .filter(({ left, right }) => left < right && left <= foot.right && foot.left <= right);
  /** @param {number} level */
  const gap = (level) => Math.abs(level - base - thing.y);
  const [nearest] = [board.FLOOR, ...tops.map(({ level }) => level)].sort((one, other) => gap(one) - gap(other));
  // Rounded upward on the board, so that it is never inside what it stands on.
  return gap(nearest) <= reach ? Math.floor(tidy((nearest - base) * 1e4) + 1e-4) / 1e4 : null;
}

/**
 * The place at which a ball rests on a drawn track that it is within `reach` of, or null.
 * @param {Thing} ball @param {Thing[]} others @param {number} reach @returns {Point | null}
 */
export function restingOnTrack(ball, others, reach) {
  const { seat, pieces } = planOf(ball);
  if (seat === null || pieces[0].look.form !== "sphere") return null;
  const tracks = others.filter((thing) => kindOf(thing).drawn).flatMap((thing) => piecesOf(thing));
  const places = tracks
    .filter((piece) => distanceTo(piece, ball) <= seat + reach)
    .map((piece) => {
      const { along } = local(piece, piece.angle, ball);
      const foot = piece.sweep
        ? offset(piece, heading(piece, ball), piece.length / 2)
        : offset(piece, piece.angle, along);
      // A hair clear, so that rounding does not put it inside.
      return offset(foot, heading(foot, ball), seat + piece.width / 2 + 0.001);
    })
    .filter((place) => Math.abs(Math.min(...tracks.map((it) => distanceTo(it, place))) - seat - 0.001) < 0.0005);
  const [place] = places.sort((one, other) => between(one, ball) - between(other, ball));
  return place ? { x: Number(place.x.toFixed(4)), y: Number(place.y.toFixed(4)) } : null;
}

/** Of things that move as one, that on which they stand. @param {Thing[]} things */
export function lowestOf(things) {
  /** @param {Thing} thing */
  const footing = (thing) => thing.y + (planOf(thing).base ?? -1e6);
  return [...things].sort((one, other) => footing(other) - footing(one))[0];
}

/** @param {Thing} thing @returns {TrackEnd[]} */
export const trackEndsOf = (thing) =>
  planOf(thing).track_ends.map(({ at, outward, give }) => ({
    ...framePoint(thing, at),
    outward: outward + planOf(thing).handles.angle,
    give,
    thing,
  }));

/** @param {TrackEnd} end @param {TrackEnd} other */
const misalignment = (end, other) => wrap(other.outward + 180 - end.outward, 180);

/** @param {Thing} thing @param {Thing[]} others */
function pairsOfEnds(thing, others) {
  const theirs = others.flatMap(trackEndsOf);
  return trackEndsOf(thing)
    .flatMap((end) => theirs.map((to) => ({ to, gap: between(end, to), turn: misalignment(end, to), give: end.give })))
    .sort((one, other) => one.gap - other.gap);
}

/**
 * The values that turn a track by `turn` degrees and put the end which then faces `to` on it.
 * @param {Thing} thing @param {TrackEnd} to @param {number} turn @returns {Values}
 */
function joinedTo(thing, to, turn) {
  const { field, sign, wraps } = mainDial(thing);
  const turned = { ...thing, [field]: tidy(wrap(thing[field] + sign * turn, wraps ?? Infinity)) };
  // Both ends of a U face the same way.
  const [end] = trackEndsOf(turned).sort(
    (one, other) =>
      Math.round(Math.abs(misalignment(one, to)) - Math.abs(misalignment(other, to))) ||
      between(one, to) - between(other, to),
  );
  const { x, y } = offset(thing, 0, to.x - end.x, to.y - end.y);
  return { [field]: turned[field], x: Number(x.toFixed(2)), y: Number(y.toFixed(2)) };
}

/**
 * `{values, to}` that join a track in line to the nearest end within `reach`, or null. `forced` turns it any way.
 * @param {Thing} thing @param {Thing[]} others @param {{reach?: number, forced?: boolean}} options
 */
export function join(thing, others, { reach = JOIN_PX, forced = false } = {}) {
  const found = pairsOfEnds(thing, others).find(
    ({ gap, turn, give, to }) => gap <= reach && (forced || Math.abs(turn) <= Math.max(give, to.give)),
  );
  return found ? { values: joinedTo(thing, found.to, found.turn), to: found.to } : null;
}

/**
 * For a thing that is about to change its shape: a function from its new values to those that also keep it standing
 * where it stands, or joined where it is joined.
 * @param {Thing} thing @param {Thing[]} others @param {BoardSizes} board @returns {(changed: Thing) => Partial<Point>}
 */
export function keepingFit(thing, others, board) {
  const joint = pairsOfEnds(thing, others).find(({ gap, turn }) => gap <= FITS_PX && Math.abs(turn) <= FITS_DEGREES);
  const stands = seat(thing, others, board, FITS_PX) !== null;
  return (changed) => {
    if (joint) return (({ x, y }) => ({ x, y }))(joinedTo(changed, joint.to, 0));
    const sunk = stands ? Number(planOf(changed).base) - Number(planOf(thing).base) : 0;
    return sunk ? { y: seat({ ...changed, y: thing.y - sunk }, others, board) ?? thing.y } : {};
  };
}
