// The values at which a slider stops. They are round in pixels, and so in metres too. Pure.

/** @typedef {{low: number, high: number, step: number, logarithmic: boolean}} Range */

/** About one for each pixel of a slider. */
const MOST_STOPS = 200;
const IN_A_DECADE = [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9];

/** @param {number} value */
const exact = (value) => Number(value.toPrecision(12));

/** @param {number} first @param {number} last */
const wholeNumbers = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** @param {Range} range */
function even({ low, high, step }) {
  const apart = step * ([1, 5, 10].find((times) => (high - low) / (step * times) <= MOST_STOPS) ?? 50);
  return wholeNumbers(Math.floor(low / apart), Math.ceil(high / apart)).map((count) => count * apart);
}

/** From 0, the next is a tenth of a step. @param {Range} range */
function growing({ low, high, step }) {
  const powers = wholeNumbers(Math.floor(Math.log10(low || step / 10) + 1e-9), Math.ceil(Math.log10(high)));
  return [0, ...powers.flatMap((power) => IN_A_DECADE.map((digits) => digits * 10 ** power))];
}

/** In rising order. The present value is among them, so that it can be gone back to. @param {Range} range @param {number} value */
export function stopsOf(range, value) {
  const round = (range.logarithmic ? growing : even)(range).map(exact);
  const within = round.filter((stop) => range.low <= stop && stop <= range.high && stop !== exact(value));
  return [...within, value].sort((one, other) => one - other);
}
