// What goes with a thing that is moved, turned or resized, as in model/designs/carrying.py. Pure.
import { holdersOf, kindOf, planOf, sizes } from "#dashboard/builder/board/blueprints.js";
import { between, local, offset, piecesOf } from "#dashboard/builder/board/shapes.js";
import { tidy, wrap } from "#dashboard/builder/gestures/geometry.js";

/** @typedef {{of: (spot: Point) => Point, turn: number}} Carry How the spots on a thing move. It turns in radians. */

const STILL = { of: (/** @type {Point} */ { x, y }) => ({ x, y }), turn: 0 };

/** @param {{type: string}} thing */
export const endsOf = (thing) => kindOf(thing).ends;
/** A part that is on other things. @param {{type: string}} thing */
export const isFixed = (thing) => endsOf(thing).length > 0;
/** A pin or glue: it is on two things at one spot. @param {{type: string}} thing */
export const isHinge = (thing) => kindOf(thing).hinges;
/** A rope or coil. @param {{type: string}} thing */
export const isCord = (thing) => endsOf(thing).length > 1 && !isHinge(thing);
/** @param {Thing} thing @param {End} end @returns {Point} */
export const spotOf = (thing, end) => ({ x: thing[end.x], y: thing[end.y] });
/** The radius at which it meshes, or 0. @param {Thing} thing */
export function rimOf(thing) {
  const [{ look, length }] = planOf(thing).pieces;
  return look.form === "gear" ? length / 2 : 0;
}

/**
 * These things and all that is pinned or glued to them, with the pins and glue.
 * @param {Thing[]} things @param {string[]} ids
 */
export function assemblyOf(things, ids) {
  const [found, hinges] = [new Set(ids), things.filter(isHinge)];
  for (const id of found)
    for (const hinge of hinges)
      if (hinge.id === id || holdersOf(hinge).includes(id))
        for (const other of [hinge.id, ...holdersOf(hinge)]) if (other) found.add(other);
  return things.filter(({ id }) => found.has(id));
}

/** @param {Point} from @param {Point} to @param {number} turn @returns {Carry} */
const rigid = (from, to, turn = 0) => ({ of: ({ x, y }) => offset(to, turn, x - from.x, y - from.y), turn });

/** @param {Thing} old @param {Thing} now @returns {Carry} */
function reshaped(old, now) {
  const [[before], [after]] = [piecesOf(old), piecesOf(now)];
  /** @param {Piece} piece */
  const straight = ({ length, rounding }) => (length - 2 * rounding > 1e-4 ? length - 2 * rounding : length);
  return {
    of(spot) {
      const { along, across } = local(before, before.angle, spot);
      const [longer, wider] = [straight(after) / straight(before), after.width / before.width];
      return offset(after, after.angle, along * longer, across * wider);
    },
    turn: after.angle - before.angle,
  };
}

/** @param {Thing} thing @param {number} turn @returns {Values} */
function turned(thing, turn) {
  const dial = turn ? planOf(thing).handles.dials.find(({ aims }) => !aims) : undefined;
  return dial ? { [dial.field]: tidy(wrap(thing[dial.field] + (dial.sign * turn * 180) / Math.PI, 180)) } : {};
}

/**
 * How far the axles move, in the train of a gear that only changes its size. The oldest gear stays.
 * @param {Thing[]} things @param {Thing} changed @returns {Map<Thing, Point>}
 */
function keptInMesh(things, changed) {
  const gears = rimOf(changed) ? things.filter(rimOf) : [];
  const old = gears.find(({ id }) => id === changed.id);
  if (!old || rimOf(old) === rimOf(changed) || between(old, changed) > 0) return new Map();
  /** @param {Thing} first */
  function shiftsFrom(first) {
    const shifts = new Map([[first, { x: 0, y: 0 }]]);
    for (const [one, shift] of shifts) {
      for (const other of gears.filter((gear) => !shifts.has(gear))) {
        const apart = between(one, other);
        const share = one === old || other === old ? (rimOf(changed) - rimOf(/** @type {Thing} */ (old))) / apart : 0;
        if (apart <= sizes().MESH_GAP) shifts.set(other, shift);
        else if (Math.abs(apart - rimOf(one) - rimOf(other)) <= sizes().MESH_GAP + 1e-9)
          shifts.set(other, offset(shift, 0, share * (other.x - one.x), share * (other.y - one.y)));
      }
    }
    return shifts;
  }
  const train = shiftsFrom(old);
  return shiftsFrom(gears.find((gear) => train.has(gear)) ?? old);
}

/**
 * The changed things, and after them all that must change with them.
 * @param {Thing[]} things @param {Thing[]} changed @returns {Thing[]}
 */
export function carried(things, changed) {
  const [known, result] = [things, changed].map((some) => new Map(some.map((thing) => [thing.id, thing])));
  const fixed = things.filter(isFixed);
  /** @type {Map<string, Carry>} */
  const carries = new Map();
  /** @param {Thing} old @param {Carry} move */
  function follow(old, move) {
    const thing = result.get(old.id) ?? old;
    const own = thing === old ? STILL : reshaped(old, thing);
    carries.set(old.id, { of: (spot) => move.of(own.of(spot)), turn: own.turn + move.turn });
    if (move !== STILL) result.set(old.id, { ...thing, ...move.of(thing), ...turned(thing, move.turn) });
  }
  for (const thing of changed.filter((it) => known.has(it.id) && !isFixed(it))) {
    for (const [gear, shift] of keptInMesh(things, thing)) follow(gear, rigid({ x: 0, y: 0 }, shift));
    if (!carries.has(thing.id)) follow(/** @type {Thing} */ (known.get(thing.id)), STILL);
  }
  /** An end that has been given a place of its own goes with nothing. @param {Thing} part */
  function leftAlone(part) {
    const now = result.get(part.id) ?? part;
    return endsOf(part).filter((end) => between(spotOf(part, end), spotOf(now, end)) === 0);
  }
  const hinges = fixed.filter((part) => isHinge(part) && leftAlone(part).length > 0);
  for (const [id, carry] of carries) {
    for (const hinge of hinges.filter((it) => holdersOf(it).includes(id))) {
      const other = known.get(holdersOf(hinge).find((it) => !carries.has(it)) ?? "");
      if (other) follow(other, rigid(hinge, carry.of(hinge), carry.turn));
    }
  }
  for (const part of fixed) {
    const ends = leftAlone(part);
    // Where two things share a spot, the one that leads has the last word.
    for (const [id, carry] of [...carries].reverse()) {
      for (const end of ends.filter(({ on }) => part[on] === id)) {
        const { x, y } = carry.of(spotOf(part, end));
        result.set(part.id, { ...(result.get(part.id) ?? part), [end.x]: x, [end.y]: y, ...turned(part, carry.turn) });
      }
    }
  }
  return [...result.values()];
}
