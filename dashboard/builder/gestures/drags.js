// What a drag asks for.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import { holdersOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { mayChange } from "#dashboard/builder/board/locks.js";
import { between, framePoint } from "#dashboard/builder/board/shapes.js";
import { bench, BOARD } from "#dashboard/builder/board/state.js";
import { setting } from "#dashboard/builder/board/units.js";
import { assemblyOf, carried, endsOf, isFixed, isHinge } from "#dashboard/builder/gestures/carrying.js";
import {
  FITS_PX,
  join,
  keepingFit,
  lowestOf,
  restingOnTrack,
  seat,
  SEAT_PX,
} from "#dashboard/builder/gestures/fitting.js";
import {
  mainDial,
  moved,
  resized,
  SNAP_PX,
  tidy,
  turnedBy,
  turnedWith,
  turnOfDrag,
} from "#dashboard/builder/gestures/geometry.js";
import { snappedTo } from "#dashboard/builder/gestures/joining.js";
import { parked } from "#dashboard/builder/gestures/parking.js";
import { heightStep, seatedAt, slopeUnder } from "#dashboard/builder/gestures/sliding.js";
import { describe, FIELDS, tools, withinBounds } from "#dashboard/builder/gestures/state.js";

/** @typedef {(to: Point, keep: boolean) => {values: Values, named: string[], guide?: Guide, hint?: string}} Change */

const TRIAL_PX = 10;
/** A ball or cart that sits on a ramp goes along it until it is pulled this far off. */
const SLIDES_PX = 24;

/** @param {string[]} ids */
export const allBut = (ids) => bench.things.filter(({ id }) => !ids.includes(id));

/** What moves when these are dragged. @param {string[]} ids */
const movingWith = (ids) => assemblyOf(bench.things, ids);

/** Whether it is pinned or glued to another thing. @param {Thing} thing */
export const isAssembled = (thing) => movingWith([thing.id]).some((it) => it.id !== thing.id && !isFixed(it));

/** What a lesson keeps from moving along an axis, if these are dragged. @param {string[]} ids @param {keyof Point} axis */
export const heldStill = (ids, axis) =>
  movingWith(ids).find((it) => (!isFixed(it) || holdersOf(it).includes("")) && !mayChange(it.id, axis));

/** @param {string[]} ids @returns {keyof Point | undefined} */
const onlyAxis = (ids) => (heldStill(ids, "x") ? "y" : heldStill(ids, "y") ? "x" : undefined);

/**
 * An assembly turns and grows about its one pin in the backboard, or else stays standing.
 * @param {Thing} thing @returns {(changed: Thing) => Partial<Point>}
 */
function keepingFooting(thing) {
  const whole = movingWith([thing.id]);
  const nails = whole.filter((it) => isHinge(it) && holdersOf(it).includes(""));
  const stands = seat(lowestOf(whole), allBut(whole.map(({ id }) => id)), BOARD, FITS_PX) !== null;
  /** @param {Thing} it */
  const footing = (it) => it.y + Number(planOf(it).base);
  return (changed) => {
    const after = carried(whole, [changed]);
    const [nail] = nails;
    const now = nails.length === 1 && after.find(({ id }) => id === nail.id);
    if (now) return { x: tidy(thing.x + nail.x - now.x), y: tidy(thing.y + nail.y - now.y) };
    return stands ? { y: tidy(thing.y + footing(lowestOf(whole)) - footing(lowestOf(after))) } : {};
  };
}

/**
 * A function from new values of a thing's shape to the same, with those that keep it standing or joined.
 * @param {Thing} thing @returns {(values: Values) => Values}
 */
export function refitting(thing) {
  const isHinged = movingWith([thing.id]).length > 1;
  const keep = isHinged ? keepingFooting(thing) : keepingFit(thing, allBut([thing.id]), BOARD);
  return (values) => ({ ...values, ...keep(withinBounds({ ...thing, ...values })) });
}

/** @param {{values: Values, to: TrackEnd}} joined @returns {Snapped} */
export const joinedTrack = ({ values, to }) => ({
  values,
  hint: _("Joined to {thing}", { thing: to.thing.label }),
  guide: { ring: to },
});

/** @param {Thing} thing @param {keyof Point | undefined} axis @param {Point} from @returns {Change} */
function movingBy(thing, axis, from) {
  const others = allBut([thing.id]);
  const sat = slopeUnder(thing, others);
  return (to) => {
    const values = moved(thing, from, to, { snap: tools.snap, axis });
    const loose = { ...thing, ...values };
    const slope = !axis && ((sat && slopeUnder(loose, [sat.ramp], SLIDES_PX)) || slopeUnder(loose, others, SEAT_PX));
    if (slope) {
      const seated = seatedAt(thing, slope, heightStep(slope.ramp, tools.snap ? SNAP_PX : 1));
      return {
        values: seated.values,
        named: [],
        hint: _("Release height {height}", { height: setting(seated.height, "px") }),
      };
    }
    const resting = axis ? null : restingOnTrack(loose, others, SEAT_PX);
    if (resting) return { values: { ...resting }, named: [] };
    if ("y" in values) values.y = seat({ ...thing, ...values }, others, BOARD) ?? values.y;
    const joined = axis ? null : join({ ...thing, ...values }, others);
    const snapped = joined ? joinedTrack(joined) : axis ? null : snappedTo({ ...thing, ...values }, others);
    return { ...snapped, values: { ...values, ...snapped?.values }, named: Object.keys(values) };
  };
}

