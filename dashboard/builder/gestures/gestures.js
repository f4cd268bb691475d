// What a press on the board begins.
import { _ } from "#dashboard/ui/utilities/language.js";
import { holdersOf, kindOf } from "#dashboard/builder/board/blueprints.js";
import { clock, seek } from "#dashboard/builder/board/clock.js";
import { isLocked, mayChange } from "#dashboard/builder/board/locks.js";
import { poseAt } from "#dashboard/builder/board/samples.js";
import { isAway } from "#dashboard/builder/board/screen.js";
import { boxAround, boxOf, outlineOf, piecesOf, touchesBox } from "#dashboard/builder/board/shapes.js";
import { bench, isChanging, select, thingOf, viewNow } from "#dashboard/builder/board/state.js";
import { isCord, isFixed, isHinge } from "#dashboard/builder/gestures/carrying.js";
import { dragOfHandle, dragOfSeveral, heldStill, isAssembled } from "#dashboard/builder/gestures/drags.js";
import { dragOfPoint, drawingGesture } from "#dashboard/builder/gestures/drawing.js";
import { pick } from "#dashboard/builder/gestures/geometry.js";
import { handleAt, isAmongSelected, pixelAt, snapReach } from "#dashboard/builder/gestures/handles.js";
import { dragOfFixed } from "#dashboard/builder/gestures/joining.js";
import { placingGesture } from "#dashboard/builder/gestures/placing.js";
import { toggle } from "#dashboard/builder/gestures/selection.js";
import { showHint, tools } from "#dashboard/builder/gestures/state.js";
import { edit, interrupt } from "#dashboard/builder/board/component.js";

/** How near counts as on it, in screen pixels. A fingertip that lands this near a part was aimed `right` at it. */
const REACH = { mouse: { thing: 7, handle: 13, right: 0 }, touch: { thing: 18, handle: 24, right: 3 } };
/** In screen pixels: how far a handle is drawn from its middle, and the size of a part that handles can hide. */
const DRAWN = { scale: 8, rotate: 11, move: 11, end: 9, point: 8 };
const SMALL_PX = 48;
/** Taps that are closer than this are a double tap. */
const DOUBLE_MS = 500;

let tappedAt = -Infinity;

const posesNow = () => (bench.run && !isChanging() ? poseAt(bench.run, clock.time) : null);

/** @param {string} pointerType */
const reachOf = (pointerType) => REACH[pointerType === "mouse" ? "mouse" : "touch"];

/**
 * The part at a screen point, with its distance and its size on the screen.
 * @param {Point} point @param {number} reach @param {(thing: Thing) => boolean} givesWay To a thing that is under it.
 */
function bodyAt(point, reach, givesWay) {
  const points = viewNow().depths.map((depth) => viewNow().toBoard(point, depth));
  const pixel = pixelAt(points[0]);
  const first = pick(bench.things, points, reach * pixel, posesNow());
  if (!first) return null;
  const under = givesWay(first.thing) ? bench.things.filter((it) => !isFixed(it) && kindOf(it).motion) : [];
  const found = pick(under, points, 0, posesNow()) ?? first;
  const { left, top, right, bottom } = boxOf(piecesOf(found.thing));
  return { thing: found.thing, distance: found.distance / pixel, size: Math.max(right - left, bottom - top) / pixel };
}

/**
 * What a drag from a screen point takes. A part under the pointer comes before a handle beside it, and a small
 * neighbour even before one that is drawn over it, unless a tool has been chosen for that kind of handle.
 * @param {Point} point @param {string} pointerType @returns {Target | null}
 */
export function targetAt(point, pointerType) {
  const reach = reachOf(pointerType);
  // Or a cart that is taken by its wheel would lose its pin.
  const givesWay = (/** @type {Thing} */ it) => isHinge(it) && it.id !== bench.selected;
  const [body, handle] = [bodyAt(point, reach.thing, givesWay), handleAt(point, reach.handle)];
  const onBody = body && { thing: body.thing, handle: /** @type {Handle} */ ({ kind: "move" }) };
  if (!handle) return onBody;
  const onHandle = { thing: thingOf(bench.selected), handle };
  if (!body || (["end", "point"].includes(handle.kind) && handle.distance <= 1.5 * DRAWN[handle.kind])) return onHandle;
  const isNeighbour = body.thing.id !== bench.selected;
  if (isNeighbour && (tools.tool !== "transform" || !piecesOf(body.thing).some(({ solid }) => solid))) return onHandle;
  const isHidden = isNeighbour && body.size < SMALL_PX && body.distance <= Math.max(handle.distance, reach.right);
  return isHidden || body.distance + DRAWN[handle.kind] < handle.distance ? onBody : onHandle;
}

/** @param {string[]} ids Of what is dragged. @param {Drag} drag @returns {Gesture} */
function editGesture(ids, drag) {
  const { scene, selection } = bench;
  /** @type {DragStep | undefined} */
  let step;
  function clear() {
    bench.set({ preview: null });
    tools.set({ guide: null });
    showHint("");
  }
  return {
    move(point, { shiftKey }) {
      // A drag edits the starting design, so that is what it shows. The run is kept until the edit is made.
      if (!step) seek(0);
      interrupt();
      step = drag(viewNow().toBoard(point), shiftKey);
      select(ids);
      bench.set({ preview: step.preview });
      tools.set({ guide: step.guide ?? null });
      showHint(step.hint);
    },
    finish() {
      if (step?.message && bench.scene.board === scene.board) edit(step.message, step.preview);
      clear();
    },
    cancel() {
      clear();
      select(selection);
    },
  };
}

