// The page's language, and its messages. A page keeps one language until it is loaded again.

/** @type {{language: string, forms: Record<string, string[]>, formFor: number[]}} */
const given = JSON.parse(
  globalThis.document?.querySelector("#page-words")?.textContent ?? '{"language": "en", "forms": {}}',
);

/** The browser's own kind of the page's language, such as de-CH, if it has one. */
export const locale =
  // On Linux one can be "C" or "en-US@posix", which Intl refuses.
  (globalThis.document ? navigator.languages : [])
    .map((it) => it.match(/^[a-z]{2,3}(-[a-z]{2}\b|-\d{3}\b)?/i)?.[0])
    .find((it) => it?.split("-")[0] === given.language) ?? given.language;

export const decimalMark = (1.5).toLocaleString(locale).includes(",") ? "," : ".";

/** A number as JavaScript writes it, with the reader's decimal mark and a real minus sign. @param {number | string} number */
export const localDigits = (number) => String(number).replace(".", decimalMark).replace("-", "−");

/** @typedef {Record<string, string | number>} Slots */

/** @param {string} text @param {Slots} slots */
export const filled = (text, slots) =>
  text.replace(/\{([a-z][a-z_]*)\}/g, (slot, name) =>
    typeof slots[name] === "number" ? localDigits(slots[name]) : (slots[name] ?? slot),
  );

/** A whole sentence. A `context`, which must come first, tells two meanings of one word apart. @param {string} english @param {Slots} slots */
export const _ = (english, slots = {}) =>
  filled(given.forms[slots.context ? `${slots.context}\x04${english}` : english]?.[0] ?? english, slots);

/** @param {string} one @param {string} several @param {Slots & {count: number}} slots */
export function plural(one, several, slots) {
  const { count } = slots;
  const form = given.forms[one]?.[given.formFor[count < 100 ? count : 100 + (count % 100)]];
  return filled(form ?? (count === 1 ? one : several), slots);
}

/** "A, B and C". @param {string[]} names */
export const allOf = (names) => new Intl.ListFormat(given.language === "en" ? "en-GB" : locale).format(names);
