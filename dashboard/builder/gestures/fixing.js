// Where a pin, an end of a rope, a sheave or a gear goes when it is held at a point, and what it is then on. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { holdersOf, kindOf, planOf, sizes } from "#dashboard/builder/board/blueprints.js";
import { between, distanceTo, local, offset, piecesOf, radians } from "#dashboard/builder/board/shapes.js";
import { endsOf, isCord, isHinge, rimOf, spotOf } from "#dashboard/builder/gestures/carrying.js";
import { distanceToLine, tidy } from "#dashboard/builder/gestures/geometry.js";

/** @typedef {Point & {on: string}} Spot It is on the backboard if `on` is empty. */

/** From this near, in px, a thing comes into line with a sheave, and a gear into mesh. */
export const LINE_UP_PX = 16;
/** A pin this near a round thing's centre is its axle, however closely the board is looked at. */
const AXLE_PX = 14;
const SQUARE_DEGREES = 5;

/** The piece that other parts are fixed to. @param {Thing} thing */
export const bodyOf = (thing) => piecesOf(thing)[0];
/** @param {Thing} thing */
const isRound = (thing) => bodyOf(thing).length === 2 * bodyOf(thing).rounding;
/** @param {Thing} thing */
const isFree = (thing) => kindOf(thing).motion === "tracks" && planOf(thing).base !== null;
/** @param {Point} point */
const rounded = ({ x, y }) => ({ x: Number(x.toFixed(5)), y: Number(y.toFixed(5)) });
/** @template Item @param {Item[]} items @param {(item: Item) => number} distance @returns {Item | undefined} */
export const nearest = (items, distance, reach = Infinity) =>
  items.filter((item) => distance(item) <= reach).sort((one, other) => distance(one) - distance(other))[0];

/**
 * What an end can be on within `reach` of a point: the nearest first, and of those under it the smallest.
 * @param {End} end @param {Thing[]} things @param {Point} point @param {number} reach
 */
function holdersAt(end, things, point, reach) {
  return things
    .filter(({ type }) => end.kinds.includes(type))
    .map((thing) => ({
      thing,
      gap: distanceTo(bodyOf(thing), point),
      size: bodyOf(thing).length * bodyOf(thing).width,
    }))
    .filter(({ gap }) => gap <= reach + 1e-6)
    .sort((one, other) => one.gap - other.gap || one.size - other.size)
    .map(({ thing }) => thing);
}

/** The point itself, or the nearest one on a thing. @param {Thing} thing @param {Point} point */
function onto(thing, point) {
  const piece = bodyOf(thing);
  const { along, across } = local(piece, piece.angle, point);
  const [long, wide] = [piece.length / 2 - piece.rounding, piece.width / 2 - piece.rounding];
  const core = offset(piece, piece.angle, clamp(along, -long, long), clamp(across, -wide, wide));
  const share = Math.min(piece.rounding / between(core, point) || 0, 1);
  return offset(core, 0, share * (point.x - core.x), share * (point.y - core.y));
}

/** Its centre and the middles of its edges, or a rod's ends. @param {Thing} thing @returns {Point[]} */
function landmarksOf(thing) {
  const piece = bodyOf(thing);
  const [long, wide] = [piece.length / 2 - piece.rounding, piece.width / 2 - piece.rounding];
  return [0, 1, -1].flatMap((side) => [
    offset(piece, piece.angle, side * long),
    offset(piece, piece.angle, 0, side * wide),
  ]);
}

/** A wheel need only overlap its chassis. @param {End} end @param {Thing[]} things @param {Thing} wheel */
export const chassisFor = (end, things, wheel) =>
  holdersAt(end, things, bodyOf(wheel), bodyOf(wheel).rounding - 1).filter(({ id }) => id !== wheel.id);

/**
 * A pin or glue: its place and the things that it is on, or null over none. The first is the wheel, or the smaller.
 * @param {Thing} part @param {Thing[]} things @param {Point} point @param {number} reach
 * @returns {(Point & {on: string[]}) | null}
 */
export function hingeAt(part, things, point, reach) {
  const [end] = endsOf(part);
  const near = holdersAt(end, things, point, reach);
  if (near.length === 0) return null;
  // Things that only touch can be joined at their seam.
  const place = onto(near[0], point);
  const under = holdersAt(end, things, place, Math.min(reach / 2, AXLE_PX / 2));
  /** @param {Thing} thing */
  const offCentre = (thing) => between(bodyOf(thing), point);
  const wheel = nearest(near.filter(isRound), offCentre, reach && Math.max(reach, AXLE_PX));
  if (wheel) {
    const others = rimOf(wheel) ? holdersAt(end, things, wheel, 0) : chassisFor(end, things, wheel);
    return { ...rounded(bodyOf(wheel)), on: [wheel.id, others.find((it) => it !== wheel)?.id ?? ""] };
  }
  const middle = nearest(under, offCentre, reach / 2);
  const isOnAll = middle && under.every((it) => distanceTo(bodyOf(it), bodyOf(middle)) === 0);
  return { ...rounded(isOnAll ? bodyOf(middle) : place), on: [under[0].id, under[1]?.id ?? ""] };
}

