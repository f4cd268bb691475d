// A ball on a slope, and its release height, as in model/variables.py. Pure.
import { clamp } from "#dashboard/shell/clamp.js";
import { local, offset, piecesOf, radians } from "#dashboard/board/shapes.js";

/** px from touching a ramp, within which a ball sits on it. */
export const SITS_PX = 0.5;
/** It is put this far off the ramp, so that rounding never puts it inside. */
const CLEAR_PX = 1e-4;

/** @typedef {{ramp: Thing, height: number}} Seat The height is above the ramp's low end. */

/** @param {Thing} ramp */
const riseOf = (ramp) => Math.abs(Math.sin(radians(ramp.angle)));

/** From the ramp's centre line to the ball's centre. @param {Thing} ball @param {Thing} ramp */
const standOff = (ball, ramp) => ball.radius + piecesOf(ramp)[0].width / 2;

/**
 * The slope that a ball is within `reach` of sitting on, or null.
 * @param {Thing} ball @param {Thing[]} things @param {number} reach @returns {Seat | null}
 */
export function slopeUnder(ball, things, reach = SITS_PX) {
  const slopes = things.filter(({ type, angle }) => type === "ramp" && angle !== 0 && Math.abs(angle) < 90);
  const near = (ball.type === "ball" ? slopes : []).flatMap((ramp) => {
    const { along, across } = local(ramp, radians(ramp.angle), ball);
    const gap = Math.abs(-across - standOff(ball, ramp));
    const height = (ramp.length / 2 - along * Math.sign(ramp.angle)) * riseOf(ramp);
    return gap <= reach && Math.abs(along) <= ramp.length / 2 + SITS_PX ? { ramp, height, gap } : [];
  });
  return near.sort((one, other) => one.gap - other.gap)[0] ?? null;
}

/**
 * The place of a ball on a ramp at the nearest height that is a whole number of `step`s, and that height.
 * @param {Thing} ball @param {Seat} seat @param {number} step
 */
export function seatedAt(ball, { ramp, height: wanted }, step) {
  const height = clamp(Math.round(wanted / step) * step, 0, ramp.length * riseOf(ramp));
  const along = (ramp.length / 2 - height / riseOf(ramp)) * Math.sign(ramp.angle);
  const { x, y } = offset(ramp, radians(ramp.angle), along, -standOff(ball, ramp) - CLEAR_PX);
  return { values: { x: Number(x.toFixed(5)), y: Number(y.toFixed(5)) }, height };
}

/** The step of height that moves a ball at most about `px` along a gentle ramp. @param {Thing} ramp @param {number} px */
export const heightStep = (ramp, px) => (riseOf(ramp) < 0.02 ? px / 100 : riseOf(ramp) < 0.2 ? px / 10 : px);
