// Adding parts: the part that follows the pointer or the arrow keys, and placing it.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $ } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { holdersOf, kindOf, planOf, sizes } from "#dashboard/builder/board/blueprints.js";
import { clock, seek } from "#dashboard/builder/board/clock.js";
import { leftOf, mayChange } from "#dashboard/builder/board/locks.js";
import { between, boxOf, distanceTo, framePoint, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, BOARD, OWN_BALL, viewNow } from "#dashboard/builder/board/state.js";
import { carried, endsOf, isCord, isFixed, isHinge } from "#dashboard/builder/gestures/carrying.js";
import { joinedTrack } from "#dashboard/builder/gestures/drags.js";
import { join, lowestOf, restingOnTrack, seat, SEAT_PX } from "#dashboard/builder/gestures/fitting.js";
import { bodyOf, endAt, sheavesOf, valuesOfEnd } from "#dashboard/builder/gestures/fixing.js";
import { moved, ROW_SPACING, rowBetween, SNAP_PX } from "#dashboard/builder/gestures/geometry.js";
import { snapReach } from "#dashboard/builder/gestures/handles.js";
import {
  fixedAt,
  isSheave,
  over,
  previewOf,
  sheaveOn,
  snappedTo,
  tiedAt,
} from "#dashboard/builder/gestures/joining.js";
import { parked } from "#dashboard/builder/gestures/parking.js";
import { heightStep, seatedAt, slopeUnder } from "#dashboard/builder/gestures/sliding.js";
import { FIELDS, PALETTE, showHint, tools } from "#dashboard/builder/gestures/state.js";
import { edit } from "#dashboard/builder/board/component.js";

/**
 * @typedef {object} Placing What would be added.
 * @property {Thing[]} things To be drawn. The new ones come first.
 * @property {Record<string, unknown> | null} message Null where it cannot go, or a rope is not finished.
 * @property {string} [hint]
 * @property {Guide} [guide]
 * @property {Thing} [begun] The rope or coil as it stands after a tap here.
 */

export const TILES_IN_A_TAPPED_ROW = 6;
/** A new thing stands on a surface that is within this share of its height from its base. */
const SEAT_SHARE = 0.65;
/** A finger shows no preview to aim an end by, so a new track or gear joins from further off than a dragged one. */
const JOIN_PX = 28;
const ORIGIN = { x: 0, y: 0 };

let aim = { x: BOARD.WIDTH / 2, y: BOARD.HEIGHT / 2 };
let pointerType = "mouse";
/** @type {Placing | null} */
let plan = null;
/** @type {Thing | null} A rope or coil that has its first end, and any sheaves so far. */
let begun = null;

/** @param {Pick<PaletteEntry, "type" | "values"> & {label?: string}} entry @returns {Thing} */
export const sampleOf = ({ type, values, label = "" }) => ({
  ...kindOf({ type }).defaults,
  ...values,
  id: " 0",
  label,
  type,
  ...ORIGIN,
});

/**
 * The ids that `add` in model/designs/edits.py will give to new things, so that one can be dragged before it has answered.
 * @param {string[]} types
 */
function nextIds(types) {
  const used = new Set(bench.things.map(({ id }) => id));
  return types.map((type) => {
    for (let number = 1; ; number++) {
      const id = type === OWN_BALL && number === 1 ? OWN_BALL : `${type}-${number}`;
      if (!used.has(id) && used.add(id)) return id;
    }
  });
}

/** The whole of a ready-made assembly. @param {PaletteEntry} entry @param {Thing} first @returns {Thing[]} */
export function withCompanions({ type, comes_with, label }, first) {
  const ids = nextIds([type, ...comes_with.map(({ kind }) => kind)]);
  const companions = comes_with.map(({ kind, at, values, on }, number) => ({
    ...sampleOf({ type: kind, values, label }),
    ...Object.fromEntries(Object.entries(on).map(([field, holder]) => [field, ids[holder]])),
    id: ids[number + 1],
    x: first.x + at[0],
    y: first.y + at[1],
  }));
  return [{ ...first, id: ids[0] }, ...companions];
}

/** @param {PaletteEntry} entry */
const laysRows = (entry) =>
  entry.row || PALETTE.some(({ type, row, values }) => type === entry.type && row && Object.keys(values).length === 0);

