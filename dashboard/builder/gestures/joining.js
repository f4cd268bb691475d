// What a gesture with a pin, glue, sheave, push, rope or coil asks for, and the words for it.
import { _ } from "#dashboard/ui/utilities/language.js";
import { holdersOf, kindOf } from "#dashboard/builder/board/blueprints.js";
import { mayChange } from "#dashboard/builder/board/locks.js";
import { between } from "#dashboard/builder/board/shapes.js";
import { bench, CONSTANTS, findThing, thingOf } from "#dashboard/builder/board/state.js";
import { carried, endsOf, isCord, isHinge, spotOf } from "#dashboard/builder/gestures/carrying.js";
import {
  canRunOver,
  chassisFor,
  endAt,
  hingeAt,
  inLine,
  legAt,
  LINE_UP_PX,
  linedUp,
  meshed,
  nearest,
  pointsOf,
  ropeNear,
  runningOver,
  sheaveAbove,
  sheavesOf,
  threaded,
  valuesOfEnd,
  wheelOn,
} from "#dashboard/builder/gestures/fixing.js";
import { distanceToLine, moved } from "#dashboard/builder/gestures/geometry.js";
import { tools } from "#dashboard/builder/gestures/state.js";

/** A rope that is pulled this many times the pointer's reach from its place comes off a sheave. */
const PULLS_OFF = 2.5;

const SHEAVES = Object.values(CONSTANTS.kinds.kinds).flatMap(({ over }) => over?.kinds ?? []);
/** @param {{type: string}} thing */
export const isSheave = ({ type }) => SHEAVES.includes(type);
/** @param {Thing} part */
const heldBy = (part) => holdersOf(part).flatMap((id) => findThing(id) ?? []);
/** @param {Thing} rope */
const mayThread = (rope) => mayChange(rope.id, kindOf(rope).over?.field ?? "");
/** @param {Thing} rope @param {Thing} sheave */
const overHint = (rope, sheave) => _("{rope} runs over {sheave}", { rope: rope.label, sheave: sheave.label });

/** A lesson may let a rope take a sheave, and still hold its ends where they are. @param {Thing} rope @param {Changes} values */
const allowed = (rope, values) =>
  Object.fromEntries(Object.entries(values).filter(([name, it]) => Array.isArray(it) || mayChange(rope.id, name)));

/** What a part is on, as in "Pin 1 joins Ball 2 and Block 1". @param {Thing} part */
export function fixedHint(part) {
  const [thing, other] = heldBy(part).map(({ label }) => label);
  const { label } = part;
  if (!thing) return _("{part} is fixed to the backboard", { part: label });
  if (endsOf(part).length === 1) return _("{part} is on {thing}", { part: label, thing });
  if (!other) return _("{part} joins {thing} and the backboard", { part: label, thing });
  return _("{part} joins {thing} and {other}", { part: label, thing, other });
}

/** @param {Thing} part @param {Changes} values @param {Partial<Proposal>} more @returns {Proposal} */
function proposal(part, values, more = {}) {
  const fixed = { ...part, ...values };
  return { values, hint: fixedHint(fixed), ...more, guide: { things: heldBy(fixed), ...more.guide } };
}

/** @param {Thing} part @param {Point} point @param {number} reach @returns {Proposal} */
function hingeProposal(part, point, reach) {
  const found = hingeAt(part, bench.things, point, reach);
  if (!found) return { values: null, hint: _("{part} goes on a ball, block, lever or gear", { part: part.label }) };
  // A pin that is only shifted keeps the way in which its motor turns.
  const on = holdersOf(part).every((id) => found.on.includes(id)) && holdersOf(part)[0] ? holdersOf(part) : found.on;
  const values = endsOf(part).map((end, number) => valuesOfEnd(end, { ...found, on: on[number] }));
  return proposal(part, Object.assign({}, ...values), { guide: { ring: found } });
}

