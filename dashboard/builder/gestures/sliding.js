// A ball on a slope, and its release height, as in model/designs/variables.py. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { planOf } from "#dashboard/builder/board/blueprints.js";
import { local, offset, radians } from "#dashboard/builder/board/shapes.js";

/** px from touching a ramp, within which a ball sits on it. */
export const SITS_PX = 0.5;
/** It is put this far off the ramp, so that rounding never puts it inside. */
const CLEAR_PX = 1e-4;

/** @typedef {{ramp: Thing, height: number}} Seat The height is above the ramp's low end. */

/** @param {Thing} ramp */
const slopeOf = (ramp) => /** @type {Slope} */ (planOf(ramp).slope);

/** @param {Thing} ramp */
const riseOf = (ramp) => Math.abs(Math.sin(radians(slopeOf(ramp).angle)));

/** From the ramp's centre line to the ball's centre. @param {Thing} ball @param {Thing} ramp */
const standOff = (ball, ramp) => Number(planOf(ball).seat) + slopeOf(ramp).thickness / 2;

/**
 * The slope that a ball is within `reach` of sitting on, or null.
 * @param {Thing} ball @param {Thing[]} things @param {number} reach @returns {Seat | null}
 */
export function slopeUnder(ball, things, reach = SITS_PX) {
  const near = (planOf(ball).seat === null ? [] : things).flatMap((ramp) => {
    const { slope } = planOf(ramp);
    if (!slope || slope.angle === 0 || Math.abs(slope.angle) >= 90) return [];
    const { along, across } = local(ramp, radians(slope.angle), ball);
    const gap = Math.abs(-across - standOff(ball, ramp));
    const height = (slope.length / 2 - along * Math.sign(slope.angle)) * riseOf(ramp);
    return gap <= reach && Math.abs(along) <= slope.length / 2 + SITS_PX ? { ramp, height, gap } : [];
  });
  return near.sort((one, other) => one.gap - other.gap)[0] ?? null;
}

/**
 * The place of a ball on a ramp at the nearest height that is a whole number of `step`s, and that height.
 * @param {Thing} ball @param {Seat} seat @param {number} step
 */
export function seatedAt(ball, { ramp, height: wanted }, step) {
  const { length, angle } = slopeOf(ramp);
  const height = clamp(Math.round(wanted / step) * step, 0, length * riseOf(ramp));
  const along = (length / 2 - height / riseOf(ramp)) * Math.sign(angle);
  const { x, y } = offset(ramp, radians(angle), along, -standOff(ball, ramp) - CLEAR_PX);
  return { values: { x: Number(x.toFixed(5)), y: Number(y.toFixed(5)) }, height };
}

/** The step of height that moves a ball at most about `px` along a gentle ramp. @param {Thing} ramp @param {number} px */
export const heightStep = (ramp, px) => (riseOf(ramp) < 0.02 ? px / 100 : riseOf(ramp) < 0.2 ? px / 10 : px);