/** @param {PaletteEntry} entry @param {Point[]} places @param {Partial<Proposal>} more */
export const adding = ({ type, number }, places, { values, others } = {}) => ({
  do: "add",
  kind: type,
  entry: number,
  xs: places.map(({ x }) => x),
  y: places[0].y,
  values,
  others,
});

/** @param {Point} point */
const onGrid = (point) => ({ ...point, ...moved(ORIGIN, ORIGIN, point, { snap: tools.snap }) });

/**
 * For a thing that stands by itself; a row reaches to `toX`.
 * @param {PaletteEntry} entry @param {Point} point @param {number} [toX] @returns {Placing}
 */
function loosePlan(entry, point, toX) {
  const [sample, { things }, step] = [sampleOf(entry), bench, tools.snap ? SNAP_PX : 1];
  const [hold, whole] = [framePoint(sample, planOf(sample).handles.hold), withCompanions(entry, sample)];
  const [box, foot] = [boxOf(whole.flatMap((it) => piecesOf(it))), lowestOf(whole)];
  const reach = SEAT_SHARE * (box.bottom - box.top);
  const { x, y } = onGrid({ x: point.x - hold.x, y: point.y - hold.y });
  const thing = { ...sample, x, y: Math.min(y, BOARD.FLOOR - foot.y - (planOf(foot).base ?? 0)) };
  /** @param {Thing} first @param {Partial<Snapped> | null} [snapped] */
  function one(first, snapped) {
    const placed = { ...first, ...snapped?.values, id: whole[0].id };
    return { ...snapped, things: carried(whole, [placed]), message: adding(entry, [placed], snapped ?? {}) };
  }
  if (whole.length > 1) return one(thing, parked(withCompanions(entry, thing), things, BOARD, reach));
  const slope = slopeUnder(thing, things, SEAT_PX);
  if (slope) return one({ ...thing, ...seatedAt(thing, slope, heightStep(slope.ramp, step)).values });
  const resting = restingOnTrack(thing, things, SEAT_PX);
  if (resting) return one({ ...thing, ...resting });
  const first = { ...thing, y: seat(thing, things, BOARD, reach) ?? thing.y };
  const joined = join(first, things, { reach: JOIN_PX });
  if (!laysRows(entry)) return one(first, joined ? joinedTrack(joined) : snappedTo(first, things, JOIN_PX));
  const end = toX ?? x + (entry.row ? (TILES_IN_A_TAPPED_ROW - 1) * ROW_SPACING : 0);
  const xs = rowBetween(x, end, box.right - box.left, BOARD).slice(0, Math.max(leftOf(entry.type), 1));
  const ids = nextIds(xs.map(() => entry.type));
  const row = xs.map((at, n) => ({ ...first, id: ids[n], x: at }));
  return { things: row, message: adding(entry, row) };
}

/**
 * A pin is not put on top of its like. A motor goes into the pin or gear that is there.
 * @param {PaletteEntry} entry @param {Thing} part @returns {Placing | null}
 */
function doubledPlan(entry, part) {
  const numbers = Object.keys(FIELDS[part.type]).filter((name) => FIELDS[part.type][name].bounds);
  const [own, other] = holdersOf(part);
  const twin = bench.things.find(
    (it) =>
      it.type === part.type &&
      between(it, part) <= sizes().MESH_GAP &&
      holdersOf(it).every((id) => id === own || id === other),
  );
  const names = Object.keys(entry.values);
  if (names.length === 0)
    return twin ? { things: [], message: null, hint: _("{part} is there already", { part: twin.label }) } : null;
  const driven = twin ?? bench.things.find((it) => !other && it.id === own && numbers.every((name) => name in it));
  if (!driven) return null;
  if (!names.every((name) => mayChange(driven.id, name)))
    return { things: [], message: null, hint: _("{thing} is locked", { thing: driven.label }) };
  const hint = _("{part} drives {thing}", { part: entry.label, thing: driven.label });
  return {
    things: [],
    message: { do: "adjust", target: driven.id, values: entry.values },
    hint,
    guide: { ring: driven },
  };
}

