// Trails and ghost balls, on a canvas over whichever view is showing.
import { $ } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { layers } from "#dashboard/builder/board/layers.js";
import { positionAt, valueAt } from "#dashboard/builder/board/samples.js";
import { bench, viewNow } from "#dashboard/builder/board/state.js";
import { cleared } from "#dashboard/builder/instruments/drawing.js";

/** @typedef {Trail & Record<"x" | "y", Float64Array>} Path */

/** How far in screen pixels a drawn trail may stray from its samples. */
const TOLERANCE_PX = 0.3;

/**
 * A trail on the screen, without the samples that lie on a straight line. Each point keeps its sample's index.
 * @param {Path} trail @param {View} view
 */
function project(trail, view) {
  /** @param {number} index */
  const at = (index) => ({ ...view.toScreen({ x: trail.x[index], y: trail.y[index] }), index });
  const points = [at(0)];
  let [previous, heading] = [points[0], /** @type {Point | null} */ (null)];
  for (let index = 1; index < trail.x.length; index++) {
    const [point, kept] = [at(index), points[points.length - 1]];
    const [dx, dy] = [point.x - kept.x, point.y - kept.y];
    const strays = heading && Math.abs(dx * heading.y - dy * heading.x) > 2 * TOLERANCE_PX;
    const turnsBack = heading && (point.x - previous.x) * heading.x + (point.y - previous.y) * heading.y < 0;
    const length = Math.hypot(dx, dy);
    if (strays || turnsBack) {
      points.push(previous);
      heading = null;
    } else if (!heading && length > TOLERANCE_PX) heading = { x: dx / length, y: dy / length };
    previous = point;
  }
  return points;
}

export function startTrails() {
  /** @type {HTMLCanvasElement} */
  const canvas = $("#trails");
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {ReturnType<typeof prepare> | null} */
  let prepared = null;
  /** Kept, since asking in a frame would lay the page out. */
  let room = [0, 0];

  function prepare() {
    const paths = /** @type {Path[]} */ (layers.trails.filter(({ x }) => x));
    return paths.map((trail) => ({ trail, points: project(trail, viewNow()), tint: colour(trail.colour) }));
  }

  /** @param {ReturnType<typeof prepare>[number]} path */
  function draw({ trail, points, tint }) {
    const position = trail.t ? positionAt(trail.t, clock.time) : Infinity;
    const at = (/** @type {number} */ where) => ({ x: valueAt(trail.x, where), y: valueAt(trail.y, where) });
    const end = trail.whole ? Infinity : position;
    Object.assign(context, { strokeStyle: tint, fillStyle: tint, lineWidth: (trail.width ?? 2) * bench.magnified });
    context.globalAlpha = trail.alpha ?? 1;
    context.setLineDash(trail.dash ?? []);
    context.beginPath();
    for (const point of points) {
      if (point.index > end) break;
      context.lineTo(point.x, point.y);
    }
    const head = viewNow().toScreen(at(end));
    context.lineTo(head.x, head.y);
    context.stroke();
    if (!trail.radius) return;
    const centre = at(position);
    const [middle, top] = [centre, { ...centre, y: centre.y - trail.radius }].map((point) => viewNow().toScreen(point));
    context.setLineDash([]);
    context.beginPath();
    context.arc(middle.x, middle.y, Math.hypot(top.x - middle.x, top.y - middle.y), 0, 2 * Math.PI);
    context.stroke();
    context.globalAlpha *= 0.25;
    context.fill();
  }

  const repaint = oncePerFrame(() => {
    if (!bench.view) return;
    prepared ??= prepare();
    cleared(canvas, room).lineJoin = "round";
    prepared.forEach(draw);
  });
  const refresh = () => {
    prepared = null;
    repaint();
  };
  layers.watch(["trails"], refresh);
  bench.watch(["view", "camera"], refresh);
  new ResizeObserver(([{ contentRect }]) => {
    room = [contentRect.width, contentRect.height];
    refresh();
  }).observe(canvas);
  onTheme(refresh);
  clock.watch(["time"], repaint);
}
