// The paths and the pieces of ropes and coils, as in model/designs/joining.py and drawing.py. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { planOf, sizes } from "#dashboard/builder/board/blueprints.js";
import { between, heading, local, offset } from "#dashboard/builder/board/points.js";

/** @typedef {Point & {on: string | null, drum: number}} Stop An anchor on a path. */

/** Slack that does not show. */
const TAUT_PX = 0.05;
/** To either side. A winch can let out more rope than the board could show. */
const WIDEST_SNAKE_PX = 60;
const SAG_STEPS = 16;
const HALVINGS = 24;

/** @param {Anchor} anchor @returns {Stop} */
export const stopAt = ({ on, at: [x, y] }) => ({ on: on || null, x, y, drum: 0 });

/**
 * Its ends at the start, with its sheaves between them. The end of a rope on a gear is the drum that it winds on.
 * @param {Thing} thing @param {Map<string | null, Thing>} byId
 */
export function pathOf(thing, byId) {
  const { anchors, route, pieces } = planOf(thing);
  const sheaves = (route ?? []).flatMap((id) => byId.get(id) ?? []).map((sheave) => planOf(sheave).anchors[0]);
  const path = [anchors[0], ...sheaves, anchors[1]].map(stopAt);
  for (const way of pieces[0].sags ? [1, -1] : []) {
    const end = way > 0 ? 0 : path.length - 1;
    const [gear, beside] = [byId.get(path[end].on), path[end + way]];
    if (gear && gear.id !== beside.on) path[end] = onDrum(gear, path[end], beside, way);
  }
  return path;
}

/** @param {Thing} gear @param {Stop} tied @param {Stop} beside @param {number} way @returns {Stop} */
function onDrum(gear, tied, beside, way) {
  const { winch } = planOf(gear);
  if (!winch || between(gear, beside) < winch.radius + Math.abs(beside.drum) + sizes().SHORTEST_LEG) return tied;
  const along = way > 0 ? heading(gear, beside) : heading(beside, gear);
  const middle = sizes().WIDTH / 2;
  const sides = [
    local(gear, along, tied).across,
    way * winch.speed,
    Math.sin(along) * (middle - gear.x),
    -Math.cos(along),
  ];
  const side = Math.sign(sides.find((it) => Math.abs(it) > 1e-6) ?? 1);
  return { on: gear.id, x: gear.x, y: gear.y, drum: side * winch.radius };
}

/** It is tangent to a drum at either end. @param {Stop} one @param {Stop} other @returns {[Point, Point]} */
function leg(one, other) {
  const aside = other.drum - one.drum;
  const way = heading(one, other) + Math.atan2(aside, Math.sqrt(Math.max(between(one, other) ** 2 - aside ** 2, 0)));
  return [offset(one, way, 0, one.drum), offset(other, way, 0, other.drum)];
}

/** @param {Piece} line @param {Point} start @param {Point} end @returns {Piece} */
const stretched = (line, start, end) => ({
  ...line,
  x: (start.x + end.x) / 2,
  y: (start.y + end.y) / 2,
  length: between(start, end) + 2 * line.rounding,
  angle: heading(start, end),
});

/**
 * Rods that are together longer by the slack. Level, they sag; upright, they snake; and they lie on the floor.
 * @param {Piece} line @param {number} slack
 */
export function hung(line, slack) {
  if (!line.sags || slack <= TAUT_PX) return [line];
  const [span, floor] = [line.length - 2 * line.rounding, sizes().FLOOR - line.width / 2];
  const [cos, sin] = [Math.cos(line.angle), Math.sin(line.angle)];
  const steps = Array.from({ length: SAG_STEPS + 1 }, (_, step) => {
    const share = step / SAG_STEPS;
    const sag = 4 * share * (1 - share) * Math.abs(cos);
    const snake = offset({ x: 0, y: 0 }, line.angle, 0, sin ** 2 * Math.sin(2 * Math.PI * share));
    return { ...offset(line, line.angle, (share - 0.5) * span), sag, snake };
  });
  let [low, high, points] = [0, span + slack, /** @type {Point[]} */ ([])];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const depth = (low + high) / 2;
    const aside = Math.min(0.4 * depth, WIDEST_SNAKE_PX);
    points = steps.map(({ x, y, sag, snake }) => ({
      x: clamp(x + aside * snake.x, 0, sizes().WIDTH),
      y: Math.min(y + depth * sag + aside * snake.y, Math.max(y, floor)),
    }));
    const length = points.reduce((sum, point, step, all) => sum + between(all[Math.max(step - 1, 0)], point), 0);
    [low, high] = length < span + slack - TAUT_PX ? [depth, high] : [low, depth];
  }
  const rounded = { ...line, rounding: line.width / 2 };
  return points.slice(1).map((end, step) => stretched(rounded, points[step], end));
}

/**
 * A rope's or coil's own pieces, laid along a path.
 * @param {Piece[]} pieces @param {Stop[]} path @param {number} slack @returns {Piece[]}
 */
export function strung([line, ...fixings], path, slack) {
  const legs = path.slice(1).map((stop, index) => leg(path[index], stop));
  const whole = legs.reduce((sum, ends) => sum + between(...ends), 0) || 1;
  const lines = legs.flatMap((ends) => hung(stretched(line, ...ends), (slack * between(...ends)) / whole));
  const ends = [0, -1].flatMap((end) => {
    const { x, y, drum } = /** @type {Stop} */ (path.at(end));
    if (!drum) return fixings.filter((piece) => piece.end === end).map((piece) => ({ ...piece, x, y }));
    const look = { ...line.look, form: /** @type {const} */ ("arc"), depth: 8 };
    return { ...line, look, x, y, length: 2 * Math.abs(drum), angle: 0, rounding: 0, sweep: 2 * Math.PI, sags: false };
  });
  return [...lines, ...ends];
}
