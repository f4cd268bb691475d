// What a press on the board begins. A gesture has `move(point, event)`, `finish(point)`, `tap(point)` and `cancel()`,
// with points in the stage's pixels; pointer.js calls them.
import { clock, seek } from "../workbench/clock.js";
import { poseAt } from "../workbench/samples.js";
import { bench, BOARD, findThing } from "../workbench/state.js";
import { moved, pick, resized, rotated, seat } from "./geometry.js";
import { handleAt, pixelAt } from "./handles.js";
import { placingGesture } from "./placing.js";
import { describe, edit, FIELDS, showHint, tools, withinBounds } from "./state.js";

/** How near counts as on it, in screen pixels. */
const REACH = { mouse: { thing: 7, handle: 13 }, touch: { thing: 18, handle: 24 } };

/** What is under a screen point: `{thing, handle}`, where the handle may be the thing's body. Or null. */
export function targetAt(point, pointerType) {
  const reach = REACH[pointerType] ?? REACH.touch;
  const points = bench.view.depths.map((depth) => bench.view.toBoard(point, depth));
  const pose = bench.run && poseAt(bench.run, clock.time);
  const body = pick(bench.scene.things, points, reach.thing * pixelAt(points[0]), BOARD, pose);
  const handle = handleAt(point, reach.handle);
  // Right on a small part, a finger means the part and not a handle beside it.
  const onSelection = body?.thing.id === bench.selected && body.distance / pixelAt(points[0]) + 8 < handle?.distance;
  if (handle && !onSelection) return { thing: findThing(bench.selected), handle };
  return body && { thing: body.thing, handle: { kind: "move" } };
}

function valuesFor(thing, handle, from, to, keep) {
  const { snap } = tools;
  if (handle.kind === "rotate") return rotated(thing, from, to, { snap });
  if (handle.kind === "scale") return resized(thing, handle.grip, from, to, { snap, keep, fields: FIELDS[thing.type] });
  const place = moved(thing, from, to, { snap, axis: handle.axis });
  if (thing.type === "domino" && "y" in place) place.y = seat({ ...thing, ...place }, bench.scene.things, BOARD);
  return place;
}

function editGesture({ thing, handle }, start) {
  const from = bench.view.toBoard(start);
  const { scene, selected } = bench;
  let values = null;
  let preview = null;
  const clear = () => {
    if (bench.preview !== preview) return;
    bench.set({ preview: null });
    showHint("");
  };
  return {
    tap: () => bench.set({ selected: thing.id }),
    move(point, { shiftKey }) {
      // A drag edits the starting design, so that is what it shows. The run is kept until the edit is made.
      if (!values) seek(0);
      values = valuesFor(thing, handle, from, bench.view.toBoard(point), shiftKey);
      preview = [withinBounds({ ...thing, ...values })];
      bench.set({ selected: thing.id, preview });
      showHint(describe(preview[0], Object.keys(values)));
    },
    async finish() {
      try {
        if (bench.scene.lineage !== scene.lineage) return;
        await edit("editing.adjust", { target: thing.id, values });
      } finally {
        clear();
      }
    },
    cancel() {
      clear();
      bench.set({ selected });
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

export function beginGesture(point, event) {
  if (event.button !== 0) return cameraGesture(point, { pans: true });
  if (tools.placing) return placingGesture(point);
  const target = targetAt(point, event.pointerType);
  if (target && tools.tool !== "select") return editGesture(target, point);
  return {
    ...cameraGesture(point, { pans: event.shiftKey }),
    tap: () => bench.set({ selected: target?.thing.id ?? null }),
  };
}
