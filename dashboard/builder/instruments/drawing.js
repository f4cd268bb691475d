// An instrument's own lines and words, over the board.
import { $, svg } from "#dashboard/ui/utilities/dom.js";
import { around, boxAt, overlap } from "#dashboard/builder/board/label-space.js";
import { spaceFor } from "#dashboard/builder/board/lettering.js";
import { viewNow } from "#dashboard/builder/board/state.js";
import { posesNow } from "#dashboard/builder/instruments/state.js";

const LINE_PX = 17;
const HALF_LETTER_PX = 4.6;
const PADDING_PX = 12;
const GRIP_PX = 26;

/** Path data through points of the board. @param {Point[]} points */
export const through = (points) => `M${points.map((point) => Object.values(viewNow().toScreen(point))).join("L")}`;

/**
 * Lines of words near a point of the board, if possible `above` px over it.
 * @param {string[]} lines @param {Point} point @param {Point[]} grips Their rings would be drawn over the digits.
 */
export function caption(lines, point, above = 0, grips = []) {
  const [at, { clientWidth, clientHeight }] = [viewNow().toScreen(point), $("#stage")];
  const width = PADDING_PX + 2 * HALF_LETTER_PX * Math.max(...lines.map(({ length }) => length));
  const height = LINE_PX * (lines.length - 1) + 2 * PADDING_PX;
  const gap = Math.max(above - PADDING_PX, 0);
  const near = [0, 1, 2].flatMap((more) => around(at, -Math.PI / 2, [width, height], gap + more * LINE_PX));
  const rings = grips.map((it) => boxAt(viewNow().toScreen(it), GRIP_PX, GRIP_PX));
  const offered = above ? near : [at, ...near];
  const clear = offered.filter((middle) => !rings.some((it) => overlap(it, boxAt(middle, width, height))));
  const middles = clear.length ? clear : offered;
  const space = spaceFor("readings", [clientWidth, clientHeight], posesNow());
  // A reading is never left out.
  const { left, top } = space.place(middles, [width, height], { needed: true }) ?? boxAt(middles[0], width, height);
  const card = { x: left, y: top, width, height, rx: 7 };
  const words = lines.map((line, row) =>
    svg("text", { x: left + width / 2, y: top + PADDING_PX + row * LINE_PX }, line),
  );
  return [svg("rect", card), ...words];
}

/** The context of a canvas over the board, wiped, and counting in the stage's pixels. @param {HTMLCanvasElement} canvas */
export function cleared(canvas, room = [canvas.clientWidth, canvas.clientHeight], magnified = 1) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const ratio = devicePixelRatio * magnified;
  const [width, height] = room.map((px) => Math.floor(px * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** @param {string} name */
export const drawingFor = (name) => $("#gauges").appendChild(svg("g", { class: name }));