/**
 * One end of a part: on a thing, at a landmark if one is near; or else on the backboard. A rope ends on a gear's drum.
 * @param {Thing} part @param {End} end @param {Thing[]} things @param {Point} point @param {number} reach
 * @returns {Spot}
 */
export function endAt(part, end, things, point, reach) {
  const [holder] = holdersAt(end, things, point, end.backboard ? Math.min(reach, LINE_UP_PX) / 2 : reach);
  if (!holder) return { x: point.x, y: point.y, on: "" };
  const drum = planOf(holder).winch?.radius;
  if (drum && kindOf(part).over) {
    const share = between(holder, point) > Math.max(drum / 2, reach) ? drum / between(holder, point) : 0;
    return { ...rounded(offset(holder, 0, share * (point.x - holder.x), share * (point.y - holder.y))), on: holder.id };
  }
  const pull = reach && isRound(holder) ? Math.max(reach, AXLE_PX) : reach;
  const landmark = nearest(landmarksOf(holder), (it) => between(it, point), pull);
  return { ...rounded(landmark ?? onto(holder, point)), on: holder.id };
}

/** @param {End} end @param {Spot} spot @returns {Changes} */
export const valuesOfEnd = (end, { x, y, on }) => ({ [end.on]: on, [end.x]: x, [end.y]: y });

/** The ids of the sheaves that it runs over. @param {Thing} cord @returns {string[]} */
export const sheavesOf = (cord) => planOf(cord).route ?? [];

/** Whether a rope could run over this too. @param {Thing} cord @param {Thing} thing */
export function canRunOver(cord, thing) {
  const [{ over }, ids] = [kindOf(cord), sheavesOf(cord)];
  return Boolean(over && over.kinds.includes(thing.type) && !ids.includes(thing.id) && ids.length < over.most);
}

/** Its ends, with its sheaves between them. @param {Thing} cord @param {Thing[]} things @returns {Point[]} */
export function pointsOf(cord, things) {
  const [first, last] = endsOf(cord).map((end) => spotOf(cord, end));
  return [first, ...sheavesOf(cord).flatMap((id) => things.find((thing) => thing.id === id) ?? []), last];
}

/** The number of its leg that is nearest to a point. @param {Thing} cord @param {Thing[]} things @param {Point} point */
export function legAt(cord, things, point) {
  const points = pointsOf(cord, things);
  const gaps = points.slice(1).map((to, leg) => distanceToLine([points[leg], to], point));
  return gaps.indexOf(Math.min(...gaps));
}

/**
 * The values that bring ends into line: one on the backboard with what comes next, one on a thing level with a sheave.
 * @param {Thing} cord @param {Thing[]} things @param {End[]} ends @returns {Changes}
 */
export function linedUp(cord, things, ends = endsOf(cord)) {
  const points = pointsOf(cord, things);
  /** @type {Changes} */
  const values = {};
  for (const end of ends) {
    const [spot, next] = end.x === endsOf(cord)[0].x ? points : [...points].reverse();
    const holder = things.find(({ id }) => id === cord[end.on]);
    const [across, down] = [Math.abs(next.x - spot.x), Math.abs(next.y - spot.y)];
    if (Math.min(across, down) > LINE_UP_PX || Math.max(across, down) < 3 * LINE_UP_PX) continue;
    if (!holder) {
      Object.assign(spot, across < down ? { x: next.x } : { y: next.y });
      Object.assign(values, { [end.x]: spot.x, [end.y]: spot.y });
    } else if (points.length > 2 && down < across && !rimOf(holder)) {
      if (distanceTo(bodyOf(holder), { x: spot.x, y: next.y }) < 1e-6) values[end.y] = next.y;
    }
  }
  return values;
}

/**
 * The values of a rope that runs over these sheaves.
 * @param {Thing} rope @param {Thing[]} things @param {string[]} ids @returns {Changes}
 */
export function runningOver(rope, things, ids) {
  const values = { [kindOf(rope).over?.field ?? ""]: ids };
  const tied = endsOf(rope).filter(({ on }) => rope[on]);
  return { ...values, ...linedUp({ ...rope, ...values }, things, tied) };
}

