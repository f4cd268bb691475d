// The forces on a body at a moment, and what follows from them. Pure.
import { INSTANT, positionAt, sampleAt } from "#dashboard/builder/board/samples.js";

/** How long a knock is shown. */
export const KNOCK_SECONDS = 0.35;
/** A share of the largest force that is only the solver's rounding. */
const NOTHING = 2e-5;
/** Outside these, a track is a floor or a wall. */
const SLOPE_DEGREES = [0.25, 89];
/** A point that moves further from one sample to the next has leapt, as to another corner. */
const LEAP_PX = 40;

/** @param {Point} one @param {Point} other */
export const dot = (one, other) => one.x * other.x + one.y * other.y;

/** @param {Point[]} vectors */
export function sumOf(vectors) {
  const [x, y] = [vectors.reduce((sum, it) => sum + it.x, 0), vectors.reduce((sum, it) => sum + it.y, 0)];
  return { x, y, size: Math.hypot(x, y) };
}

/** @param {Point} from @param {Point} to @param {number} share */
const partWay = (from, to, share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });

/** That of the track which carries it most. @param {Acting[]} forces @returns {FreeBody["slope"]} */
function slopeOf(forces) {
  const [normal] = forces.filter(({ kind }) => kind === "normal").sort((one, other) => other.size - one.size);
  if (!normal?.track) return null;
  const away = { x: normal.x / normal.size, y: normal.y / normal.size };
  const degrees = (Math.atan2(Math.abs(away.x), -away.y) * 180) / Math.PI;
  if (degrees < SLOPE_DEGREES[0] || degrees > SLOPE_DEGREES[1]) return null;
  return { away, down: { x: -away.y * Math.sign(away.x), y: Math.abs(away.x) }, degrees };
}

/** @param {Loads} loads @param {LoadedBody} body @param {number} sample */
function originAt(loads, { origin }, sample) {
  const row = sampleAt(origin.samples, Math.min(sample, loads.t.length - 1));
  return { x: origin.x[row], y: origin.y[row] };
}

/** @param {Loads} loads @param {LoadedBody} body @param {number} time */
function placeAt(loads, body, time) {
  const position = positionAt(loads.t, time);
  const sample = Math.floor(position);
  return partWay(originAt(loads, body, sample), originAt(loads, body, sample + 1), position - sample);
}

/** @param {Loads} loads @param {LoadedBody} body @param {number} time @returns {FreeBody["knock"]} */
function knockAt(loads, body, time) {
  const recent = loads.attempt ? body.knocks.filter(({ t }) => t <= time + INSTANT && time < t + KNOCK_SECONDS) : [];
  const [knock] = recent.sort((one, other) => Math.hypot(other.x, other.y) - Math.hypot(one.x, one.y));
  if (!knock) return null;
  const [{ t, by, x, y }, position] = [knock, positionAt(loads.t, knock.t)];
  // It goes on as it was going until the knock, and the next sample is from after it.
  const [before, last] = [-1, 0].map((step) => originAt(loads, body, Math.floor(position) + step));
  const then = partWay(before, last, 1 + (position % 1));
  const at = { x: then.x + knock.at_x, y: then.y + knock.at_y };
  return { t, by, x, y, size: Math.hypot(x, y), at, age: Math.max(time - t, 0) / KNOCK_SECONDS };
}

/**
 * Sizes are those of the latest sample, so that they are a row of the CSV. Only places go smoothly on to the next.
 * @param {Loads} loads @param {LoadedBody} body @param {number} time @returns {FreeBody}
 */
export function freeBodyAt(loads, body, time) {
  const position = positionAt(loads.t, time);
  const sample = Math.floor(position);
  const [origin, sampled] = [placeAt(loads, body, time), originAt(loads, body, sample)];
  const pin = body.pin && { x: body.pin[0], y: body.pin[1] };
  const arm = pin ? { x: sampled.x - pin.x, y: sampled.y - pin.y } : { x: 0, y: 0 };
  const all = body.forces.map((force) => {
    const [row, next] = [sampleAt(force.samples, sample), sampleAt(force.samples, sample + 1)];
    const [{ kind, by, source, track }, x, y] = [force, force.x[row], force.y[row]];
    const [from, to] = [row, next].map((it) => ({ x: force.atX[it], y: force.atY[it] }));
    const glides = (force.x[next] || force.y[next]) && Math.hypot(to.x - from.x, to.y - from.y) < LEAP_PX;
    const offset = partWay(from, to, glides ? position - sample : 0);
    const [at, moment] = [
      { x: origin.x + offset.x, y: origin.y + offset.y },
      force.moment[row] + arm.x * y - arm.y * x,
    ];
    return { kind, by, source, track, x, y, size: Math.hypot(x, y), moment, at };
  });
  const least = NOTHING * Math.max(0, ...all.map(({ size }) => size));
  /** A lever arm of a metre turns the least force into the least moment. @param {Acting} force */
  const turns = ({ moment }) => Math.abs(moment) > 100 * least;
  const forces = all
    .filter((force) => force.size > least || (turns(force) && (body.turns || force.kind === "motor")))
    .map((force) => ({ ...force, size: force.size > least ? force.size : 0, moment: turns(force) ? force.moment : 0 }));
  const resultant = sumOf(forces);
  return {
    body,
    members: [body.id],
    origin,
    pivot: body.turns ? (pin ?? origin) : null,
    forces,
    resultant: resultant.size > 5 * least ? resultant : sumOf([]),
    slope: body.turns ? null : slopeOf(forces),
    knock: knockAt(loads, body, time),
  };
}

