// From a stroke of the hand to a track's values. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { sizes } from "#dashboard/builder/board/blueprints.js";
import { between, heading, local, offset } from "#dashboard/builder/board/points.js";
import { along, DEGREE, lengthOf, sized, spelt } from "#dashboard/builder/board/sections.js";
import { direction, sectionsThrough, tenths } from "#dashboard/builder/gestures/biarcs.js";
import { distanceToLine, tidy, wrap } from "#dashboard/builder/gestures/geometry.js";

/** @import {Section, Station} from "#dashboard/builder/board/sections.js" */
/** @typedef {{values: Changes, joined: TrackEnd[]} | {fault: "short" | "long" | "sharp" | "wiggly"}} Traced */

/** All in px on the board. */
export const SHORTEST_STROKE = 24;
export const LONGEST_STROKE = 6000;
export const FINE = 2;
const SPACING = 12;
/** A hand's shake is smoothed away over this distance, and over more where the board is shown small. */
const SHAKE = { least: 13, screen: 8, most: 22 };
/** A track that strays further than this from its stroke is not what was meant. */
const FURTHEST = 45;
/** A stroke is kept this far inside the board, and further if its track bulges out. */
const INSETS = [4, 12, 30];
const LEVEL = { length: 140, spread: 5, slope: 0.02, degrees: 2, weight: 30 };
/** The radius to which corners are rounded. A stroke that keeps less than this share of its length was a scribble. */
const ROUNDED = 48;
const LEAST_KEPT = 0.55;
/** Rounding would pull a tighter loop undone, so it is widened to this radius. One under the least is a slip of the hand. */
const LOOP = { radius: 52, least: 16 };
const MOST_PASSES = 1000;
const PRICE = 1500;
/** The most degrees between a stroke and the track that it carries on. */
export const GIVE = 100;

