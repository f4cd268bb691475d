/** A number to so many decimals, with a real minus sign and never "-0.0". An absent value is a dash. */
export function fixed(value, decimals) {
  if (value == null) return "–";
  const size = Math.abs(value).toFixed(decimals);
  return value < 0 && Number(size) !== 0 ? `−${size}` : size;
}

/** Like `fixed`, with a plus sign too. */
export function signed(value, decimals) {
  const text = fixed(value, decimals);
  return value > 0 && Number(text) !== 0 ? `+${text}` : text;
}

/** A number to at most so many decimals, with its unit: "15°", "200 px". */
export function withUnit(value, unit, decimals = 2) {
  const text = fixed(value, decimals).replace(/\.0+$|(\.\d*?)0+$/, "$1");
  return unit === "°" || !unit ? `${text}${unit}` : `${text} ${unit}`;
}
