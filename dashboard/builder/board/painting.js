// Pieces on a canvas, in the coats of materials.js.
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";
import { inPaintingOrder } from "#dashboard/builder/board/materials.js";

/** @import {Coat} from "#dashboard/builder/board/materials.js" */

/** With fewer of the screen's own pixels than this to each of the board's, fine coats would only be a blur. */
const FINE_SCALE = 0.6;
/** Round ends on finer lines cannot be seen, and are slow to paint on every dash. */
const ROUND_ENDS_PX = 2;
/** @type {number[]} */
const UNBROKEN = [];

/** @type {WeakMap<Coat, {path: Path2D, paint: string}>} */
let ready = new WeakMap();
onTheme(() => (ready = new WeakMap()));

/** @param {Coat} coat @param {string} token */
function prepare(coat, token) {
  const { d, tint = token, shade = 0, alpha = 1 } = coat;
  const own = (colour(tint).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
  const mixed = own.map((it) => Math.round(it + Math.abs(shade) * ((shade > 0 ? 255 : 0) - it)));
  const prepared = { path: new Path2D(d), paint: `rgba(${mixed},${alpha})` };
  ready.set(coat, prepared);
  return prepared;
}

/**
 * @param {CanvasRenderingContext2D} context Set to count in the board's px.
 * @param {Piece[]} pieces @param {Coat[]} ground Painted first, where it lies.
 */
export function paintPieces(context, pieces, ground = []) {
  const { a: scale, e: left, f: top } = context.getTransform();
  context.lineJoin = "round";
  /** Setting what a canvas has already is not free. */
  let [fill, stroke, dashes] = ["", "", UNBROKEN];

  /** @param {Coat} coat @param {string} token */
  function paintCoat(coat, token) {
    if (coat.fine && scale < FINE_SCALE) return;
    const { path, paint } = ready.get(coat) ?? prepare(coat, token);
    if (!coat.line) {
      if (paint !== fill) context.fillStyle = fill = paint;
      return context.fill(path);
    }
    if (paint !== stroke) context.strokeStyle = stroke = paint;
    if ((coat.dash ?? UNBROKEN) !== dashes) context.setLineDash((dashes = coat.dash ?? UNBROKEN));
    context.lineWidth = coat.line;
    context.lineCap = coat.fine && coat.line < ROUND_ENDS_PX ? "butt" : "round";
    context.stroke(path);
  }

  context.setLineDash(dashes);
  for (const coat of ground) paintCoat(coat, "");
  for (const { piece, coats } of inPaintingOrder(pieces)) {
    let turned = NaN;
    for (const coat of coats) {
      const angle = coat.upright ? 0 : piece.angle;
      if (angle !== turned) {
        const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
        context.setTransform(cos, sin, -sin, cos, left + scale * piece.x, top + scale * piece.y);
      }
      turned = angle;
      paintCoat(coat, piece.look.colour);
    }
  }
}
