// Standing a thing on wheels on a slope or a level surface, turned so that both wheels touch. Pure.
import { holdersOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { heading } from "#dashboard/builder/board/points.js";
import { between, offset, radians } from "#dashboard/builder/board/shapes.js";
import { isHinge } from "#dashboard/builder/gestures/carrying.js";
import { seat } from "#dashboard/builder/gestures/fitting.js";
import { wheelOn } from "#dashboard/builder/gestures/fixing.js";
import { mainDial, tidy, wrap } from "#dashboard/builder/gestures/geometry.js";
import { heightStep, seatedAt, slopeUnder } from "#dashboard/builder/gestures/sliding.js";

/** It is not turned further than this. */
const MOST_DEGREES = 60;

/**
 * The chassis of an assembly with its new values, if a surface is within `reach` of its wheels; or null.
 * @param {Thing[]} whole @param {Thing[]} others @param {BoardSizes} board @param {number} reach
 * @returns {{chassis: Thing, values: Values} | null}
 */
export function parked(whole, others, board, reach) {
  const axles = whole.filter((it) => isHinge(it) && wheelOn(it, whole)).sort((one, other) => one.x - other.x);
  const chassis = whole.find((it) => axles.every((axle) => holdersOf(axle).includes(it.id)));
  const [rear, front] = [axles[0], axles.at(-1)].map((axle) => axle && wheelOn(axle, whole));
  if (!chassis || !rear || !front || !mainDial(chassis) || mainDial(chassis).aims) return null;
  const [span, grows] = [between(rear, front), Number(planOf(front).seat) - Number(planOf(rear).seat)];
  if (span <= Math.abs(grows)) return null;
  // A wheel halfway between the two, in place and in size, touches the same line as both.
  const halfway = ["x", "y", "radius"].map((name) => [name, (rear[name] + front[name]) / 2]);
  const middle = { ...rear, ...Object.fromEntries(halfway) };
  const aboveFloor = { ...middle, y: Math.min(middle.y, board.FLOOR - middle.radius) };
  const [slope, level] = [slopeUnder(middle, others, reach), seat(aboveFloor, others, board, reach)];
  if (!slope && level === null) return null;
  const place = slope ? seatedAt(middle, slope, heightStep(slope.ramp, 1)).values : { x: middle.x, y: Number(level) };
  const turn = radians(slope ? slope.ramp.angle : 0) - heading(rear, front) - Math.asin(grows / span);
  if (Math.abs(turn) > radians(MOST_DEGREES)) return null;
  const { x, y } = offset(place, turn, chassis.x - middle.x, chassis.y - middle.y);
  const { field } = mainDial(chassis);
  const angle = Number(wrap(chassis[field] + (turn * 180) / Math.PI, 180).toFixed(7)) + 0;
  return { chassis, values: { x: tidy(x), y: tidy(y), [field]: angle } };
}