/** A wheel goes along its chassis with its pin. @param {Thing} part @param {Thing} wheel @param {Point} point @param {number} reach */
function axleProposal(part, wheel, point, reach) {
  const y = Math.abs(point.y - part.y) < Math.min(reach, LINE_UP_PX) / 2 ? part.y : point.y;
  const place = { x: wheel.x + point.x - part.x, y: wheel.y + y - part.y };
  const [own, end] = part[endsOf(part)[0].on] === wheel.id ? endsOf(part) : [...endsOf(part)].reverse();
  const under = chassisFor(end, bench.things, { ...wheel, ...place }).map(({ id }) => id);
  const on = under.includes(part[end.on]) ? part[end.on] : (under[0] ?? "");
  const holders = on || end !== endsOf(part)[0] ? { [end.on]: on } : { [end.on]: wheel.id, [own.on]: "" };
  return proposal(part, { x: point.x, y, ...holders }, { others: { [wheel.id]: place }, guide: { things: [] } });
}

/** @param {Thing} part @param {Point} point @param {number} reach @returns {Proposal} */
function sheaveProposal(part, point, reach) {
  const [[end], { things }] = [endsOf(part), bench];
  const spot = endAt(part, end, things, point, reach);
  const { place, lines } = spot.on ? { place: spot, lines: [] } : inLine(spot, things, reach);
  const values = valuesOfEnd(end, { ...spot, ...place });
  const sheave = { ...part, ...values };
  const rope = ropeNear(sheave, things.filter(isCord).filter(mayThread), things, reach);
  if (!rope) return proposal(part, values, { guide: { lines } });
  const others = { [rope.id]: allowed(rope, threaded(rope, things, sheave)) };
  return proposal(part, values, { others, hint: overHint(rope, sheave), guide: { lines, ring: sheave } });
}

/**
 * For a part that is at one spot, new or not, and is held at a point.
 * @param {Thing} part @param {Point} point @param {number} reach On the board: how near counts as on it.
 * @returns {Proposal}
 */
export function fixedAt(part, point, reach) {
  const wheel = isHinge(part) && wheelOn(part, bench.things);
  if (wheel) return axleProposal(part, wheel, point, reach);
  if (isHinge(part)) return hingeProposal(part, point, reach);
  if (isSheave(part)) return sheaveProposal(part, point, reach);
  const [end] = endsOf(part);
  const spot = endAt(part, end, bench.things, point, reach);
  if (!spot.on && !end.backboard)
    return { values: null, hint: _("{part} goes on a thing that can move", { part: part.label }) };
  return proposal(part, valuesOfEnd(end, spot), { guide: { ring: spot } });
}

/**
 * For one end of a rope or coil.
 * @param {Thing} cord @param {End} end @param {Point} point @param {number} reach
 * @param {End[]} loose The ends that may be brought into line. @returns {Proposal}
 */
export function tiedAt(cord, end, point, reach, loose = [end]) {
  const { things } = bench;
  const tied = valuesOfEnd(end, endAt(cord, end, things, point, reach));
  const values = { ...tied, ...(reach ? linedUp({ ...cord, ...tied }, things, loose) : {}) };
  const made = { ...cord, ...values };
  const [points, [one, other]] = [pointsOf(made, things), holdersOf(made)];
  const isShort = points.slice(1).some((to, leg) => between(points[leg], to) < LINE_UP_PX / 2);
  if (isShort || (one && one === other && points.length === 2))
    return { values: null, hint: _("{part}: take this end to another thing or place", { part: cord.label }) };
  return proposal(cord, values, { guide: { ring: spotOf(made, end) } });
}

/** The sheave that a rope would take along a stroke. @param {Thing} rope @param {Point[]} stroke @param {number} reach */
export const sheaveOn = (rope, stroke, reach) =>
  nearest(
    bench.things.filter((thing) => canRunOver(rope, thing)),
    (sheave) => distanceToLine(stroke, sheave),
    Math.max(reach, LINE_UP_PX),
  );

/** @param {Thing} rope @param {Thing} sheave @param {number} [leg] @returns {Proposal} */
export const over = (rope, sheave, leg) => ({
  values: allowed(rope, threaded(rope, bench.things, sheave, leg)),
  hint: overHint(rope, sheave),
  guide: { ring: sheave },
});

