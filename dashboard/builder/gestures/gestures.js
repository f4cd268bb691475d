// What a press on the board begins.
import { _ } from "#dashboard/ui/utilities/language.js";
import { clock, seek } from "#dashboard/builder/board/clock.js";
import { isLocked, mayChange } from "#dashboard/builder/board/locks.js";
import { poseAt } from "#dashboard/builder/board/samples.js";
import { boxAround, boxOf, outlineOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, isChanging, select, thingOf, viewNow } from "#dashboard/builder/board/state.js";
import { dragOfHandle, dragOfSeveral } from "#dashboard/builder/gestures/drags.js";
import { pick, touchesBox } from "#dashboard/builder/gestures/geometry.js";
import { handleAt, isAmongSelected, pixelAt } from "#dashboard/builder/gestures/handles.js";
import { placingGesture } from "#dashboard/builder/gestures/placing.js";
import { toggle } from "#dashboard/builder/gestures/selection.js";
import { showHint, tools } from "#dashboard/builder/gestures/state.js";
import { edit, interrupt } from "#dashboard/builder/board/component.js";

/** How near counts as on it, in screen pixels. A fingertip that lands this near a part was aimed `right` at it. */
const REACH = { mouse: { thing: 7, handle: 13, right: 0 }, touch: { thing: 18, handle: 24, right: 3 } };
/** In screen pixels: how far a handle is drawn from its middle, and the size of a part that handles can hide. */
const DRAWN = { scale: 8, rotate: 11, move: 11 };
const SMALL_PX = 48;

const posesNow = () => (bench.run && !isChanging() ? poseAt(bench.run, clock.time) : null);

/** @param {string} pointerType */
const reachOf = (pointerType) => REACH[pointerType === "mouse" ? "mouse" : "touch"];

/** The part at a screen point, with its distance and its size on the screen. @param {Point} point @param {number} reach */
function bodyAt(point, reach) {
  const points = viewNow().depths.map((depth) => viewNow().toBoard(point, depth));
  const pixel = pixelAt(points[0]);
  const found = pick(bench.things, points, reach * pixel, posesNow());
  if (!found) return null;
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
  const [body, handle] = [bodyAt(point, reach.thing), handleAt(point, reach.handle)];
  const onBody = body && { thing: body.thing, handle: /** @type {Handle} */ ({ kind: "move" }) };
  if (!handle) return onBody;
  const onHandle = { thing: thingOf(bench.selected), handle };
  if (!body) return onHandle;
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
    tools.set({ joint: null });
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
      tools.set({ joint: step.joint ?? null });
      showHint(step.hint);
    },
    finish() {
      if (step && bench.scene.board === scene.board) edit(step.message, step.preview);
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
  bench.selection.length > 1 && (target ? bench.selection.includes(target.thing.id) : isAmongSelected(point));

/** @param {Point} point @param {Target | null} target @param {PointerEvent} event */
function dragFrom(point, target, { shiftKey }) {
  const from = viewNow().toBoard(point);
  if (takesSeveral(point, target)) return editGesture(bench.selection, dragOfSeveral(bench.selection, from));
  if (tools.tool === "select") return boxGesture(point, shiftKey ? bench.selection : []);
  if (target?.handle.kind === "move" && !["x", "y"].some((axis) => mayChange(target.thing.id, axis))) {
    const hint = isLocked(target.thing.id)
      ? _("{thing} is locked", { thing: target.thing.label })
      : _("{thing} cannot be moved", { thing: target.thing.label });
    return { move: () => showHint(hint), finish: () => showHint(""), cancel: () => showHint("") };
  }
  if (target) return editGesture([target.thing.id], dragOfHandle(target.thing, target.handle, from));
  return cameraGesture(point, { pans: shiftKey });
}

/** @param {Point} point @param {PointerEvent} event @returns {Gesture} */
export function beginGesture(point, event) {
  if (event.button !== 0) return cameraGesture(point, { pans: true });
  if (tools.placing) return placingGesture(point);
  const target = targetAt(point, event.pointerType);
  const adds = event.shiftKey || (tools.tool === "select" && bench.selection.length > 1);
  // A handle does nothing when it is tapped, so a tap is for the part.
  const { thing } = bodyAt(point, reachOf(event.pointerType).thing) ?? target ?? {};
  const tap = () => (thing && adds ? toggle(thing.id) : select(thing ? [thing.id] : []));
  return { ...dragFrom(point, target, event), tap };
}
