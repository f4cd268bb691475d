// An instrument's own lines and words, over the board.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $, svg } from "#dashboard/ui/utilities/dom.js";
import { viewNow } from "#dashboard/builder/board/state.js";

const LINE_PX = 17;
const HALF_LETTER_PX = 4.6;
const PADDING_PX = 12;

/** Path data through points of the board. @param {Point[]} points */
export const through = (points) => `M${points.map((point) => Object.values(viewNow().toScreen(point))).join("L")}`;

/** Lines of words that end `above` px over a point of the board, kept on the stage. @param {string[]} lines @param {Point} point */
export function caption(lines, point, above = 0) {
  const [{ x, y }, { clientWidth, clientHeight }] = [viewNow().toScreen(point), $("#stage")];
  const [half, tall] = [
    PADDING_PX / 2 + HALF_LETTER_PX * Math.max(...lines.map(({ length }) => length)),
    LINE_PX * (lines.length - 1),
  ];
  const top = y - above - tall < LINE_PX ? y + above : y - above - tall;
  const place = { x: clamp(x, half, clientWidth - half), y: clamp(top, LINE_PX, clientHeight - LINE_PX - tall) };
  const card = { x: place.x - half, y: place.y - PADDING_PX, width: 2 * half, height: tall + 2 * PADDING_PX, rx: 7 };
  const words = lines.map((line, number) => svg("text", { x: place.x, y: place.y + number * LINE_PX }, line));
  return [svg("rect", card), ...words];
}

/** The context of a canvas over the board, wiped, and counting in the stage's pixels. @param {HTMLCanvasElement} canvas */
export function cleared(canvas, room = [canvas.clientWidth, canvas.clientHeight]) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [width, height] = room.map((px) => Math.floor(px * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

/** @param {string} name */
export const drawingFor = (name) => $("#gauges").appendChild(svg("g", { class: name }));
