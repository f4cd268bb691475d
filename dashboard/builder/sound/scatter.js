/**
 * A number from 0 to 1 that looks random, and is the same each time, so that a replay looks and sounds the same.
 * @param {number} index @param {number} use Tells several numbers for one index apart.
 */
export function scatter(index, use = 0) {
  let bits = Math.imul(index + 1, 0x9e3779b1) ^ Math.imul(use + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
