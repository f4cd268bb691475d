// What a drag asks for.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import { planOf } from "#dashboard/builder/board/blueprints.js";
import { mayChange } from "#dashboard/builder/board/locks.js";
import { between, framePoint } from "#dashboard/builder/board/shapes.js";
import { bench, BOARD } from "#dashboard/builder/board/state.js";
import { setting } from "#dashboard/builder/board/units.js";
import { join, keepingFit, seat, SEAT_PX } from "#dashboard/builder/gestures/fitting.js";
import {
  carried,
  mainDial,
  moved,
  resized,
  SNAP_PX,
  tidy,
  turnedBy,
  turnOfDrag,
} from "#dashboard/builder/gestures/geometry.js";
import { heightStep, seatedAt, slopeUnder } from "#dashboard/builder/gestures/sliding.js";
import { describe, FIELDS, tools, withinBounds } from "#dashboard/builder/gestures/state.js";

/** @typedef {(to: Point, keep: boolean) => {values: Values, named: string[], joint?: TrackEnd, said?: string}} Change */

const TRIAL_PX = 10;
/** A ball that sits on a ramp slides along it until it is pulled this far off. */
const SLIDES_PX = 24;

/** @param {string[]} ids */
export const allBut = (ids) => bench.things.filter(({ id }) => !ids.includes(id));

/**
 * A function from new values of a thing's shape to the same, with those that keep it standing or joined.
 * @param {Thing} thing @returns {(values: Values) => Values}
 */
export function refitting(thing) {
  const keep = keepingFit(thing, allBut([thing.id]), BOARD);
  return (values) => ({ ...values, ...keep(withinBounds({ ...thing, ...values })) });
}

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
        said: _("Release height {height}", { height: setting(seated.height, "px") }),
      };
    }
    if ("y" in values) values.y = seat({ ...thing, ...values }, others, BOARD) ?? values.y;
    const joined = axis ? null : join({ ...thing, ...values }, others);
    return { values: joined?.values ?? values, named: Object.keys(values), joint: joined?.to };
  };
}

/** @param {Thing} thing @param {Dial} dial @param {Point} from @returns {(to: Point) => Values} */
function turningBy(thing, dial, from) {
  let degrees = 0;
  return (to) => {
    degrees = turnOfDrag(thing, from, to, degrees);
    return carried(thing, dial, turnedBy(thing, dial, degrees, { snap: tools.snap }), FIELDS[thing.type]);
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

/** @param {Thing} thing @param {Exclude<Handle, {kind: "move"}>} handle @param {Point} from @returns {Change} */
function shapingBy(thing, handle, from) {
  const [refit, others] = [refitting(thing), allBut([thing.id])];
  const shape = "dial" in handle ? turningBy(thing, handle.dial, from) : resizingBy(thing, handle.grip, from, refit);
  // Turning the whole of a track is how it is taken out of line.
  const unjoins = "dial" in handle && handle.dial === mainDial(thing) && planOf(thing).track_ends.length > 0;
  return (to, keep) => {
    const shaped = shape(to, keep);
    const values = unjoins ? shaped : refit(shaped);
    const joined = unjoins || "x" in values ? null : join(withinBounds({ ...thing, ...values }), others);
    return { values: { ...values, ...joined?.values }, named: Object.keys(shaped), joint: joined?.to };
  };
}

/** @param {TrackEnd} joint */
export const joinedHint = (joint) => _("Joined to {thing}", { thing: joint.thing.label });

/** @param {Thing} thing @param {Handle} handle @param {Point} from @returns {Drag} */
export function dragOfHandle(thing, handle, from) {
  const axes = /** @type {const} */ (["x", "y"]).filter((axis) => mayChange(thing.id, axis));
  const only = axes.length === 1 ? axes[0] : undefined;
  const drag = handle.kind === "move" ? movingBy(thing, handle.axis ?? only, from) : shapingBy(thing, handle, from);
  return (to, keep) => {
    const { values: wanted, named, joint, said } = drag(to, keep);
    const values = Object.fromEntries(Object.entries(wanted).filter(([name]) => mayChange(thing.id, name)));
    const shown = withinBounds({ ...thing, ...values });
    const hint = joint ? joinedHint(joint) : (said ?? describe(shown, named));
    return { preview: [shown], hint, joint, message: { do: "adjust", target: thing.id, values } };
  };
}

/**
 * They all follow the lowest one that can stand on something.
 * @param {string[]} ids @param {Point} from @returns {Drag}
 */
export function dragOfSeveral(ids, from) {
  const [things, others] = [bench.things.filter(({ id }) => ids.includes(id)), allBut(ids)];
  /** @param {Thing} thing */
  const footing = (thing) => thing.y + (planOf(thing).base ?? -BOARD.HEIGHT);
  const [lead] = [...things].sort((one, other) => footing(other) - footing(one));
  return (to) => {
    const place = moved(lead, from, to, { snap: tools.snap });
    const y = seat({ ...lead, ...place }, others, BOARD) ?? place.y;
    const [across, down] = [tidy(place.x - lead.x), tidy(y - lead.y)];
    return {
      preview: things.map((thing) => ({ ...thing, x: thing.x + across, y: thing.y + down })),
      hint: plural("Moving {count} part", "Moving {count} parts", { count: things.length }),
      message: { do: "move", targets: ids, across, down },
    };
  };
}
