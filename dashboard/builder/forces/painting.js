// Painting arrows, labels and a scale key, for the board and for the diagram alike.
import { colour } from "#dashboard/ui/frame/theme.js";
import { boxAt, labelSpace } from "#dashboard/builder/board/label-space.js";
import { offset } from "#dashboard/builder/board/shapes.js";
import { FORCE, significantSetting } from "#dashboard/builder/board/units.js";
import { roundSize } from "#dashboard/builder/forces/acting.js";
import { placesBy, pointOn, proportions } from "#dashboard/builder/forces/layout.js";
import { cleared } from "#dashboard/builder/instruments/drawing.js";

/** @import {Arrow} from "#dashboard/builder/forces/layout.js" */
/** @typedef {ForceKind | "resultant" | "component"} Style */

const [DASHED, DOTTED] = [
  [7, 4],
  [0.1, 5.5],
];
/** No two are alike without their colours: a motor's is curved. @type {Record<Style, {head: "full" | "hollow" | "open", dash: number[], width?: number}>} */
const STYLES = {
  weight: { head: "full", dash: [] },
  normal: { head: "hollow", dash: [] },
  tension: { head: "open", dash: [] },
  friction: { head: "full", dash: DASHED },
  pin: { head: "hollow", dash: DASHED },
  spring: { head: "open", dash: DASHED },
  drag: { head: "full", dash: DOTTED },
  upthrust: { head: "hollow", dash: DOTTED },
  push: { head: "full", dash: [], width: 5.5 },
  motor: { head: "full", dash: [] },
  resultant: { head: "full", dash: [], width: 4.5 },
  component: { head: "open", dash: [3, 3], width: 1.25 },
};
const LETTER_PX = 12;
const LINE_HEIGHT = 1.25;
export const TURNING_PX = 22;
const measuring = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** @param {number} letter */
const fontOf = (letter) => `700 ${letter}px system-ui, sans-serif`;

/** As wide whatever its digits, so that it does not shake as they change. @param {string[]} lines @param {number} letter @returns {Pair} */
export function labelSize(lines, letter) {
  measuring.font = fontOf(letter);
  const widths = lines.map((text) => measuring.measureText(text.replace(/\d/g, "0")).width);
  return [Math.max(...widths) + 6, LINE_HEIGHT * letter * lines.length];
}

/** @param {Style | "knock"} style */
const tintOf = (style) => colour(`force-${style === "component" ? "weight" : style}`);

/**
 * A cleared canvas, in pixels of the screen.
 * @param {HTMLCanvasElement} canvas @param {Pair} room @param {string} ground The token of the colour behind it.
 */
