import { svg } from "../shell/dom.js";
import { PIECE_COLOURS, piecesOf } from "./shapes.js";
import { BOARD } from "./state.js";

/** A small picture of a design's things at the start, or in a run's pose, in board coordinates. */
export function thumbnail(things, pose = null) {
  const shapes = things
    .flatMap((thing) => piecesOf(thing, BOARD, pose))
    .map(({ piece, x, y, length, width, angle }) =>
      svg("rect", {
        x: -length / 2,
        y: -width / 2,
        width: length,
        height: width,
        rx: piece === "goal" || piece === "domino" ? 2 : width / 2,
        transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`,
        fill: `var(--${PIECE_COLOURS[piece]})`,
        stroke: `var(--${PIECE_COLOURS[piece]})`,
        "stroke-width": 4,
        "fill-opacity": piece === "goal" || piece === "roller" ? 0.25 : 1,
      }),
    );
  const floor = svg("rect", { y: BOARD.FLOOR, width: BOARD.WIDTH, height: BOARD.HEIGHT, fill: "var(--board-edge)" });
  const viewBox = `0 0 ${BOARD.WIDTH} ${BOARD.HEIGHT}`;
  return svg("svg", { class: "thumbnail", viewBox, "aria-hidden": true }, floor, shapes);
}

/** A trail for a thumbnail, from x, y, x, y… */
export const polyline = (points, attributes = {}) =>
  svg("polyline", { points: Array.from(points, (value) => value.toFixed(1)).join(" "), ...attributes });
