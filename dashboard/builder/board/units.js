// Numbers in the units that the page is set to. Each function takes the model's own unit, as in model/units.py.
import { fixed, withUnit } from "#dashboard/ui/utilities/format.js";
import { plural } from "#dashboard/ui/utilities/language.js";
import { bench, CONSTANTS } from "#dashboard/builder/board/state.js";

export const [FORCE, TORQUE] = ["balls·px/s²", "balls·px²/s²"];
/** Of the model's units. Finer than this is rounding. */
const MOST_DECIMALS = 4;

/** @param {string} own @returns {[unit: string, places: number]} */
const scaleOf = (own) => (bench.units === "metres" && CONSTANTS.inSi[own]) || [CONSTANTS.ownUnits[own] ?? own, 0];

/** @param {string} own */
export const unitOf = (own) => scaleOf(own)[0];

/** How many more decimals it takes to show a value as finely. @param {string} own */
export const placesOf = (own) => scaleOf(own)[1];

/** @template {number | null | undefined} Value @param {Value} value @param {string} own */
export const scaled = (value, own) => /** @type {Value} */ (value == null ? value : value / 10 ** placesOf(own));

/** Whether readings in this unit would give a hidden value away. hiding.py decides. @param {string} own */
export const isWithheld = (own) => bench.scene.withheldUnits.includes(own);

/** A measurement without its unit. `decimals` are those that it has in the model's. @param {number | null | undefined} value @param {string} own @param {number} decimals */
export const digits = (value, own, decimals) =>
  value != null && isWithheld(own) ? "?" : fixed(scaled(value, own), Math.max(decimals + placesOf(own), 0));

/** A measurement. @param {number | null | undefined} value @param {string} own @param {number} decimals */
export const reading = (value, own, decimals) =>
  value == null ? "–" : `${digits(value, own, decimals)}${own === "°" ? "" : " "}${unitOf(own)}`;

/** A setting, with no trailing zeros. @param {number} value @param {string} own */
export const setting = (value, own) =>
  own === "balls" && bench.units === "pixels" && Math.abs(value - 1) < 0.005
    ? plural("{count} ball", "{count} balls", { count: 1 })
    : withUnit(scaled(value, own), unitOf(own), 2 + placesOf(own));

/** How many decimals, in the model's unit, give so many figures. Four are good to 0.05%. @param {number} value */
export function decimalsFor(value, figures = 4) {
  const power = Number(value.toExponential(figures - 1).split("e")[1]);
  return Number(value.toFixed(MOST_DECIMALS)) ? Math.min(figures - 1 - power, MOST_DECIMALS) : 0;
}

/** A measurement, to so many figures. @param {number | null | undefined} value @param {string} own */
export const significant = (value, own, figures = 4) => reading(value, own, decimalsFor(value ?? 0, figures));

/** A setting, however small. @param {number} value @param {string} own */
export const significantSetting = (value, own) =>
  withUnit(scaled(value, own), unitOf(own), Math.max(decimalsFor(value) + placesOf(own), 0));
