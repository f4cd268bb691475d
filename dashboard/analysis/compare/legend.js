// The key to the other runs on the board sits in whichever corner hides least.
import { $ } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { layers } from "#dashboard/builder/board/layers.js";
import { allPieces, offset, outlineOf } from "#dashboard/builder/board/shapes.js";
import { bench } from "#dashboard/builder/board/state.js";

const INSET_PX = 12;
const POINTS_A_TRAIL = 60;
/** Hiding a part is this many times worse than hiding a point of a trail. */
const PART_WEIGHT = 50;

const legend = $("#legend");

/** @returns {Generator<[point: Point, weight: number]>} */
function* drawnPoints() {
  for (const piece of allPieces(bench.scene.things)) {
    const outline = outlineOf(piece);
    for (const share of [-0.5, -0.25, 0, 0.25, 0.5]) {
      const onArc = outline[Math.floor(((share + 0.5) * outline.length) / 2)];
      yield [piece.sweep ? onArc : offset(piece, piece.angle, share * piece.length), PART_WEIGHT];
    }
  }
  for (const { x, y } of layers.trails) {
    if (!x || !y) continue;
    for (let at = 0; at < x.length; at += Math.ceil(x.length / POINTS_A_TRAIL)) yield [{ x: x[at], y: y[at] }, 1];
  }
}

const place = oncePerFrame(() => {
  if (legend.hidden || !bench.view) return;
  const { offsetWidth: width, offsetHeight: height, offsetParent: scene } = legend;
  if (!scene) return;
  const across = [scene.clientWidth - width - INSET_PX, INSET_PX];
  const corners = [INSET_PX, scene.clientHeight - height - INSET_PX].flatMap((y) =>
    across.map((x) => ({ x, y, hides: 0 })),
  );
  /** @type {(value: number, start: number, size: number) => boolean} */
  const within = (value, start, size) => value > start - INSET_PX && value < start + size + INSET_PX;
  for (const [point, weight] of drawnPoints()) {
    const { x, y } = bench.view.toScreen(point);
    for (const corner of corners) if (within(x, corner.x, width) && within(y, corner.y, height)) corner.hides += weight;
  }
  const [{ x, y }] = corners.sort((one, other) => one.hides - other.hides);
  legend.style.transform = `translate(${x}px, ${y}px)`;
});

export function startLegend() {
  bench.watch(["scene", "view", "camera"], place);
  layers.watch(["trails"], place);
  new ResizeObserver(place).observe(legend);
}
