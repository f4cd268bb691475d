// The two handles of a line that is drawn by eye, under a pointer or the arrow keys. The figure is that of figures.py.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { act } from "#dashboard/ui/controls.js";
import { $, $$, reached } from "#dashboard/ui/utilities/dom.js";
import { localDigits } from "#dashboard/ui/utilities/language.js";
import { frameOf, onRepaint } from "#dashboard/ui/internals.js";
import { plotIn } from "#dashboard/ui/plots/tools.js";

/** Where the handles stand, as shares of the way across. */
const PLACES = [0.15, 0.85];
/** As shares of the graph's height. @type {Record<string, number>} */
const KEY_STEPS = { ArrowUp: 0.01, ArrowDown: -0.01, PageUp: 0.1, PageDown: -0.1 };

/** The line that is in hand or on its way to the server. @type {{holder: HTMLElement, line: Pair} | null} */
let moved = null;
let dragging = false;

/** @param {{start: number, end: number}} range @param {number} share */
const along = ({ start, end }, share) => start + share * (end - start);

/** @param {HTMLElement} holder */
const plotOf = (holder) => plotIn($(".plot", /** @type {HTMLElement} */ (holder.parentElement)));

/** How far up the graph each handle is. One whose line has left the graph waits at the edge. @param {HTMLElement} holder */
function heightsOf(holder) {
  const { x_range: across, y_range: up } = plotOf(holder).model;
  const [slope, intercept] = moved?.holder === holder ? moved.line : JSON.parse(holder.dataset.line ?? "");
  return PLACES.map((place) =>
    clamp((slope * along(across, place) + intercept - up.start) / (up.end - up.start), 0, 1),
  );
}

function placeHandles() {
  for (const holder of $$(".own-line")) {
    const plot = plotOf(holder);
    if (!plot) continue;
    const [{ left, top, width, height }, heights] = [frameOf(plot), heightsOf(holder)];
    $$(".line-end", holder).forEach((handle, end) => {
      handle.style.translate = `${left + PLACES[end] * width}px ${top + (1 - heights[end]) * height}px`;
      handle.setAttribute("aria-valuenow", String(Math.round(100 * heights[end])));
      handle.setAttribute("aria-valuetext", localDigits(along(plot.model.y_range, heights[end]).toPrecision(3)));
    });
  }
}

/** @param {HTMLElement} handle @param {(height: number, frame: ReturnType<typeof frameOf>) => number} change */
function move(handle, change) {
  const holder = /** @type {HTMLElement} */ (handle.parentElement);
  const [plot, heights, end] = [plotOf(holder), heightsOf(holder), $$(".line-end", holder).indexOf(handle)];
  heights[end] = clamp(change(heights[end], frameOf(plot)), 0, 1);
  const xs = PLACES.map((place) => along(plot.model.x_range, place));
  const ys = heights.map((height) => along(plot.model.y_range, height));
  const slope = (ys[1] - ys[0]) / (xs[1] - xs[0]);
  moved = { holder, line: [slope, ys[0] - slope * xs[0]] };
  const source = plot.model.get_one("own");
  const x = [...source.data.x];
  source.setv({ data: { x, y: x.map((it) => ys[0] + slope * (it - xs[0])) } }, { sync: false });
  placeHandles();
}

function tell() {
  if (!moved) return;
  const role = /** @type {HTMLElement} */ (moved.holder.closest("[data-view]")).dataset.view ?? "";
  act(role, { token: $("input", moved.holder).dataset.entry, text: moved.line.join(" ") });
}

export function startOwnLine() {
  addEventListener("placed", ({ target }) => {
    const place = /** @type {HTMLElement} */ (target);
    if (place.matches(".graph-frame .plot")) onRepaint(plotIn(place), placeHandles);
  });
  addEventListener("painted", ({ target }) => {
    if (!(/** @type {HTMLElement} */ (target).matches(".graph"))) return;
    const isInHand = dragging || moved?.holder.contains(document.activeElement);
    if (!isInHand) moved = null;
    placeHandles();
  });
  addEventListener("pointerdown", (event) => {
    const handle = reached(event, ".line-end");
    handle?.setPointerCapture(event.pointerId);
    dragging = Boolean(handle);
  });
  addEventListener("pointermove", (event) => {
    const handle = dragging && reached(event, ".line-end");
    if (!handle) return;
    const { top: origin } = /** @type {HTMLElement} */ (handle.parentElement).getBoundingClientRect();
    move(handle, (_, { top, height }) => 1 - (event.clientY - origin - top) / height);
  });
  addEventListener("lostpointercapture", () => {
    if (dragging) tell();
    dragging = false;
  });
  addEventListener("keydown", (event) => {
    const [handle, step] = [reached(event, ".line-end"), KEY_STEPS[event.key]];
    if (!handle || !step) return;
    event.preventDefault();
    move(handle, (height) => height + (event.shiftKey ? step / 10 : step));
    tell();
  });
}
