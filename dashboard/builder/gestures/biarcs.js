// The fewest arcs and lines that follow some points without a kink. Pure. Angles are in degrees.
import { between } from "#dashboard/builder/board/points.js";
import { after, along, DEGREE, lengthOf } from "#dashboard/builder/board/sections.js";
import { wrap } from "#dashboard/builder/gestures/geometry.js";

/** @import {Section, Station} from "#dashboard/builder/board/sections.js" */
/** @typedef {{heading: number, sections: Section[]}} Span From one point to a later one. */

/** The radius of the tightest bend, which a ball of the usual size can follow, and the shortest section. In px. */
export const TIGHTEST = 34;
const SHORTEST = 9;
/** No span passes more points than this, so that the work grows only as the length does. */
const MOST_PASSED = 64;
/** What a bend's ∫ curvature² ds costs, in the px³ of ∫ error² ds. It irons out wobbles and opens corners. */
const STIFFNESS = 50000;

/** @param {Point} from @param {Point} to */
export const direction = (from, to) => Math.atan2(to.y - from.y, to.x - from.x) / DEGREE;
/** @param {number} value */
export const tenths = (value) => Math.round(value * 10) / 10 + 0;

/** @param {number} chord @param {number} bend @returns {Section} */
function arcOver(chord, bend) {
  const half = (bend * DEGREE) / 2;
  return [half ? (chord * half) / Math.sin(half) : chord, bend];
}

/** Two arcs with equal chords that leave one station and arrive at another; or one line. @param {Station} from @param {Station} to */
function biarc(from, to) {
  const [chord, way] = [between(from, to), direction(from, to)];
  const [first, last] = [from, to].map(({ heading }) => wrap(heading - way, 180));
  if (Math.abs(first) + Math.abs(last) < 1e-6) return [arcOver(chord, 0)];
  const [half, middle] = [chord / 2 / Math.cos(((first - last) * DEGREE) / 4), -(first + last) / 2];
  return [arcOver(half, middle - first), arcOver(half, last - middle)];
}

/** The ways from one station to another. At an end whose direction is free, one arc will do. @param {Station} from @param {Station} to @param {boolean} freeStart @param {boolean} freeEnd @returns {Span[]} */
function spansBetween(from, to, freeStart, freeEnd) {
  const [chord, way] = [between(from, to), direction(from, to)];
  const spans = [{ heading: from.heading, sections: biarc(from, to) }];
  const [first, last] = [wrap(way - from.heading, 180), wrap(to.heading - way, 180)];
  if (freeStart) spans.push({ heading: way - last, sections: [arcOver(chord, 2 * last)] });
  if (freeEnd) spans.push({ heading: from.heading, sections: [arcOver(chord, 2 * first)] });
  return spans.filter(({ sections }) =>
    sections.every(([length, bend]) => length >= Math.max(SHORTEST, TIGHTEST * Math.abs(bend) * DEGREE)),
  );
}

/**
 * Sections through the first and last of some evenly spaced stations, and near the rest; or null if none can be
 * followed. Of all chains of spans it takes the cheapest, where each section costs `price`, and straying costs its square.
 * A station with a `weight` is kept to that much more closely.
 * @param {(Station & {weight?: number})[]} stations @param {{freeStart: boolean, freeEnd: boolean, price: number}} options
 * @returns {Span | null}
 */
export function sectionsThrough(stations, { freeStart, freeEnd, price }) {
  const last = stations.length - 1;
  const spacing = stations.slice(1).reduce((sum, it, at) => sum + between(it, stations[at]), 0) / last;
  /** @type {{cost: number, from: number, span?: Span}[]} */
  const best = stations.map((_, at) => ({ cost: at ? Infinity : 0, from: 0 }));
  for (let to = 1; to <= last; to++) {
    for (let from = to - 1; from >= Math.max(to - MOST_PASSED, 0); from--) {
      if (best[from].cost + price >= best[to].cost) continue;
      for (const span of spansBetween(stations[from], stations[to], freeStart && !from, freeEnd && to === last)) {
        const [start, whole] = [{ ...stations[from], heading: span.heading }, lengthOf(span.sections)];
        let cost = best[from].cost + spacing * (whole - spacing * (to - from)) ** 2;
        for (const [length, bend] of span.sections) cost += price + (STIFFNESS * (bend * DEGREE) ** 2) / length;
        for (let at = from + 1; at < to && cost < best[to].cost; at++)
          cost +=
            spacing *
            (stations[at].weight ?? 1) *
            between(along(start, span.sections, (whole * (at - from)) / (to - from)), stations[at]) ** 2;
        if (cost < best[to].cost) best[to] = { cost, from, span };
      }
    }
  }
  /** @type {Span[]} */
  const spans = [];
  for (let { from, span } = best[last]; span; { from, span } = best[from]) spans.unshift(span);
  if (spans.length === 0) return null;
  const { heading } = spans[0];
  return { heading: freeStart ? tenths(heading) : heading, sections: inTenths(stations[0], spans, freeStart) };
}

/** As the server will keep them. Each span starts from where the rounded ones have got to, so no error builds up. @param {Point} start @param {Span[]} spans @param {boolean} freeStart */
function inTenths(start, spans, freeStart) {
  let exact = { ...start, heading: spans[0].heading };
  let here = freeStart ? { ...exact, heading: tenths(exact.heading) } : exact;
  /** @type {Section[]} */
  const rounded = [];
  for (const { sections } of spans) {
    exact = along(exact, sections, Infinity);
    let aimed = here.heading;
    for (const [length, turn] of sections.length > 1 ? biarc(here, exact) : sections) {
      aimed += turn;
      const [kept, bend] = [tenths(length), tenths(aimed - here.heading)];
      const before = rounded.at(-1);
      if (before && !before[1] && !bend) before[0] = tenths(before[0] + kept);
      else rounded.push([kept, bend]);
      here = after(here, kept, bend);
    }
  }
  return rounded;
}