/** For a pin, glue, sheave or push. @param {PaletteEntry} entry @param {Point} point @returns {Placing} */
function fixedPlan(entry, point) {
  const [part] = withCompanions(entry, { ...sampleOf(entry), ...point });
  const proposed = fixedAt(part, point, snapReach(point, pointerType));
  const things = previewOf(part, proposed);
  const doubled = proposed.values && isHinge(part) && doubledPlan(entry, things[0]);
  return doubled || { ...proposed, things, message: proposed.values && adding(entry, [things[0]], proposed) };
}

/** @param {PaletteEntry} entry @param {Point} point @returns {Placing} */
function cordPlan(entry, point) {
  const [[first, last], reach] = [endsOf(entry), snapReach(point, pointerType)];
  if (!begun) {
    const [sample] = withCompanions(entry, sampleOf(entry));
    const spot = endAt(sample, first, bench.things, point, reach);
    const guide = { ring: spot, things: bench.things.filter(({ id }) => id === spot.on) };
    return { things: [], message: null, guide, begun: { ...sample, ...valuesOfEnd(first, spot) } };
  }
  const loose = { ...begun, ...valuesOfEnd(last, { ...point, on: "" }) };
  const sheave = sheaveOn(loose, [point, point], reach);
  if (sheave) {
    const { values, hint, guide } = over(loose, sheave, sheavesOf(loose).length);
    const guides = { ...guide, lines: [[loose, ...sheavesOf(loose).flatMap(thingsOf), sheave]] };
    return { things: [], message: null, hint, guide: guides, begun: { ...loose, ...values } };
  }
  const { values, hint, guide } = tiedAt(loose, last, point, reach, [first, last]);
  const cord = { ...loose, ...values };
  if (!values)
    return {
      things: [],
      message: null,
      hint,
      guide: { ring: loose, lines: [[loose, ...sheavesOf(loose).flatMap(thingsOf)]] },
    };
  const names = [...endsOf(cord).flatMap(({ on, x, y }) => [on, x, y]), kindOf(cord).over?.field ?? []].flat();
  const all = Object.fromEntries(names.map((name) => [name, cord[name]]));
  return { things: [cord], message: adding(entry, [cord], { values: all }), hint, guide };
}

/** @param {string} id */
const thingsOf = (id) => bench.things.filter((thing) => thing.id === id);

/** What to do with an entry that is in hand. @param {PaletteEntry} entry */
function instruction(entry) {
  const kind = entry.label;
  if (tools.draggingOut) return _("{kind}: let go where you want it", { kind });
  if (entry.row) return _("Drag across the board to lay a row");
  if (kindOf(entry).drawn) return _("Draw a line on the board");
  if (isCord(entry)) return _("{kind}: drag from one thing to another, or tap each", { kind });
  if (isHinge(entry)) return _("{kind}: tap where two things overlap", { kind });
  if (isFixed(entry) && !endsOf(entry)[0].backboard) return _("{kind}: tap the thing that it acts on", { kind });
  return _("{kind}: tap the board to place it", { kind });
}

/** @param {Placing | null} shown */
export function showPlan(shown) {
  plan = shown;
  bench.set({ preview: plan?.things ?? null });
  tools.set({ guide: plan?.guide ?? null });
  const isIdle = !plan?.hint || (!plan.message && !begun && plan.things.length > 0);
  showHint(isIdle ? (tools.placing ? instruction(tools.placing) : "") : (plan?.hint ?? ""));
}

export const stopAiming = () => showPlan(null);

/** @param {Point} point @param {string} [by] The type of the pointer. */
export function aimAt(point, by = pointerType) {
  const entry = tools.placing;
  [aim, pointerType] = [{ x: clamp(point.x, 0, BOARD.WIDTH), y: clamp(point.y, 0, BOARD.FLOOR) }, by];
  if (!entry || !isFixed(entry)) showPlan(entry && loosePlan(entry, aim));
  else showPlan((isCord(entry) ? cordPlan : fixedPlan)(entry, onGrid(aim)));
}

/** The place on the board of a screen point. In 3D, a part is fixed to the near face of a thing. @param {Point} point */
export function placeUnder(point) {
  const { toBoard, depths } = viewNow();
  const [entry, near] = [tools.placing, toBoard(point, Math.max(...depths))];
  const holders = bench.things.filter(({ type }) => entry && endsOf(entry)[0]?.kinds.includes(type));
  return holders.some((thing) => distanceTo(bodyOf(thing), near) === 0) ? near : toBoard(point);
}

