// What a press on the board begins. A gesture has `move(point, event)`, `finish(point)`, `tap(point)` and `cancel()`,
// with points in the stage's pixels; pointer.js calls them.
import { clock, seek } from "#dashboard/board/clock.js";
import { poseAt } from "#dashboard/board/samples.js";
import { boxAround, outlineOf, piecesOf } from "#dashboard/board/shapes.js";
import { bench, findThing, select } from "#dashboard/board/state.js";
import { dragOfHandle, dragOfSeveral } from "#dashboard/gestures/drags.js";
import { pick, touchesBox } from "#dashboard/gestures/geometry.js";
import { handleAt, isAmongSelected, pixelAt } from "#dashboard/gestures/handles.js";
import { placingGesture } from "#dashboard/gestures/placing.js";
import { toggle } from "#dashboard/gestures/selection.js";
import { showHint, tools } from "#dashboard/gestures/state.js";
import { edit } from "#dashboard/board/component.js";

/** How near counts as on it, in screen pixels. */
const REACH = { mouse: { thing: 7, handle: 13 }, touch: { thing: 18, handle: 24 } };

const posesNow = () => bench.run && poseAt(bench.run, clock.time);

/** What is under a screen point: `{thing, handle}`, where the handle may be the thing's body. Or null. */
export function targetAt(point, pointerType) {
  const reach = REACH[pointerType] ?? REACH.touch;
  const points = bench.view.depths.map((depth) => bench.view.toBoard(point, depth));
  const body = pick(bench.scene.things, points, reach.thing * pixelAt(points[0]), posesNow());
  const handle = handleAt(point, reach.handle);
  // Right on a small part, a finger means the part and not a handle beside it.
  const onSelection = body?.thing.id === bench.selected && body.distance / pixelAt(points[0]) + 8 < handle?.distance;
  if (handle && !onSelection) return { thing: findThing(bench.selected), handle };
  return body && { thing: body.thing, handle: { kind: "move" } };
}

/** `drag(to, keep)` is one of drags.js, for the things with these ids. */
function editGesture(ids, drag) {
  const { scene, selection } = bench;
  let step = null;
  const clear = () => {
    if (bench.preview !== (step?.preview ?? null)) return;
    bench.set({ preview: null });
    tools.set({ joint: null });
    showHint("");
  };
  return {
    move(point, { shiftKey }) {
      // A drag edits the starting design, so that is what it shows. The run is kept until the edit is made.
      if (!step) seek(0);
      step = drag(bench.view.toBoard(point), shiftKey);
      select(ids);
      bench.set({ preview: step.preview });
      tools.set({ joint: step.joint ?? null });
      showHint(step.hint);
    },
    async finish() {
      try {
        if (bench.scene.lineage === scene.lineage) await edit(step.message);
      } finally {
        clear();
      }
    },
    cancel() {
      clear();
      select(selection);
    },
  };
}

/** Selects whatever a dragged-out box touches, besides those `kept`. */
function boxGesture(start, kept) {
  const { selection, scene, view } = bench;
  const poses = posesNow();
  let outlines = null;
  return {
    move(point) {
      outlines ??= scene.things.map((thing) => piecesOf(thing, poses).map((it) => outlineOf(it).map(view.toScreen)));
      const box = boxAround([start, point]);
      const caught = scene.things.filter((_, index) => outlines[index].some((outline) => touchesBox(outline, box)));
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

function cameraGesture(start, { pans }) {
  let last = start;
  return {
    move(point) {
      bench.view[pans ? "pan" : "drag"](point.x - last.x, point.y - last.y);
      last = point;
    },
  };
}

/** Whether a drag from here moves several things. The gaps between them count, since tiles are thin for a finger. */
export const takesSeveral = (point, target) =>
  bench.selection.length > 1 && (target ? bench.selection.includes(target.thing.id) : isAmongSelected(point));

function dragFrom(point, target, { shiftKey }) {
  const from = bench.view.toBoard(point);
  if (takesSeveral(point, target)) return editGesture(bench.selection, dragOfSeveral(bench.selection, from));
  if (tools.tool === "select") return boxGesture(point, shiftKey ? bench.selection : []);
  if (target) return editGesture([target.thing.id], dragOfHandle(target.thing, target.handle, from));
  return cameraGesture(point, { pans: shiftKey });
}

export function beginGesture(point, event) {
  if (event.button !== 0) return cameraGesture(point, { pans: true });
  if (tools.placing) return placingGesture(point);
  const target = targetAt(point, event.pointerType);
  const adds = event.shiftKey || (tools.tool === "select" && bench.selection.length > 1);
  const tap = () => (target && adds ? toggle(target.thing.id) : select(target ? [target.thing.id] : []));
  return { ...dragFrom(point, target, event), tap };
}
