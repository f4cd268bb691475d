/**
 * Values and their total, rounded so that they still add up. Those that lose most by rounding down are rounded up.
 * @param {number[]} values @param {number} decimals @returns {[number[], number]}
 */
export function sharesOfTotal(values, decimals) {
  const sum = (/** @type {number[]} */ some) => some.reduce((total, value) => total + value, 0);
  const exact = values.map((value) => value * 10 ** decimals);
  const [whole, total] = [exact.map(Math.floor), Math.round(sum(exact))];
  const losers = [...exact.keys()].sort((one, other) => exact[other] - whole[other] - (exact[one] - whole[one]));
  for (const place of losers.slice(0, total - sum(whole))) whole[place]++;
  return [whole.map((value) => value / 10 ** decimals), total / 10 ** decimals];
}

/**
 * What has been added to a start, rounded so that with the rounded start it makes the rounded total.
 * @param {number} start @param {number[]} added @param {number} decimals
 */
export function sharesAfter(start, added, decimals) {
  const sizes = added.map(Math.abs);
  const [largest, left] = [sizes.indexOf(Math.max(...sizes)), start - Number(start.toFixed(decimals))];
  const carried = added.map((value, place) => (place === largest ? value + left : value));
  return sharesOfTotal(carried, decimals)[0];
}
