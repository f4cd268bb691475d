import { svg } from "#dashboard/ui/utilities/dom.js";
import { allPieces, backToFront, boxOf, outlineOf, paintOf } from "#dashboard/builder/board/shapes.js";

/** Of a sphere's own size, so that a bob is not lost at the end of its cord. */
const AROUND_A_SPHERE = 0.2;

/** Some things as they stand at the start, scaled to fill a small square. @param {Thing[]} things */
export function portrait(things) {
  const pieces = allPieces(things);
  const isSphere = things.length === 1 && pieces[0].look.form === "sphere";
  const { left, top, right, bottom } = boxOf(isSphere ? pieces.slice(0, 1) : pieces);
  const size = Math.max(right - left, bottom - top) * (1 + (isSphere ? 2 * AROUND_A_SPHERE : 0));
  const viewBox = `${(left + right - size) / 2} ${(top + bottom - size) / 2} ${size} ${size}`;
  const shapes = backToFront(pieces).map((piece) =>
    svg("polygon", {
      points: outlineOf(piece)
        .map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`)
        .join(" "),
      color: `var(--${piece.look.colour})`,
      "fill-opacity": paintOf(piece).fill,
      class: piece.solid ? "solid" : null,
    }),
  );
  return svg("svg", { viewBox, "aria-hidden": true }, shapes);
}
