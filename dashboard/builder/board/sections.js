// A line of straight and round sections, as model/geometry/sections.py has it. Pure. Angles are in degrees.

/** @typedef {[length: number, bend: number]} Section */
/** @typedef {Point & {heading: number}} Station */

export const DEGREE = Math.PI / 180;
const START = { x: 0, y: 0, heading: 0 };
const SAMPLES = 16;

/** @param {string} text As the server spells it. @returns {Section[]} */
export const sectionsIn = (text) =>
  text.split("; ").map((entry) => /** @type {Section} */ (entry.split(" ").map(Number)));

/** @param {Section[]} sections */
export const spelt = (sections) => sections.map((section) => section.join(" ")).join("; ");

/** @param {Section[]} sections */
export const lengthOf = (sections) => sections.reduce((sum, [length]) => sum + length, 0);

/** @param {Station} start @param {number} length @param {number} bend @returns {Station} */
export function after({ x, y, heading }, length, bend) {
  const half = (bend * DEGREE) / 2;
  const [chord, direction] = [half ? (length * Math.sin(half)) / half : length, heading * DEGREE + half];
  return { x: x + chord * Math.cos(direction), y: y + chord * Math.sin(direction), heading: heading + bend };
}

/** Where the line has got to after this many px. @param {Station} start @param {Section[]} sections @param {number} distance */
export function along(start, sections, distance) {
  let [here, left] = [start, distance];
  for (const [length, bend] of sections) {
    if (left <= length) return after(here, left, (bend * left) / length);
    [here, left] = [after(here, length, bend), left - length];
  }
  return here;
}

/** @param {string} text @param {number} scale @param {number} way @returns {Section[]} */
export const sized = (text, scale, way) => sectionsIn(text).map(([length, bend]) => [length * scale, bend * way]);

/** @param {string} text @param {number} share */
function station(text, share, scale = 1, way = 1) {
  const sections = sized(text, scale, way);
  return along(START, sections, share * lengthOf(sections));
}

/** @param {string} text */
function furthest(text) {
  const sections = sectionsIn(text);
  const whole = lengthOf(sections);
  const shares = [sections[0][0] / 2 / whole, ...Array.from({ length: SAMPLES }, (_, step) => (step + 1) / SAMPLES)];
  const reaches = shares.map((share) => along(START, sections, share * whole)).map(({ x, y }) => Math.hypot(x, y));
  return shares[reaches.indexOf(Math.max(...reaches))];
}

/** @param {Look} look @param {number} width @param {string} text @param {number} scale @param {number} way */
function laid(look, width, text, scale, way) {
  let here = START;
  return sized(text, scale, way).map(([length, bend]) => {
    const [start, rounding, radius] = [here, width / 2, length / (bend * DEGREE)];
    here = after(start, length, bend);
    const { x, y } = bend ? after({ ...start, heading: start.heading + 90 }, radius, 0) : after(start, length / 2, 0);
    if (!bend) return { look, x, y, length: length + width, width, angle: start.heading, rounding };
    const [angle, arc] = [bend > 0 ? start.heading - 90 : here.heading + 90, { ...look, form: "arc" }];
    return { look: arc, x, y, length: 2 * Math.abs(radius), width, angle, rounding, sweep: Math.abs(bend) };
  });
}

/** @param {keyof Station} name @returns {(...given: Parameters<typeof station>) => number} */
const ofStation =
  (name) =>
  (...given) =>
    station(...given)[name];

/** For blueprints.js. */
export const SECTION_OPERATIONS = {
  laid,
  furthest,
  x: ofStation("x"),
  y: ofStation("y"),
  heading: ofStation("heading"),
};