/**
 * Things that are pinned or glued together, as one. The forces between them cancel, and those of one kind from one source are added.
 * @param {FreeBody[]} members The first stands for them all. @param {string[]} ids Theirs, and those of what joins them.
 * @returns {FreeBody}
 */
export function together(members, ids) {
  const all = members.flatMap(({ forces }) => forces);
  const least = NOTHING * Math.max(0, ...all.map(({ size }) => size));
  /** @type {Map<string, Acting>} */
  const sums = new Map();
  for (const force of all.filter(({ by }) => !ids.includes(by ?? ""))) {
    const key = JSON.stringify([force.kind, force.by, force.source]);
    const before = sums.get(key) ?? { ...force, x: 0, y: 0, size: 0 };
    const at = partWay(before.at, force.at, force.size / (before.size + force.size) || 0);
    sums.set(key, { ...force, ...sumOf([force, before]), at, moment: 0 });
  }
  const forces = [...sums.values()].filter(({ size }) => size > 5 * least);
  const [resultant, [first]] = [sumOf(forces), members];
  const mass = members.reduce((sum, { body }) => sum + body.mass, 0);
  // Its weight may be more than any force on one of them.
  const usual = Math.max(
    ...members.map(({ body }) => body.usual),
    sumOf(all.filter((it) => it.kind === "weight")).size,
  );
  return {
    ...first,
    body: { ...first.body, mass, usual },
    forces,
    resultant: resultant.size > 5 * least ? resultant : sumOf([]),
    slope: slopeOf(forces),
    knock: members.map(({ knock }) => knock).find((it) => it && !ids.includes(it.by)) ?? null,
    members: members.map(({ body }) => body.id),
  };
}

/** With the weights of a whole's members as one, on the first. @param {FreeBody[]} bodies @param {FreeBody} whole */
export const withOneWeight = (bodies, whole) =>
  bodies.map((it) => {
    if (!whole.members.includes(it.body.id)) return it;
    const weight = it.body.id === whole.body.id ? whole.forces.filter(({ kind }) => kind === "weight") : [];
    return { ...it, forces: [...weight, ...it.forces.filter(({ kind }) => kind !== "weight")] };
  });

/** @param {Acting[]} forces */
export function momentsOf(forces) {
  const [clockwise, anticlockwise] = [1, -1].map((way) =>
    forces.reduce((sum, { moment }) => sum + Math.max(way * moment, 0), 0),
  );
  const net = clockwise - anticlockwise;
  return { clockwise, anticlockwise, net: Math.abs(net) > 5 * NOTHING * clockwise ? net : 0 };
}

/** At each sample, the forces of one kind added as vectors; with no kind, all. @param {Loads} loads @param {LoadedBody} body @param {string} [kind] */
export function summed(loads, body, kind) {
  const [x, y] = [new Float64Array(loads.t.length), new Float64Array(loads.t.length)];
  for (const force of body.forces.filter((it) => !kind || it.kind === kind)) {
    force.samples.forEach((first, row) => {
      for (let sample = first; sample < (force.samples[row + 1] ?? x.length); sample++) {
        x[sample] += force.x[row];
        y[sample] += force.y[row];
      }
    });
  }
  const tidy = (/** @type {number} */ value) => (Math.abs(value) > NOTHING * body.usual ? value : 0);
  return { x: x.map(tidy), y: y.map(tidy), size: x.map((across, sample) => tidy(Math.hypot(across, y[sample]))) };
}

/** The largest of 1, 2, 5, 10, 20 and so on that is no more than a size. @param {number} size */
export function roundSize(size) {
  const power = 10 ** Math.floor(Math.log10(size) + 1e-6);
  return power * ([5, 2].find((it) => it * power <= size * (1 + 1e-6)) ?? 1);
}