/**
 * Selects whatever a dragged-out box touches, besides those `kept`.
 * @param {Point} start @param {string[]} kept @returns {Gesture}
 */
function boxGesture(start, kept) {
  const [{ selection, things }, view] = [bench, viewNow()];
  const poses = posesNow();
  /** @type {Point[][][]} */
  let outlines;
  return {
    move(point) {
      outlines ??= things.map((thing) => piecesOf(thing, poses, things).map((it) => outlineOf(it).map(view.toScreen)));
      const box = boxAround([start, point]);
      const caught = things.filter((_, index) => outlines[index].some((outline) => touchesBox(outline, box)));
      tools.set({ box });
      select([...new Set([...kept, ...caught.map(({ id }) => id)])]);
    },
    finish: () => tools.set({ box: null }),
    cancel() {
      tools.set({ box: null });
      select(selection);
    },
  };
}

/** @param {Point} start @param {{pans: boolean}} options @returns {Gesture} */
function cameraGesture(start, { pans }) {
  let last = start;
  return {
    move(point) {
      viewNow()[pans ? "pan" : "drag"](point.x - last.x, point.y - last.y);
      last = point;
    },
  };
}

/**
 * Whether a drag from here moves several things. The gaps between them count, since tiles are thin for a finger.
 * @param {Point} point @param {Target | null} target
 */
export const takesSeveral = (point, target) =>
  bench.selection.length > 1 &&
  !isAway("moving") &&
  (target ? bench.selection.includes(target.thing.id) : isAmongSelected(point));

/** The gesture that only says why, if a lesson holds a thing still. @param {Thing | undefined} held @returns {Gesture | null} */
function refusal(held) {
  if (!held) return null;
  const hint = isLocked(held.id)
    ? _("{thing} is locked", { thing: held.label })
    : _("{thing} cannot be moved", { thing: held.label });
  return { move: () => showHint(hint), finish: () => showHint(""), cancel: () => showHint("") };
}

/** @param {string[]} ids */
const heldBothWays = (ids) => heldStill(ids, "x") && heldStill(ids, "y");

/** @param {Point} point @param {Target | null} target @param {PointerEvent} event */
function dragFrom(point, target, { shiftKey, pointerType }) {
  const [from, { selection }] = [viewNow().toBoard(point), bench];
  if (takesSeveral(point, target))
    return refusal(heldBothWays(selection)) ?? editGesture(selection, dragOfSeveral(selection, from));
  if (tools.tool === "select") return boxGesture(point, shiftKey ? selection : []);
  if (!target || (target.handle.kind === "move" && isAway("moving"))) return cameraGesture(point, { pans: shiftKey });
  const [{ thing, handle }, ids, reach] = [target, [target.thing.id], snapReach(from, pointerType)];
  if (handle.kind === "end") return editGesture(ids, dragOfFixed(thing, handle.end, from, reach));
  if (handle.kind === "point") return editGesture(ids, dragOfPoint(thing, handle.number, from, pointerType));
  if (handle.kind !== "move") return editGesture(ids, dragOfHandle(thing, handle, from));
  const isRefixed = isHinge(thing)
    ? thing.id === bench.selected
    : isFixed(thing) && (!isCord(thing) || kindOf(thing).over);
  if (isRefixed) {
    const fields = isCord(thing) ? [kindOf(thing).over?.field ?? ""] : ["x", "y"];
    const held = fields.some((name) => mayChange(thing.id, name)) ? undefined : thing;
    return refusal(held) ?? editGesture(ids, dragOfFixed(thing, undefined, from, reach));
  }
  if (isCord(thing) && !holdersOf(thing).includes("")) return cameraGesture(point, { pans: shiftKey });
  const isOne = !isFixed(thing) && !isAssembled(thing);
  return (
    refusal(heldBothWays(ids)) ??
    editGesture(ids, isOne ? dragOfHandle(thing, handle, from) : dragOfSeveral(ids, from, handle.axis))
  );
}

/** @param {Point} point @param {PointerEvent} event @returns {Gesture} */
export function beginGesture(point, event) {
  if (event.button !== 0) return cameraGesture(point, { pans: true });
  if (tools.placing && kindOf(tools.placing).drawn) return drawingGesture(tools.placing, point, event.pointerType);
  if (tools.placing) return placingGesture(point, event.pointerType);
  const target = targetAt(point, event.pointerType);
  const adds = event.shiftKey || (tools.tool === "select" && bench.selection.length > 1);
  // A second tap on a pin is for the wheel under it.
  const isAgain = !adds && event.timeStamp - tappedAt > DOUBLE_MS;
  const givesWay = (/** @type {Thing} */ it) => isAgain && isFixed(it) && it.id === bench.selected;
  // A handle does nothing when it is tapped, so a tap is for the part.
  const { thing } = bodyAt(point, reachOf(event.pointerType).thing, givesWay) ?? target ?? {};
  function tap() {
    tappedAt = event.timeStamp;
    return thing && adds ? toggle(thing.id) : select(thing ? [thing.id] : []);
  }
  return { ...dragFrom(point, target, event), tap };
}
