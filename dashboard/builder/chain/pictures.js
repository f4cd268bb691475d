import { svg } from "#dashboard/ui/utilities/dom.js";
import { allPieces, boxOf } from "#dashboard/builder/board/shapes.js";
import { piecesNode } from "#dashboard/builder/board/thumbnail.js";

/** Of a sphere's own size, so that a bob is not lost at the end of its cord. */
const AROUND_A_SPHERE = 0.2;

/** Some things as they stand at the start, scaled to fill a small square. @param {Thing[]} things */
export function portrait(things) {
  const pieces = allPieces(things);
  const isSphere = things.length === 1 && pieces[0].look.form === "sphere";
  const { left, top, right, bottom } = boxOf(isSphere ? pieces.slice(0, 1) : pieces);
  const size = Math.max(right - left, bottom - top) * (1 + (isSphere ? 2 * AROUND_A_SPHERE : 0));
  const viewBox = `${(left + right - size) / 2} ${(top + bottom - size) / 2} ${size} ${size}`;
  return svg("svg", { viewBox, "aria-hidden": true }, piecesNode(pieces));
}