/** @param {Thing} thing @param {Dial} dial @param {Point} from @returns {(to: Point) => Values} */
function turningBy(thing, dial, from) {
  let degrees = 0;
  return (to) => {
    degrees = turnOfDrag(thing, from, to, degrees);
    return turnedWith(thing, dial, turnedBy(thing, dial, degrees, { snap: tools.snap }), FIELDS[thing.type]);
  };
}

/**
 * @param {Thing} thing @param {Grip} grip @param {Point} from @param {(values: Values) => Values} refit
 * @returns {(to: Point, keep: boolean) => Values}
 */
function resizingBy(thing, grip, from, refit) {
  const fields = FIELDS[thing.type];
  // A thing that is held at one side grows all to the other, where its grip would run ahead of the pointer.
  const place = planOf(thing).handles.grips.indexOf(grip);
  /** @param {Thing} it */
  const gripOf = (it) => framePoint(it, planOf(it).handles.grips[place].at);
  const trial = framePoint(thing, [grip.outward[0] * TRIAL_PX, grip.outward[1] * TRIAL_PX]);
  const grown = resized(thing, grip, thing, trial, { fields });
  const [free, held] = [grown, refit(grown)].map((values) => between(gripOf(thing), gripOf({ ...thing, ...values })));
  const share = held > free ? clamp(free / held, 0.5, 1) : 1;
  return (to, keep) => {
    const reached = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
    return resized(thing, grip, from, reached, { snap: tools.snap, keep, fields });
  };
}

/** @param {Thing} thing @param {Exclude<Handle, {kind: "move" | "end" | "point"}>} handle @param {Point} from @returns {Change} */
function shapingBy(thing, handle, from) {
  const [refit, others] = [refitting(thing), allBut([thing.id])];
  const shape = "dial" in handle ? turningBy(thing, handle.dial, from) : resizingBy(thing, handle.grip, from, refit);
  // Turning the whole of a track is how it is taken out of line.
  const unjoins = "dial" in handle && handle.dial === mainDial(thing) && planOf(thing).track_ends.length > 0;
  return (to, keep) => {
    const shaped = shape(to, keep);
    const values = unjoins ? shaped : refit(shaped);
    const joined = unjoins || "x" in values ? null : join(withinBounds({ ...thing, ...values }), others);
    return { ...(joined && joinedTrack(joined)), values: { ...values, ...joined?.values }, named: Object.keys(shaped) };
  };
}

/** @param {Thing} thing @param {Exclude<Handle, {kind: "end" | "point"}>} handle @param {Point} from @returns {Drag} */
export function dragOfHandle(thing, handle, from) {
  const drag =
    handle.kind === "move"
      ? movingBy(thing, handle.axis ?? onlyAxis([thing.id]), from)
      : shapingBy(thing, handle, from);
  return (to, keep) => {
    const { values: wanted, named, guide, hint } = drag(to, keep);
    const values = Object.fromEntries(Object.entries(wanted).filter(([name]) => mayChange(thing.id, name)));
    const shown = withinBounds({ ...thing, ...values });
    const message = { do: "adjust", target: thing.id, values };
    return { preview: carried(bench.things, [shown]), hint: hint ?? describe(shown, named), guide, message };
  };
}

/**
 * As `move` in model/designs/edits.py: an end that is on a thing goes only where that does.
 * @param {Thing} thing @param {number} across @param {number} down
 */
function shifted(thing, across, down) {
  const ends = isHinge(thing) ? [] : endsOf(thing).filter(({ on }) => !thing[on]);
  const places = (isFixed(thing) ? ends : [{ x: "x", y: "y" }]).map(({ x, y }) => ({
    [x]: thing[x] + across,
    [y]: thing[y] + down,
  }));
  return /** @type {Thing} */ (Object.assign({}, thing, ...places));
}

/**
 * With all that is joined to them. They follow the lowest one that can stand on something.
 * @param {string[]} ids @param {Point} from @param {keyof Point | undefined} axis @returns {Drag}
 */
export function dragOfSeveral(ids, from, axis = onlyAxis(ids)) {
  const things = movingWith(ids);
  const [lead, others] = [lowestOf(things), allBut(things.map(({ id }) => id))];
  return (to) => {
    const loose = { ...lead, ...moved(lead, from, to, { snap: tools.snap, axis }) };
    const free = carried(
      things,
      things.map((thing) => shifted(thing, loose.x - lead.x, loose.y - lead.y)),
    );
    const cart = ids.length === 1 && !axis ? parked(free, others, BOARD, SLIDES_PX) : null;
    if (cart && Object.keys(cart.values).every((name) => mayChange(cart.chassis.id, name))) {
      const shown = { ...cart.chassis, ...cart.values };
      const message = { do: "adjust", target: shown.id, values: cart.values };
      return { preview: carried(bench.things, [shown]), hint: describe(shown, Object.keys(cart.values)), message };
    }
    const y = axis === "x" ? loose.y : (seat(loose, others, BOARD) ?? loose.y);
    const [across, down] = [tidy(loose.x - lead.x), tidy(y - lead.y)];
    return {
      preview: carried(
        bench.things,
        things.map((thing) => shifted(thing, across, down)),
      ),
      hint: plural("Moving {count} part", "Moving {count} parts", { count: things.length }),
      message: { do: "move", targets: ids, across, down },
    };
  };
}
