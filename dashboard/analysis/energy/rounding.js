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