export function painter(canvas, room, ground, { space = labelSpace(room), letter = LETTER_PX, magnified = 1 } = {}) {
  const context = cleared(canvas, room, magnified);
  const [font, linePx] = [fontOf(letter), LINE_HEIGHT * letter];
  Object.assign(context, { lineJoin: "round", font, textAlign: "center", textBaseline: "middle" });
  const { taken, avoided } = space;

  /** @param {Point[]} points @param {string} tint @param {{width?: number, dash?: number[], fill?: string}} how */
  function line(points, tint, { width: lineWidth = 1, dash = [], fill } = {}) {
    context.beginPath();
    for (const { x, y } of points) context.lineTo(x, y);
    if (fill) {
      context.closePath();
      Object.assign(context, { fillStyle: fill }).fill();
    }
    context.setLineDash(dash);
    Object.assign(context, { strokeStyle: tint, lineWidth, lineCap: dash === DOTTED ? "round" : "butt" }).stroke();
  }

  /** Its tip is exactly its length from its tail. @param {Arrow} drawn @param {Style} style */
  function arrow(drawn, style, from = [drawn.tail]) {
    const [{ head, dash, width: usual = 3 }, tint, behind] = [STYLES[style], tintOf(style), colour(ground)];
    // A curved one's length is only that of its head.
    const whole = from.length > 1 ? Infinity : drawn.length;
    const { share, width, edge, head: size } = proportions(whole, usual, Math.min(usual, head === "open" ? 2.5 : 1.8));
    const end = drawn.length - share;
    const barbs = [pointOn(drawn, end - size, size / 2), pointOn(drawn, end), pointOn(drawn, end - size, -size / 2)];
    const shaft = [...from, pointOn(drawn, head === "open" ? end : end - size)];
    const fill = { full: tint, hollow: behind, open: "" }[head];
    // Edged with the ground's colour, it shows on any part.
    line(shaft, behind, { width: width + 2.5 * share });
    line(barbs, behind, { width: edge + 2.5 * share, fill: fill && behind });
    line(shaft, tint, { width, dash });
    line(barbs, tint, { width: edge, fill });
    if (!drawn.isCut) return;
    const slash = (/** @type {number} */ along) => [-1, 1].map((it) => pointOn(drawn, along + 3 * it, 7 * it));
    line(slash(0.6 * end), behind, { width: 6 });
    for (const along of [-3.5, 3.5]) line(slash(0.6 * end + along), tint, { width: 1.8 });
  }

  /** A moment with no force, round a point. @param {Point} centre @param {number} moment @param {Style} style */
  function turning(centre, moment, style, radius = TURNING_PX) {
    const at = (/** @type {number} */ step) => offset(centre, -Math.PI / 2 + Math.sign(moment) * step * 0.2, radius);
    const [tail, tip] = [at(7), at(11.5)];
    const length = Math.hypot(tip.x - tail.x, tip.y - tail.y);
    const head = { tail, way: { x: (tip.x - tail.x) / length, y: (tip.y - tail.y) / length }, length, isCut: false };
    arrow(
      head,
      style,
      Array.from({ length: 18 }, (_, step) => at(step - 10)),
    );
    avoided.push(...[-10, -5, 0, 5, 10].map((step) => boxAt(at(step), 12, 12)));
    return { tail: offset(centre, 0, 0, -radius), way: { x: 0, y: -1 }, length: 2, isCut: false };
  }

  /** @param {Point} centre @param {number} radius @param {string} tint */
  function spot(centre, radius, tint) {
    context.beginPath();
    context.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: tint }).fill();
  }

  /** A star and no arrow, since an impulse is not to the scale of the forces. @param {Point} centre */
  function star(centre) {
    const points = Array.from({ length: 16 }, (_, step) => offset(centre, (step * Math.PI) / 8, step % 2 ? 4.5 : 11));
    line(points, tintOf("knock"), { width: 1.5, fill: colour("force-flash") });
  }

  /** @param {Box} box */
  function card({ left, top, right, bottom }) {
    const { globalAlpha } = context;
    context.beginPath();
    context.roundRect(left, top, right - left, bottom - top, 5);
    Object.assign(context, { fillStyle: colour(ground), globalAlpha: 0.85 * globalAlpha }).fill();
    context.globalAlpha = globalAlpha;
  }

  /** It is left out if it has no room. @param {Arrow} beside @param {string[]} lines @param {Style | "knock"} style */
  function label(beside, lines, style) {
    const size = labelSize(lines, letter);
    const box = space.place(placesBy(beside, size), size, { needed: true });
    if (!box) return;
    card(box);
    context.fillStyle = tintOf(style);
    lines.forEach((text, row) => context.fillText(text, box.left + size[0] / 2, box.top + linePx * (row + 0.5) + 0.5));
  }

  /** A bar of a round size, in the bottom left corner. @param {number} scale px for each unit of force. @param {number} longest */
  function key(scale, longest) {
    const size = roundSize(longest / scale);
    const [text, length] = [significantSetting(size, FORCE), size * scale];
    const wide = length + context.measureText(text).width + 18;
    const [left, y, tint] = [10, room[1] - 14, colour("text")];
    taken.push(boxAt({ x: left - 6 + wide / 2, y }, wide, 20));
    card(taken[taken.length - 1]);
    const ends = [left, left + length].flatMap((x) => [0, -4, 4, 0].map((rise) => ({ x, y: y + rise })));
    line(ends, tint, { width: 1.5 });
    Object.assign(context, { fillStyle: tint }).fillText(text, left + (length + wide) / 2 - 3, y + 0.5);
  }

  return { context, avoided, line, arrow, turning, spot, star, label, key };
}
