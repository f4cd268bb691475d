// The free-body diagram: one thing by itself, with the forces on it.
import { _ } from "#dashboard/ui/utilities/language.js";
import { colour } from "#dashboard/ui/frame/theme.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { boxAround, colourOf, outlineOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, thingOf } from "#dashboard/builder/board/state.js";
import { FORCE, significant } from "#dashboard/builder/board/units.js";
import { dot } from "#dashboard/builder/forces/acting.js";
import { arrowOf, boxesAlong, pointOn, setApart } from "#dashboard/builder/forces/layout.js";
import { painter } from "#dashboard/builder/forces/painting.js";
import { forceLabel, labelOf, momentLabel } from "#dashboard/builder/forces/words.js";
import { posesNow } from "#dashboard/builder/instruments/state.js";

/** @typedef {ReturnType<typeof painter>} Paint */

const THING_PX = 34;
/** At the side, for the resultant. */
const ASIDE_PX = 64;
const LABEL_PX = 21;

/** @param {FreeBody} free */
const outlinesOf = ({ members, body }) =>
  members
    .flatMap((id) => piecesOf(thingOf(id), posesNow()))
    .filter((piece) => piece.solid && Boolean(piece.counterweight) === body.counterweight)
    .map(outlineOf);

/** While paused, forces that are all far below the thing's usual ones are drawn larger. @param {FreeBody} free */
function enlargement({ body, forces: acting }) {
  const largest = Math.max(0, ...acting.map(({ size }) => size));
  return clock.playing || !largest ? 1 : ([9, 3].find((times) => times * largest <= 1.1 * body.usual) ?? 1);
}

/** The slope, and the weight's shares along it and into it. @param {Paint} paint @param {FreeBody} free @param {Point} centre @param {number} scale @param {number} longest */
function paintSlope(paint, { slope, forces: acting }, centre, scale, longest) {
  if (!slope) return [];
  const along = arrowOf(centre, slope.down, longest, longest);
  const under = -Math.sign(slope.down.x * slope.away.y - slope.down.y * slope.away.x) * (THING_PX / 2);
  paint.line([pointOn(along, -longest, under), pointOn(along, longest, under)], colour("board-edge"), { width: 3 });
  const weight = acting.find(({ kind }) => kind === "weight");
  if (!weight || weight.size * scale > longest) return [];
  const tip = { x: centre.x, y: centre.y + weight.size * scale };
  return [slope.down, { x: -slope.away.x, y: -slope.away.y }].map((way) => {
    const arrow = arrowOf(centre, way, dot(weight, way) * scale, longest);
    paint.line([pointOn(arrow), tip], colour("control-line"), { dash: [1, 3] });
    paint.arrow(arrow, "component");
    return { arrow, size: dot(weight, way) };
  });
}

/**
 * What has a pivot is drawn large, with each force where it acts. Anything else has them all from its centre.
 * @param {HTMLCanvasElement} canvas @param {Pair} onScreen @param {FreeBody} free
 */
export function paintDiagram(canvas, onScreen, free) {
  const { magnified } = bench;
  const room = /** @type {Pair} */ (onScreen.map((px) => px / magnified));
  const [paint, { body, pivot, resultant }] = [painter(canvas, room, "sunken", { magnified }), free];
  const outlines = outlinesOf(free);
  const { left, top, right, bottom } = boxAround([...outlines.flat(), ...(pivot ? [pivot] : [])]);
  const usualPx = pivot ? room[1] / 3 : room[1] / 2 - LABEL_PX;
  const [scale, longest] = [(enlargement(free) * usualPx) / (body.usual || 1), usualPx + LABEL_PX - 4];
  const size = pivot
    ? Math.min((room[0] - 60) / (right - left), (0.45 * room[1]) / (bottom - top))
    : THING_PX / Math.max(right - left, bottom - top);
  const centre = { x: (room[0] - (pivot ? 0 : ASIDE_PX)) / 2, y: room[1] / 2 };
  /** @param {Point} point */
  const place = ({ x, y }) => ({
    x: centre.x + (x - (left + right) / 2) * size,
    y: centre.y + (y - (top + bottom) / 2) * size,
  });

  const tint = colour(colourOf(thingOf(body.id)));
  paint.context.globalAlpha = 0.3;
  for (const outline of outlines) paint.line(outline.map(place), tint, { fill: tint });
  paint.context.globalAlpha = 1;
  const shares = paintSlope(paint, free, centre, scale, longest);
  const arrows = setApart(
    free.forces
      .filter((force) => force.size)
      .map((force) => ({ force, ...arrowOf(pivot ? place(force.at) : centre, force, force.size * scale, longest) })),
  );
  for (const arrow of arrows) if (arrow.length >= 3) paint.arrow(arrow, arrow.force.kind);
  const middle = pivot ? place(pivot) : centre;
  const couples = free.forces
    .filter((force) => !force.size)
    .map((force, count) => ({ force, beside: paint.turning(middle, force.moment, force.kind, 24 + 9 * count) }));
  paint.spot(middle, 4, colour("text"));
  if (pivot) paint.spot(middle, 2, colour("sunken"));

  // It is no force of its own, so it stands apart from the thing.
  const whole = arrowOf({ x: 0, y: 0 }, resultant, resultant.size * scale, longest);
  const [across, down] = [whole.way.x, whole.way.y].map((share) => share * whole.length);
  const tail = {
    x: room[0] - Math.max(ASIDE_PX / 2, Math.abs(across) / 2 + 10) - across / 2,
    y: LABEL_PX + 10 + Math.max(-down, 0),
  };
  const sum = pivot || !resultant.size ? null : { ...whole, tail };
  if (sum && sum.length >= 3) paint.arrow(sum, "resultant");

  if (body.usual) paint.key(scale, 48);
  paint.avoided.push(...[...arrows, ...shares.map(({ arrow }) => arrow), ...(sum ? [sum] : [])].flatMap(boxesAlong));
  const above = arrowOf({ x: room[0] - ASIDE_PX / 2, y: LABEL_PX + 2 }, { x: 0, y: -1 }, 0, 0);
  if (sum) paint.label(above, labelOf(_("Resultant"), resultant.size, sum.isCut), "resultant");
  for (const arrow of arrows) paint.label(arrow, forceLabel(arrow.force, arrow.isCut), arrow.force.kind);
  for (const { force, beside } of couples) {
    paint.label(beside, momentLabel(force), force.kind);
  }
  for (const share of shares) paint.label(share.arrow, [significant(share.size, FORCE, 3)], "component");
}
