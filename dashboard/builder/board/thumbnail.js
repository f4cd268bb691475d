import { svg } from "#dashboard/ui/utilities/dom.js";
import { backToFront, movingPieces, outlineOf, paintOf, scenery } from "#dashboard/builder/board/shapes.js";
import { BOARD } from "#dashboard/builder/board/state.js";

/** Thin parts would vanish from a small picture without an edge. */
const EDGE_PX = 4;

/** @param {ArrayLike<number>} values */
const pointsText = (values) => Array.from(values, (value) => value.toFixed(1)).join(" ");

/**
 * A small picture of a design's things, at the start or in the poses of a run, in board coordinates.
 * @param {Thing[]} things @param {Poses | null} poses
 */
export function thumbnail(things, poses = null) {
  const shapes = backToFront([...scenery(things, BOARD.FLOOR), ...movingPieces(things, poses)]).map((piece) => {
    const { fill, line } = paintOf(piece);
    return svg("polygon", {
      points: pointsText(outlineOf(piece).flatMap(({ x, y }) => [x, y])),
      color: `var(--${piece.look.colour})`,
      "fill-opacity": fill,
      "stroke-width": piece.solid || line ? EDGE_PX : piece.look.colour === "mark" || piece.backdrop ? 0 : EDGE_PX / 2,
    });
  });
  const floor = svg("rect", { y: BOARD.FLOOR, width: BOARD.WIDTH, height: BOARD.HEIGHT, fill: "var(--board-edge)" });
  const viewBox = `0 0 ${BOARD.WIDTH} ${BOARD.HEIGHT}`;
  const paint = { fill: "currentColor", stroke: "currentColor", "stroke-linejoin": "round" };
  return svg("svg", { class: "thumbnail", viewBox, "aria-hidden": true }, floor, svg("g", paint, shapes));
}

/**
 * A trail for a thumbnail, from x, y, x, y…
 * @param {ArrayLike<number>} points @param {Record<string, string>} attributes
 */
export const polyline = (points, attributes = {}) => svg("polyline", { points: pointsText(points), ...attributes });
