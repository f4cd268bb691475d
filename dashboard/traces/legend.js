// The key to the other runs on the board. It sits in whichever corner hides least.
import { $, el } from "#dashboard/shell/dom.js";
import { oncePerFrame } from "#dashboard/shell/frames.js";
import { layers } from "#dashboard/board/layers.js";
import { offset, outlineOf, piecesOf } from "#dashboard/board/shapes.js";
import { bench } from "#dashboard/board/state.js";
import { comparison, FEW, titleOf } from "#dashboard/traces/comparison.js";
import { lineKey } from "#dashboard/traces/key.js";
import { runs } from "#dashboard/traces/runs.js";

const INSET_PX = 12;
const POINTS_A_TRAIL = 60;
/** Hiding a part is this many times worse than hiding a point of a trail. */
const PART_WEIGHT = 50;

const legend = $("#legend");

function* drawnPoints() {
  for (const piece of bench.scene.things.flatMap((thing) => piecesOf(thing))) {
    const outline = outlineOf(piece);
    for (const share of [-0.5, -0.25, 0, 0.25, 0.5]) {
      const onArc = outline[Math.floor(((share + 0.5) * outline.length) / 2)];
      yield [piece.sweep ? onArc : offset(piece, piece.angle, share * piece.length), PART_WEIGHT];
    }
  }
  for (const { x, y } of layers.trails.filter(({ x }) => x)) {
    for (let at = 0; at < x.length; at += Math.ceil(x.length / POINTS_A_TRAIL)) yield [{ x: x[at], y: y[at] }, 1];
  }
}

const place = oncePerFrame(() => {
  if (legend.hidden || !bench.view || !bench.scene) return;
  const { offsetWidth: width, offsetHeight: height, offsetParent: scene } = legend;
  if (!scene) return;
  const across = [scene.clientWidth - width - INSET_PX, INSET_PX];
  const corners = [INSET_PX, scene.clientHeight - height - INSET_PX].flatMap((y) =>
    across.map((x) => ({ x, y, hides: 0 })),
  );
  const within = (value, start, size) => value > start - INSET_PX && value < start + size + INSET_PX;
  for (const [point, weight] of drawnPoints()) {
    const { x, y } = bench.view.toScreen(point);
    for (const corner of corners) if (within(x, corner.x, width) && within(y, corner.y, height)) corner.hides += weight;
  }
  const [{ x, y }] = corners.sort((one, other) => one.hides - other.hides);
  legend.style.transform = `translate(${x}px, ${y}px)`;
});

/** Name these entries of the comparison, and the ghost if there is one. */
export function showLegend(named, ghost) {
  const { changes } = runs;
  const since = changes.length === 1 ? changes[0] : `${changes.length} changes`;
  const item = (look, text) => el("li", {}, look && lineKey(look), el("span", {}, text));
  const items = [
    ...named.map((entry) => item(entry, titleOf(entry))),
    named.length === 0 && comparison.entries.length > 0 && item(null, `${comparison.entries.length} runs shown`),
    ghost && item(ghost, "The run before"),
    ghost && changes.length > 0 && item(null, `Since then: ${since}`),
  ].filter(Boolean);
  $("ul", legend).replaceChildren(...items);
  $("#leafing").hidden = comparison.entries.length <= FEW;
  legend.hidden = items.length === 0;
  place();
}

function leaf(by) {
  const { entries, picked } = comparison;
  const from = picked ? entries.findIndex(({ id }) => id === picked) : Math.min(-by, 0);
  comparison.set({ picked: entries.at((from + by) % entries.length).id });
}

export function startLegend() {
  bench.watch(["scene", "view", "camera"], place);
  $("#pick-previous").addEventListener("click", () => leaf(-1));
  $("#pick-next").addEventListener("click", () => leaf(1));
  $("#pick-all").addEventListener("click", () => comparison.set({ picked: null }));
}