/** @param {number} dx @param {number} dy */
export const nudgeAim = (dx, dy) => aimAt({ x: aim.x + dx, y: aim.y + dy }, "mouse");

/** To the middle of the next thing that moves, or the next sheave. @param {1 | -1} way */
export function aimAtNext(way) {
  const all = bench.things.filter((thing) => (isFixed(thing) ? isSheave(thing) : kindOf(thing).motion)).map(bodyOf);
  const spots = all.filter((spot, index) => all.findIndex((other) => between(spot, other) < 1) === index);
  const at = spots.findIndex((spot) => between(spot, aim) < 1);
  const next = spots.at(at < 0 ? Math.min(way, 0) : (at + way) % spots.length);
  if (next) aimAt(next, "mouse");
}

/** Add what is previewed, and open its values, unless it only joins. After a refusal the part is still in hand. */
export async function place({ opensValues = true } = {}) {
  if (!plan || !tools.placing) return;
  const [{ things, message, hint }, entry] = [plan, tools.placing];
  if (plan.begun) {
    begun = plan.begun;
    aimAt(aim);
    return showHint(
      kindOf(entry).over
        ? _("{kind}: now tap a sheave, or where it ends", { kind: entry.label })
        : _("{kind}: now tap where it ends", { kind: entry.label }),
    );
  }
  if (!message) return showHint(hint ?? "");
  tools.set({ placing: null });
  const done = await edit(message, things);
  // By now the next part may be in hand.
  if (tools.placing || bench.preview) return;
  if (!done) tools.set({ placing: entry });
  else if (opensValues && !isFixed(entry) && entry.comes_with.length === 0) bench.set({ editor: "selection" });
}

/** @param {Point} start @param {string} by The type of the pointer. @returns {Gesture} */
export function placingGesture(start, by) {
  const [from, before] = [placeUnder(start), begun];
  let last = from;
  return {
    move(point) {
      const [entry, to] = [tools.placing, placeUnder(point)];
      if (entry && laysRows(entry)) return showPlan(loosePlan(entry, from, to.x));
      if (entry && isCord(entry) && !begun) {
        aimAt(from, by);
        begun = plan?.begun ?? null;
      }
      // A rope takes each sheave that it is drawn across, but not one that it starts by.
      const sheave = begun && sheaveOn(begun, [last, to], snapReach(to, by));
      if (begun && sheave && between(sheave, begun) > snapReach(to, by))
        begun = { ...begun, ...over(begun, sheave, sheavesOf(begun).length).values };
      last = to;
      aimAt(to, by);
    },
    finish: () => place(),
    tap(point) {
      aimAt(placeUnder(point), by);
      return place();
    },
    cancel() {
      begun = before;
      showPlan(null);
    },
  };
}

/** Take an entry of the tray in hand. @param {PaletteEntry} entry @param {{byKey: boolean}} options */
export function take(entry, { byKey }) {
  if (!bench.view) return;
  if (
    isFixed(entry) &&
    !endsOf(entry)[0].backboard &&
    !bench.things.some(({ type }) => endsOf(entry)[0].kinds.includes(type))
  )
    return notify(_("Add a ball or a block first."));
  // First, since closing the editor moves the focus.
  bench.set({ editor: "" });
  tools.set({ placing: entry });
  seek(0);
  $("#stage").focus({ preventScroll: true });
  // A press by key has no pointer to follow, so the part starts in the middle of the view.
  const { clientWidth, clientHeight } = $("#stage");
  if (byKey) aimAt(viewNow().toBoard({ x: clientWidth / 2, y: clientHeight / 2 }), "mouse");
}

export function startPlacing() {
  clock.watch(["playing"], ({ playing }) => playing && tools.set({ placing: null }));
  // An undo may have taken away what a rope was begun on.
  bench.watch(["scene"], () => {
    if (!begun || [...holdersOf(begun), ...sheavesOf(begun)].every((id) => !id || thingsOf(id).length)) return;
    begun = null;
    showPlan(null);
  });
  tools.watch(["placing"], () => {
    begun = null;
    showPlan(null);
  });
}
