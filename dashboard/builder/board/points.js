// Places on the board. Pure.

/**
 * The point `along` and `across` from an origin, in axes turned clockwise by `angle`.
 * @param {Point} origin @param {number} angle @param {number} along @param {number} across
 */
export function offset({ x, y }, angle, along, across = 0) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x + along * cos - across * sin, y: y + along * sin + across * cos };
}

/** The reverse of `offset`. @param {Point} origin @param {number} angle @param {Point} point */
export function local(origin, angle, point) {
  const { x, y } = offset({ x: 0, y: 0 }, -angle, point.x - origin.x, point.y - origin.y);
  return { along: x, across: y };
}

/** @param {Point} one @param {Point} other */
export const between = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** Radians, clockwise from the right. @param {Point} from @param {Point} to */
export const heading = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