/**
 * The same, with one more sheave on a leg.
 * @param {Thing} rope @param {Thing[]} things @param {Thing} sheave @param {number} leg
 */
export function threaded(rope, things, sheave, leg = legAt(rope, things, sheave)) {
  const ids = sheavesOf(rope);
  const all = [sheave, ...things.filter(({ id }) => id !== sheave.id)];
  return runningOver(rope, all, [...ids.slice(0, leg), sheave.id, ...ids.slice(leg)]);
}

/** The nearest rope that a sheave could take. @param {Thing} sheave @param {Thing[]} ropes @param {Thing[]} things @param {number} reach */
export const ropeNear = (sheave, ropes, things, reach) =>
  nearest(
    ropes.filter((rope) => canRunOver(rope, sheave)),
    (rope) => distanceToLine(pointsOf(rope, things), sheave),
    reach,
  );

/** The thing whose axle a pin or glue is, if that is a wheel. @param {Thing} hinge @param {Thing[]} things */
export const wheelOn = (hinge, things) =>
  things.find(
    (it) => holdersOf(hinge).includes(it.id) && isRound(it) && isFree(it) && between(it, hinge) <= sizes().MESH_GAP,
  );

/**
 * A point for a sheave: level with, or straight above, a near end of a rope or centre of a thing. With those guides.
 * @param {Point} point @param {Thing[]} things @param {number} reach
 */
export function inLine(point, things, reach) {
  const wheels = things.filter(isHinge).map((hinge) => wheelOn(hinge, things));
  const ends = things.filter(isCord).flatMap((cord) => endsOf(cord).map((end) => spotOf(cord, end)));
  const all = [...ends, ...things.filter((thing) => isFree(thing) && !wheels.includes(thing))];
  const far = all.filter((it) => between(it, point) > 3 * LINE_UP_PX);
  const [plumb, level] = /** @type {const} */ (["x", "y"]).map((axis) =>
    nearest(far, (it) => Math.abs(it[axis] - point[axis]), Math.min(reach, LINE_UP_PX)),
  );
  const place = { x: plumb?.x ?? point.x, y: level?.y ?? point.y };
  return { place, lines: [plumb, level].flatMap((it) => (it ? [[it, place]] : [])) };
}

/** The sheave that a ball or block is nearly straight under. @param {Thing} thing @param {Thing[]} sheaves */
export const sheaveAbove = (thing, sheaves) =>
  nearest(
    isFree(thing) ? sheaves.filter(({ y }) => y < thing.y - LINE_UP_PX) : [],
    ({ x }) => Math.abs(x - thing.x),
    LINE_UP_PX,
  );

/**
 * The place of a gear on a near gear's axle, or in mesh with one or two; or null.
 * @param {Thing} gear @param {Thing[]} others @param {number} reach
 * @returns {{values: Point, gears: Thing[], sharesAxle: boolean} | null}
 */
export function meshed(gear, others, reach = LINE_UP_PX) {
  const gears = rimOf(gear) ? others.filter(rimOf) : [];
  /** @param {Thing} other */
  const apart = (other) => rimOf(gear) + rimOf(other);
  /** @param {Thing} other @param {Point} place */
  const gap = (other, place = gear) => Math.abs(between(place, other) - apart(other));
  const [axle, first] = [nearest(gears, (it) => between(it, gear), reach), nearest(gears, gap, reach)];
  if (axle && !(first && gap(first) < between(axle, gear)))
    return { values: { x: axle.x, y: axle.y }, gears: [axle], sharesAxle: true };
  if (!first) return null;
  const degrees = (Math.atan2(gear.y - first.y, gear.x - first.x) * 180) / Math.PI;
  const square = tidy(Math.round(degrees / 90) * 90);
  const place = offset(first, radians(Math.abs(degrees - square) <= SQUARE_DEGREES ? square : degrees), apart(first));
  for (const second of gears.filter((it) => between(it, first) > sizes().MESH_GAP && gap(it, place) <= LINE_UP_PX)) {
    const [span, towards] = [between(first, second), Math.atan2(second.y - first.y, second.x - first.x)];
    const aside = Math.acos((span ** 2 + apart(first) ** 2 - apart(second) ** 2) / (2 * span * apart(first)));
    const both = [aside, -aside].map((turn) => offset(first, towards + turn, apart(first)));
    const found = nearest(both, (it) => between(it, place), LINE_UP_PX);
    if (found) return { values: rounded(found), gears: [first, second], sharesAxle: false };
  }
  return { values: rounded(place), gears: [first], sharesAxle: false };
}
