// The diagram's numbers: a row for each force, and what they add up to.
import { $, el, setText } from "#dashboard/ui/utilities/dom.js";
import { withUnit } from "#dashboard/ui/utilities/format.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import {
  decimalsFor,
  digits,
  FORCE,
  reading,
  significant,
  significantSetting,
  TORQUE,
  unitOf,
} from "#dashboard/builder/board/units.js";
import { dot, momentsOf, sumOf } from "#dashboard/builder/forces/acting.js";
import { impulse, kindName, nameOf, sourceOf, wayOf } from "#dashboard/builder/forces/words.js";

/** @typedef {{name: string, kind?: string, by?: string, cells: Cell[]}} Row */
/** @typedef {[shown: string, spoken?: string]} Cell The second is added for a screen reader. */

const MOST_ROWS = 10;
const [RIGHT, UP] = [
  { x: 1, y: 0 },
  { x: 0, y: -1 },
];

/** @param {number} value @param {string} unit @param {number} size Of the whole that it is a share of. */
function figure(value, unit, size = value) {
  const text = digits(value, unit, Math.min(decimalsFor(value), decimalsFor(size) + 1));
  return /[1-9]/.test(text) ? text : "0";
}

/** @param {number} moment @returns {Cell} */
function momentCell(moment) {
  const text = figure(Math.abs(moment), TORQUE);
  if (text === "0") return [text];
  return moment > 0 ? [`${text} ↻`, _("clockwise")] : [`${text} ↺`, _("anticlockwise")];
}

/** @param {FreeBody} free @returns {[label: string, unit: string][]} */
function headingsOf({ pivot, slope }) {
  if (pivot)
    return [
      [_("Distance", { context: "square to a force, from a pivot" }), "px"],
      [_("Moment", { context: "of a force" }), TORQUE],
    ];
  const ways = slope
    ? [_("Down the slope"), _("Perpendicular")]
    : [_("Right", { context: "direction" }), _("Up", { context: "direction" })];
  return ways.map((way) => [way, FORCE]);
}

/** @param {FreeBody} free @param {Point & {size: number, moment: number}} force @returns {Cell[]} */
function cellsOf({ pivot, slope }, force, hasDistance = true) {
  const { size, moment } = force;
  /** @type {Cell} */
  const whole = size ? [figure(size, FORCE), wayOf(force)] : [hasDistance ? "–" : "0"];
  if (pivot) return [whole, [size && hasDistance ? figure(Math.abs(moment) / size, "px") : "–"], momentCell(moment)];
  const ways = slope ? [slope.down, slope.away] : [RIGHT, UP];
  return [
    whole,
    ...ways.map((way) => /** @type {Cell} */ ([size || !hasDistance ? figure(dot(force, way), FORCE, size) : "–"])),
  ];
}

/** Past `MOST_ROWS`, the smallest share one. @param {FreeBody} free @returns {Row[]} */
function forceRows(free) {
  const bySize = free.forces.toSorted((one, other) => other.size - one.size);
  const rest = bySize.length > MOST_ROWS ? bySize.slice(MOST_ROWS - 1) : [];
  const rows = free.forces
    .filter((force) => !rest.includes(force) && (force.size || free.pivot))
    .map((it) => ({ name: kindName(it), kind: it.kind, by: sourceOf(it), cells: cellsOf(free, it) }));
  if (!rest.length) return rows;
  const name = plural("{count} other", "{count} others", { count: rest.length });
  return [...rows, { name, cells: cellsOf(free, { ...sumOf(rest), moment: momentsOf(rest).net }, false) }];
}

/** @param {FreeBody} free */
function momentsInWords({ forces }) {
  const { clockwise, anticlockwise, net } = momentsOf(forces);
  if (!clockwise && !anticlockwise) return _("No force turns it about its pivot.");
  const slots = { clockwise: significant(clockwise, TORQUE), anticlockwise: significant(anticlockwise, TORQUE) };
  if (!net) return _("The moments balance: {clockwise} clockwise and {anticlockwise} anticlockwise.", slots);
  return _("The moments are {clockwise} clockwise and {anticlockwise} anticlockwise.", slots);
}

/** @param {Acting} motor */
function motorInWords(motor) {
  const slots = { thing: sourceOf(motor), moment: significant(Math.abs(motor.moment), TORQUE) };
  return motor.moment > 0
    ? _("{thing} gives a torque of {moment} clockwise.", slots)
    : _("{thing} gives a torque of {moment} anticlockwise.", slots);
}

/** @param {FreeBody} free */
function sentencesOf(free) {
  const { body, pivot, resultant, slope } = free;
  if (!free.forces.length) return [_("No force acts on it.")];
  const slots = {
    mass: significantSetting(body.mass, "balls"),
    acceleration: significant(resultant.size / body.mass, "px/s²"),
    force: significant(resultant.size, FORCE),
  };
  return [
    resultant.size ? _("m a = {mass} × {acceleration} = {force}", slots) : _("The forces balance, so m a = 0."),
    ...(pivot ? [momentsInWords(free)] : free.forces.filter(({ size }) => !size).map(motorInWords)),
    ...(slope ? [_("The slope is {angle}.", { angle: withUnit(slope.degrees, "°", 1) })] : []),
  ];
}

/** Elements are made again only when the rows change, so that a screen reader keeps its place. @param {HTMLElement} section @param {Row[]} rows */
function fillRows(section, rows) {
  const listed = JSON.stringify(rows.map(({ name, by }) => [name, by]));
  if (section.dataset.listed !== listed) {
    section.dataset.listed = listed;
    const cell = () => el("td", {}, el("span"), el("span", { class: "visually-hidden" }));
    section.replaceChildren(
      ...rows.map(({ name, kind, by, cells }) => {
        const named = el("b", { style: kind && `color: var(--force-${kind})` }, name);
        return el("tr", {}, el("th", { scope: "row" }, named, " ", by && el("bdi", {}, by)), cells.map(cell));
      }),
    );
  }
  rows.forEach(({ cells }, row) =>
    cells.forEach(([shown, spoken = ""], column) => {
      const [seen, heard] = section.children[row].children[column + 1].children;
      setText(seen, shown);
      setText(heard, spoken && ` ${spoken}`);
    }),
  );
}

/** @param {FreeBody} free */
export function fillTable(free) {
  const headings = [[_("Size", { context: "of a force" }), FORCE], ...headingsOf(free)];
  // A long unit may break after its dot.
  const [head, units] = [$("#force-table thead"), headings.map(([, unit]) => `(${unitOf(unit)})`.split(/(?<=·)/))];
  if (head.dataset.listed !== String([headings, units])) {
    head.dataset.listed = String([headings, units]);
    const cells = headings.map(([label], at) => {
      const unit = units[at].flatMap((part) => [part, el("wbr")]);
      return el("th", { scope: "col" }, label, " ", el("span", {}, unit));
    });
    head.replaceChildren(
      el("tr", {}, el("th", { scope: "col" }, _("Force"), " ", el("span", {}, _("Exerted by"))), cells),
    );
  }
  fillRows($("#force-table tbody"), forceRows(free));
  const cells = cellsOf(free, { ...free.resultant, moment: momentsOf(free.forces).net }, false);
  fillRows($("#force-table tfoot"), [{ name: _("Resultant"), cells }]);
  setText($("#force-sum"), sentencesOf(free).join("\n"));
  const { knock } = free;
  const slots = knock && { thing: nameOf(knock.by), impulse: impulse(knock.size), time: reading(knock.t, "s", 2) };
  setText($("#force-knock"), slots ? _("Knock from {thing}: {impulse} at {time}.", slots) : "");
}
