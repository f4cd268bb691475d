import { svg } from "#dashboard/ui/utilities/dom.js";
import { floorCoats, inPaintingOrder } from "#dashboard/builder/board/materials.js";
import { movingPieces, scenery } from "#dashboard/builder/board/shapes.js";
import { BOARD } from "#dashboard/builder/board/state.js";

/** @import {Coat} from "#dashboard/builder/board/materials.js" */

/** A picture of more pieces than this has no fine coats: a wall shows a hundred pictures. */
const MOST_IN_DETAIL = 150;

/** @param {ArrayLike<number>} values */
const pointsText = (values) => Array.from(values, (value) => value.toFixed(1)).join(" ");

/** @param {Coat} coat @param {string} token @param {string} [transform] */
function coatNode({ d, tint, shade, alpha, line, dash, rim }, token, transform) {
  const own = `var(--${tint ?? token})`;
  const paint = shade ? `color-mix(in srgb, ${own}, ${shade > 0 ? "#fff" : "#000"} ${Math.abs(100 * shade)}%)` : own;
  const how = line
    ? { fill: "none", stroke: paint, "stroke-width": line, "stroke-dasharray": dash?.join(" ") }
    : { fill: paint };
  // Thin parts would vanish from a small picture without an edge that keeps its width on the screen.
  const edge = rim && !line && { stroke: paint, "stroke-width": 0.6, "vector-effect": "non-scaling-stroke" };
  return svg("path", { d, transform, opacity: alpha, ...how, ...edge });
}

/** Pieces in board coordinates, as the board paints them. @param {Piece[]} pieces @param {Coat[]} ground */
export function piecesNode(pieces, ground = []) {
  const shows = (/** @type {Coat} */ { fine }) => !fine || pieces.length <= MOST_IN_DETAIL;
  const nodes = inPaintingOrder(pieces).flatMap(({ piece: { x, y, angle, look }, coats }) => {
    const [moved, turned] = [`translate(${pointsText([x, y])})`, `rotate(${((angle * 180) / Math.PI).toFixed(2)})`];
    return coats.filter(shows).map((coat) => coatNode(coat, look.colour, coat.upright ? moved : moved + turned));
  });
  const under = ground.filter(shows).map((coat) => coatNode(coat, ""));
  const rounded = { "stroke-linecap": "round", "stroke-linejoin": "round" };
  return svg("g", { "data-pieces": pieces.length, ...rounded }, under, nodes);
}

/**
 * A small picture of a design's things, at the start or in the poses of a run, in board coordinates.
 * @param {Thing[]} things @param {Poses | null} poses
 */
export function thumbnail(things, poses = null) {
  const drawn = piecesNode([...scenery(things, BOARD.FLOOR), ...movingPieces(things, poses)], floorCoats(BOARD));
  return svg("svg", { class: "thumbnail", viewBox: `0 0 ${BOARD.WIDTH} ${BOARD.HEIGHT}`, "aria-hidden": true }, drawn);
}

/**
 * A trail for a thumbnail, from x, y, x, y…
 * @param {ArrayLike<number>} points @param {Record<string, string>} attributes
 */
export const polyline = (points, attributes = {}) => svg("polyline", { points: pointsText(points), ...attributes });
