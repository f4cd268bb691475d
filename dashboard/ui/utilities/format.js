import { localDigits } from "#dashboard/ui/utilities/language.js";

/** With a real minus sign and never "-0.0". An absent value is a dash. @param {number | null | undefined} value @param {number} decimals */
export function fixed(value, decimals) {
  if (value == null) return "–";
  const size = Math.abs(value).toFixed(decimals);
  return localDigits(value < 0 && Number(size) !== 0 ? `-${size}` : size);
}

/** Like `fixed`, with a plus sign too. @param {number | null} value @param {number} decimals */
export function signed(value, decimals) {
  const text = fixed(value, decimals);
  return Number(value) > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}

/** A number to at most so many decimals, with its unit: "15°", "200 px". @param {number} value @param {string} unit */
export function withUnit(value, unit, decimals = 2) {
  const text = fixed(value, decimals).replace(/[.,]0+$|([.,]\d*?)0+$/, "$1");
  return unit === "°" || !unit ? `${text}${unit}` : `${text} ${unit}`;
}