/** @param {Thing} rope @param {Thing} sheave @returns {Proposal} */
export function off(rope, sheave) {
  const rest = sheavesOf(rope).filter((id) => id !== sheave.id);
  const hint = _("{rope} comes off {sheave}", { rope: rope.label, sheave: sheave.label });
  return { values: allowed(rope, runningOver(rope, bench.things, rest)), hint, guide: { things: [sheave] } };
}

/** For a rope that was taken at `from`, between its ends. @param {Thing} rope @param {Point} from @param {Point} to @param {number} reach @returns {Proposal} */
function pulledTo(rope, from, to, reach) {
  const leg = legAt(rope, bench.things, from);
  const sheave = sheaveOn(rope, [to, to], reach);
  if (sheave) return over(rope, sheave, leg);
  const [start, end] = pointsOf(rope, bench.things).slice(leg);
  const beside = sheavesOf(rope).slice(Math.max(leg - 1, 0), leg + 1);
  const left = nearest(beside.map(thingOf), (it) => between(it, from));
  const guide = { lines: [[start, to, end]] };
  if (left && distanceToLine([start, end], to) > PULLS_OFF * reach) return { ...off(rope, left), guide };
  return { values: null, hint: _("Drag the rope onto a sheave to run it over"), guide };
}

/** The things as a proposal would leave them. @param {Thing} part @param {Proposal} proposed */
export function previewOf(part, { values, others = {} }) {
  const changed = Object.entries(others).map(([id, more]) => ({ ...thingOf(id), ...more }));
  return carried(bench.things, [{ ...part, ...values }, ...changed]);
}

/** A lesson may leave a part free to move only on what it is on. @param {Thing} part @param {Proposal} proposed @returns {DragStep} */
export function stepOf(part, proposed) {
  const { values, others = {}, hint, guide } = proposed;
  if (!values) return { preview: [], hint, guide, message: null };
  const isLocked = Object.entries({ [part.id]: values, ...others }).some(([id, wanted]) =>
    Object.entries(wanted).some(([name, value]) => value !== (thingOf(id)[name] ?? "") && !mayChange(id, name)),
  );
  if (isLocked)
    return { preview: [], hint: _("{thing} cannot go there in this step", { thing: part.label }), message: null };
  const message = { do: "adjust", target: part.id, values, others };
  return { preview: previewOf(part, proposed), hint, guide, message };
}

/**
 * Of a fixed part itself, of a rope by its middle, or of one `end`.
 * @param {Thing} part @param {End | undefined} end @param {Point} from @param {number} reach @returns {Drag}
 */
export function dragOfFixed(part, end, from, reach) {
  const start = end ? spotOf(part, end) : part;
  const held = end ?? endsOf(part)[0];
  return (to) => {
    if (!end && isCord(part)) return stepOf(part, pulledTo(part, from, to, reach));
    const place = moved(start, from, to, { snap: tools.snap });
    const point = {
      x: mayChange(part.id, held.x) ? place.x : start.x,
      y: mayChange(part.id, held.y) ? place.y : start.y,
    };
    return stepOf(part, end ? tiedAt(part, end, point, reach) : fixedAt(part, point, reach));
  };
}

/**
 * For a loose thing: a gear comes into mesh, and a ball or block straight under a sheave. Null if neither does.
 * @param {Thing} thing @param {Thing[]} others @param {number} [reach] @returns {Snapped | null}
 */
export function snappedTo(thing, others, reach) {
  const mesh = meshed(thing, others, reach);
  if (mesh) {
    const [one, other] = mesh.gears.map(({ label }) => label);
    const hint = mesh.sharesAxle
      ? _("On the axle of {thing}", { thing: one })
      : other
        ? _("In mesh with {thing} and {other}", { thing: one, other })
        : _("In mesh with {thing}", { thing: one });
    return { values: mesh.values, hint, guide: { things: mesh.gears } };
  }
  const sheaves = others.filter((it) => isSheave(it) && holdersOf(it)[0] !== thing.id);
  const sheave = sheaveAbove(thing, sheaves);
  if (!sheave) return null;
  const hint = _("Straight under {thing}", { thing: sheave.label });
  return { values: { x: sheave.x }, hint, guide: { lines: [[sheave, { x: sheave.x, y: thing.y }]] } };
}
