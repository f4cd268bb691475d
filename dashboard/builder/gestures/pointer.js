// Mouse, pen and touch on the stage, for both views: one pointer makes a gesture, two pinch and pan, the wheel zooms.
import { $ } from "#dashboard/ui/utilities/dom.js";
import { kindOf } from "#dashboard/builder/board/blueprints.js";
import { isAway } from "#dashboard/builder/board/screen.js";
import { between } from "#dashboard/builder/board/shapes.js";
import { bench, viewNow } from "#dashboard/builder/board/state.js";
import { hoverToDraw } from "#dashboard/builder/gestures/drawing.js";
import { beginGesture, takesSeveral, targetAt } from "#dashboard/builder/gestures/gestures.js";
import { aimAt, placeUnder } from "#dashboard/builder/gestures/placing.js";
import { tools } from "#dashboard/builder/gestures/state.js";

/** A press that strays less than this many pixels is a tap. */
const SLOP = { mouse: 3, touch: 8 };
/** A wheel that was scrolling the page this recently goes on scrolling it. */
const SCROLLING_MS = 350;
const CURSORS = { move: "move", scale: "pointer", rotate: "grab", end: "grab", point: "grab" };

const stage = $("#stage");
/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{start: Point, dragging: boolean, gesture: Gesture} | null} */
let press = null;
/** @type {string | null} What was selected when the last press began. */
let selectedBefore = null;

/** @param {MouseEvent} event */
export function pointOf(event) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** Give up the gesture in progress. Returns whether there was one. */
export function cancelGesture() {
  const cancelled = press;
  press = null;
  cancelled?.gesture.cancel?.();
  return cancelled !== null;
}

/** @param {PointerEvent} event */
function down(event) {
  if (!bench.view) return;
  stage.setPointerCapture(event.pointerId);
  stage.classList.add("pointed");
  getSelection()?.removeAllRanges(); // Or Ctrl+C would go on copying those words.
  stage.focus({ preventScroll: true });
  const start = pointOf(event);
  selectedBefore = tools.placing ? null : bench.selected;
  pointers.set(event.pointerId, start);
  if (pointers.size > 1) cancelGesture();
  else press = { start, dragging: false, gesture: beginGesture(start, event) };
}

/** @param {Point[]} before */
function pinch(before) {
  /** @param {Point[]} pair */
  const middle = ([one, other]) => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });
  const now = [...pointers.values()];
  viewNow().zoom(between(now[0], now[1]) / Math.max(between(before[0], before[1]), 1), middle(before));
  viewNow().pan(middle(now).x - middle(before).x, middle(now).y - middle(before).y);
}

/** @param {Point} point */
function hover(point) {
  if (tools.placing && kindOf(tools.placing).drawn) hoverToDraw(point);
  else if (tools.placing) aimAt(placeUnder(point), "mouse");
  const target = tools.placing ? null : targetAt(point, "mouse");
  const onlySelects = tools.tool === "select" || (target?.handle.kind === "move" && isAway("moving"));
  const over = target && (onlySelects ? "pointer" : CURSORS[target.handle.kind]);
  stage.style.cursor = tools.placing ? "crosshair" : takesSeveral(point, target) ? "move" : over || "";
  bench.set({ hovered: target?.thing.id ?? null });
}

/** @param {PointerEvent} event */
function move(event) {
  if (!bench.view) return;
  const point = pointOf(event);
  if (!pointers.has(event.pointerId)) return hover(point);
  const before = [...pointers.values()];
  pointers.set(event.pointerId, point);
  if (pointers.size === 2) pinch(before);
  if (!press) return;
  press.dragging ||= between(point, press.start) > SLOP[event.pointerType === "mouse" ? "mouse" : "touch"];
  if (press.dragging) press.gesture.move(point, event);
}

/** @param {PointerEvent} event */
function up(event) {
  pointers.delete(event.pointerId);
  const released = press;
  press = null;
  return released?.gesture[released.dragging ? "finish" : "tap"]?.(pointOf(event));
}

export function startPointer() {
  let [wheeledAt, scrolledAt] = [-Infinity, -Infinity];
  stage.addEventListener("pointerdown", down);
  stage.addEventListener("pointermove", move);
  stage.addEventListener("pointerup", up);
  stage.addEventListener("pointerleave", () => bench.set({ hovered: null }));
  stage.addEventListener("pointercancel", (event) => {
    pointers.delete(event.pointerId);
    cancelGesture();
  });
  stage.addEventListener("dblclick", () => {
    // To the browser, quick taps on two neighbours are a double tap too.
    if (bench.selected && bench.selected === selectedBefore) bench.set({ editor: "selection" });
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
  stage.addEventListener("blur", () => stage.classList.remove("pointed"));
  // In fullscreen the browser keeps Escape for itself.
  document.addEventListener("fullscreenchange", cancelGesture);
  addEventListener("wheel", () => (wheeledAt = performance.now()));
  addEventListener("scroll", () => performance.now() - wheeledAt < SCROLLING_MS && (scrolledAt = performance.now()));
  stage.addEventListener(
    "wheel",
    (event) => {
      if (!bench.view || performance.now() - scrolledAt < SCROLLING_MS) return;
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // With nothing left to zoom out of, the wheel scrolls the page. A trackpad's pinch comes with ctrlKey.
      const zoomed = bench.view.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), pointOf(event));
      if (zoomed || event.ctrlKey || pixels < 0) event.preventDefault();
    },
    { passive: false },
  );
}