/** @param {Point[]} points */
export const lengthAlong = (points) => points.slice(1).reduce((sum, point, at) => sum + between(point, points[at]), 0);
/** @param {Point} from @param {Point} to @param {number} share */
const towards = (from, to, share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
/** @template Item @param {Item[]} items */
export const lastOf = (items) => items[items.length - 1];

/** From the same first point to the same last, about `spacing` apart. @param {Point[]} points @param {number} spacing */
function evenly(points, spacing) {
  const whole = lengthAlong(points);
  const steps = Math.max(Math.round(whole / spacing), 2);
  const found = [points[0]];
  for (let at = 1, gone = 0; at < points.length; at++) {
    const step = between(points[at - 1], points[at]);
    while (found.length < steps && (whole * found.length) / steps < gone + step)
      found.push(towards(points[at - 1], points[at], ((whole * found.length) / steps - gone) / step));
    gone += step;
  }
  return [...found, lastOf(points)];
}

/** A Gaussian mean. Past each end the line goes on as its own image, so the ends stay. @param {Point[]} points @param {number} spread In points. */
function smoothed(points, spread) {
  const last = points.length - 1;
  const reach = Math.min(Math.ceil(3 * spread), last);
  const weights = Array.from({ length: 2 * reach + 1 }, (_, at) => Math.exp(-(((at - reach) / spread) ** 2) / 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  /** @param {number} at */
  const pointAt = (at) =>
    at < 0 ? towards(points[-at], points[0], 2) : (points[at] ?? towards(points[2 * last - at], points[last], 2));
  return points.map((_, at) => {
    const mean = { x: 0, y: 0 };
    weights.forEach((weight, step) => {
      const { x, y } = pointAt(at + step - reach);
      [mean.x, mean.y] = [mean.x + (x * weight) / total, mean.y + (y * weight) / total];
    });
    return mean;
  });
}

/** Each tight loop is enlarged about its crossing, where no direction then changes. @param {Point[]} given */
function withRoomyLoops(given) {
  const points = evenly(given, SPACING / 2);
  const fewest = Math.floor((2 * Math.PI * LOOP.least) / (SPACING / 2));
  let [free, isChanged] = [0, false];
  for (let end = fewest; end < points.length; end++) {
    let start = end - fewest;
    while (start >= free && between(points[start], points[end]) > SPACING / 2) start--;
    if (start < free) continue;
    const loop = points.slice(start, end + 1);
    const middle = loop.reduce((mean, point, at) => towards(mean, point, 1 / (at + 1)));
    const radius = Math.min(...loop.map((point) => between(point, middle)));
    if (radius < LOOP.least) continue;
    free = end;
    if (radius >= LOOP.radius) continue;
    const crossing = towards(points[start], points[end], 0.5);
    for (let at = start + 1; at < end; at++) points[at] = towards(crossing, points[at], LOOP.radius / radius);
    isChanged = true;
  }
  return isChanged ? points : given;
}

/** Each corner is cut, little by little, until it is a bend that a ball can follow. @param {Point[]} given @param {number} radius */
export function rounded(given, radius) {
  const points = evenly(given, SPACING / 2);
  for (let [pass, isDone] = [0, false]; !isDone && pass < MOST_PASSES; pass++) {
    isDone = true;
    for (let at = 1; at < points.length - 1; at++) {
      const [before, point, next] = [points[at - 1], points[at], points[at + 1]];
      const [middle, chord] = [towards(before, next, 0.5), between(before, next)];
      const { across } = local(before, heading(before, next), point);
      if (chord < SPACING / 2) points.splice(at, 1);
      else if (8 * Math.abs(across) * radius > chord ** 2) points[at] = towards(point, middle, 0.3);
      else continue;
      isDone = false;
    }
  }
  return points;
}

/** @param {Point[]} points @returns {Station[]} */
export function stationsOn(points) {
  const even = evenly(points, SPACING);
  return even.map((it, at) => ({ ...it, heading: direction(even[at - 1] ?? it, even[at + 1] ?? it) }));
}

/** A long stretch that is nearly level is made level, so that things can stand on it. @param {Station[]} stations @param {number} first @param {number} last Those that may be moved. */
function level(stations, first, last) {
  for (let from = first; from < last; from++) {
    let [to, low, high] = [from, stations[from].y, stations[from].y];
    const way = Math.sign(stations[from + 1].x - stations[from].x);
    for (; to < last && Math.sign(stations[to + 1].x - stations[to].x) === way; to++) {
      [low, high] = [Math.min(low, stations[to + 1].y), Math.max(high, stations[to + 1].y)];
      if (high - low > Math.min(LEVEL.spread + LEVEL.slope * SPACING * (to - from), 2 * LEVEL.spread)) break;
    }
    const heights = stations.slice(from, to + 1).map(({ y }) => y);
    const y = heights.sort((one, other) => one - other)[heights.length >> 1];
    // What curves into it and out again is left as it is.
    const near = stations.slice(from, to + 1).filter((it) => Math.abs(it.y - y) <= LEVEL.spread / 2);
    if (near.length * SPACING < LEVEL.length) continue;
    const [start, end] = [stations.indexOf(near[0]), stations.indexOf(lastOf(near))];
    for (const station of stations.slice(start - first > 4 ? start + 2 : first, last - end > 4 ? end - 1 : last + 1))
      Object.assign(station, { y, heading: way > 0 ? 0 : 180, weight: LEVEL.weight });
    from = to;
  }
}

/** The end that a line which leaves from its first point carries on. @param {Point[]} points @param {TrackEnd[]} ends @param {number} reach */
function endJoined(points, ends, reach) {
  const onward = points.find((point) => between(point, points[0]) > 2 * reach) ?? lastOf(points);
  const way = direction(points[0], onward);
  return ends
    .filter((end) => between(end, points[0]) <= reach && Math.abs(wrap(way - end.outward, 180)) <= GIVE)
    .sort((one, other) => between(one, points[0]) - between(other, points[0]))[0];
}

/** The line with its start drawn onto a point, less and less as it goes on. @param {Point[]} points @param {Point} start */
function startingAt(points, start) {
  const fading = Math.min(points.length - 1, 100 / FINE);
  return points.map((point, at) => {
    const share = Math.max(1 - at / fading, 0);
    return offset(point, 0, (start.x - points[0].x) * share, (start.y - points[0].y) * share);
  });
}

/** Points along a track's centre line, on the board. @param {Changes} track @param {number} spacing */
export function lineOf({ x, y, angle, scale = 1, flipped = false, sections }, spacing = FINE) {
  const all = sized(sections, scale, flipped ? -1 : 1);
  const [start, whole] = [{ x, y, heading: flipped ? 180 - angle : angle }, lengthOf(all)];
  const steps = Math.ceil(whole / spacing);
  return Array.from({ length: steps + 1 }, (_, step) => along(start, all, (whole * step) / steps));
}

/** @param {Point} point @param {number} inset */
const isInside = ({ x, y }, inset) =>
  x >= inset && x <= sizes().WIDTH - inset && y >= inset && y <= sizes().FLOOR - inset;
/** @param {Point} point @param {number} inset */
export const heldInside = ({ x, y }, inset = INSETS[0]) => ({
  x: clamp(x, inset, sizes().WIDTH - inset),
  y: clamp(y, inset, sizes().FLOOR - inset),
});
/** @param {Changes} track */
export const isOnBoard = (track) => lineOf(track).every((point) => isInside(point, -1e-6));

/** One line, if the points are nearly on one. @param {Point[]} points @param {number | undefined} heading @param {number} shake */
function straightThrough(points, heading, shake) {
  const [start, chord] = [points[0], between(points[0], lastOf(points))];
  const own = direction(start, lastOf(points));
  const angle = heading ?? (Math.abs(wrap(own, 90)) <= LEVEL.degrees ? own - wrap(own, 90) : tenths(own));
  const line = [start, offset(start, angle * DEGREE, chord)];
  const within = 0.4 * shake + 0.02 * chord;
  const isStraight = lengthAlong(points) < 1.1 * chord && points.every((it) => distanceToLine(line, it) <= within);
  return isStraight ? { heading: angle, sections: /** @type {Section[]} */ ([[tenths(chord), 0]]) } : null;
}

/** With dearer sections until there are few enough. @param {Station[]} stations @param {Parameters<typeof sectionsThrough>[1]} options */
export function fewEnough(stations, options, most = sizes().MOST_SECTIONS) {
  const fit = sectionsThrough(stations, options);
  if (!fit || fit.sections.length <= most) return fit;
  return sectionsThrough(stations, { ...options, price: 16 * options.price });
}

/**
 * The track that a stroke stands for. It joins any of the `ends` that it starts or finishes within `reach` of.
 * @param {Point[]} stroke On the board. @param {{ends?: TrackEnd[], reach?: number, pixel?: number}} options `pixel` is one of the screen's, on the board.
 * @returns {Traced}
 */
export function traced(stroke, { ends = [], reach = 28, pixel = 1 } = {}) {
  const shake = clamp(SHAKE.screen * pixel, SHAKE.least, SHAKE.most);
  // What comes before it reaches the board, or after it has left, is no part of it.
  const onBoard = stroke.map((point) => isInside(point, 0));
  const kept = stroke.slice(Math.max(onBoard.indexOf(true) - 1, 0), onBoard.lastIndexOf(true) + 2);
  if (kept.length < 2) return { fault: "short" };
  for (const inset of INSETS) {
    // A finger that rests only trembles.
    const drawn = [heldInside(kept[0], inset)];
    for (const point of kept.map((it) => heldInside(it, inset)))
      if (between(point, lastOf(drawn)) >= shake / 2) drawn.push(point);
    drawn.push(heldInside(lastOf(kept), inset));
    if (drawn.every((point) => between(point, drawn[0]) < SHORTEST_STROKE)) return { fault: "short" };
    if (lengthAlong(drawn) > LONGEST_STROKE + FINE) return { fault: "long" };
    const smooth = smoothed(evenly(drawn, FINE), shake / FINE);
    let points = evenly(rounded(withRoomyLoops(smooth), ROUNDED), FINE);
    if (lengthAlong(points) < LEAST_KEPT * lengthAlong(smooth)) return { fault: "sharp" };
    const first = endJoined(points, ends, reach);
    const others = ends.filter((end) => end !== first);
    const last = endJoined([...points].reverse(), others, reach);
    points = startingAt(points, first ?? { x: Math.round(points[0].x), y: Math.round(points[0].y) });
    if (last) points = startingAt(points.reverse(), last).reverse();
    if (lengthAlong(points) < SHORTEST_STROKE / 2) return { fault: "short" };
    const stations = stationsOn(points);
    level(stations, Number(Boolean(first)), stations.length - 1 - Number(Boolean(last)));
    if (first) stations[0].heading = first.outward;
    if (last) lastOf(stations).heading = last.outward + 180;
    const straight = last ? null : straightThrough(points, first?.outward, shake);
    const fit =
      straight ?? fewEnough(stations, { freeStart: !first, freeEnd: !last, price: (PRICE * shake) / SHAKE.least });
    if (!fit) return { fault: "sharp" };
    if (fit.sections.length > sizes().MOST_SECTIONS) return { fault: "wiggly" };
    const { x, y } = straight ? points[0] : stations[0];
    const values = {
      x: hundredths(x),
      y: hundredths(y),
      angle: tidy(wrap(fit.heading, 180)),
      sections: spelt(fit.sections),
    };
    const coarse = evenly(points, SPACING);
    if (lineOf(values, SPACING).some((point) => distanceToLine(coarse, point) > FURTHEST)) return { fault: "sharp" };
    if (isOnBoard(values)) return { values, joined: [first ?? [], last ?? []].flat() };
  }
  return { fault: "sharp" };
}

/** @param {number} value */
export const hundredths = (value) => Number(value.toFixed(2));
