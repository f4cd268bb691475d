// From a pull on one of a drawn track's points to its new values. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { planOf, sizes } from "#dashboard/builder/board/blueprints.js";
import { between, local, offset } from "#dashboard/builder/board/points.js";
import { along, DEGREE, lengthOf, sectionsIn, spelt } from "#dashboard/builder/board/sections.js";
import { tenths } from "#dashboard/builder/gestures/biarcs.js";
import { tidy, wrap } from "#dashboard/builder/gestures/geometry.js";
import {
  fewEnough,
  FINE,
  GIVE,
  heldInside,
  hundredths,
  isOnBoard,
  lastOf,
  lengthAlong,
  lineOf,
  LONGEST_STROKE,
  rounded,
  SHORTEST_STROKE,
  stationsOn,
} from "#dashboard/builder/gestures/strokes.js";

/** @import {Section, Station} from "#dashboard/builder/board/sections.js" */

const MOST_POINTS = 14;
/** In px: between two points, on each side of one that goes with it, and the least that a cut leaves of a section. */
const BETWEEN_POINTS = 130;
const LEAST_SPAN = 170;
const SLIVER = 30;
/** There is no shake to smooth away, so it is followed more closely than a stroke is. */
const ROUNDED = 40;
const PRICE = 75;
const PULLED_WEIGHT = 20;

/** The points by which a track is reshaped, from its start to its end. @param {Thing} track */
export function pointsOn(track) {
  const whole = lengthOf(sectionsIn(track.sections)) * track.scale;
  return lineOf(track, whole / (clamp(Math.round(whole / BETWEEN_POINTS), whole < 70 ? 1 : 2, MOST_POINTS - 1) - 1e-9));
}

/**
 * The sections before and after a distance. It goes to a joint that is near, so that no sliver is left.
 * @param {Section[]} sections @param {number} distance @returns {[Section[], Section[]]}
 */
function cut(sections, distance) {
  let gone = 0;
  for (const [at, [length, bend]] of sections.entries()) {
    const into = tenths(distance - gone);
    if (into < Math.min(length / 2, SLIVER)) return [sections.slice(0, at), sections.slice(at)];
    if (into < length - SLIVER) {
      const turned = tenths((bend * into) / length);
      return [
        [...sections.slice(0, at), [into, turned]],
        [[tenths(length - into), tenths(bend - turned)], ...sections.slice(at + 1)],
      ];
    }
    gone += length;
  }
  return [sections, []];
}

/**
 * The values of a track whose point `share` of the way along is pulled to a place, or null if no ball could follow it.
 * Only the stretch around the point changes. An end that is at one of the `ends`, or is pulled within `reach`, is joined.
 * @param {Thing} track @param {number} share @param {Point} place @param {{ends?: TrackEnd[], reach?: number}} options
 * @returns {{values: Changes, joined?: TrackEnd} | null}
 */
export function pulled(track, share, place, { ends = [], reach = 0 } = {}) {
  const [facing, way, all] = [planOf(track).pose.angle, track.flipped ? -1 : 1, sectionsIn(track.sections)];
  /** In the frame of its sections. @param {Point} point */
  function own(point) {
    const { along, across } = local(track, facing * DEGREE, point);
    return { x: along / track.scale, y: (way * across) / track.scale };
  }
  const [origin, whole] = [{ x: 0, y: 0, heading: 0 }, lengthOf(all)];
  const [held, tip] = [share * whole, lastOf(lineOf(track, whole))];
  /** @param {Station} end @param {boolean} isPulled */
  const joinedAt = (end, isPulled) =>
    ends.find(
      (it) =>
        between(it, isPulled ? place : end) <= (isPulled ? reach : 1) &&
        Math.abs(wrap(it.outward + 180 - end.heading, 180)) <= GIVE,
    );
  const [first, last] = [joinedAt({ ...track, heading: facing + 180 }, share === 0), joinedAt(tip, share === 1)];
  const joined = share === 0 ? first : share === 1 ? last : undefined;
  const [from, to] = [along(origin, all, held), own(joined ?? heldInside(place))];
  // A longer pull takes more of the track with it.
  const span = Math.max(LEAST_SPAN, whole / (MOST_POINTS - 1), 2 * between(from, to));
  const [before, rest] = cut(all, held - span);
  const [stretch, beyond] = cut(rest, held + span - lengthOf(before));
  const [start, behind, length] = [along(origin, before, Infinity), held - lengthOf(before), lengthOf(stretch)];
  const [freeStart, freeEnd] = [!before.length && !first, !beyond.length && !last];
  const steps = Math.ceil(length / FINE);
  const points = Array.from({ length: steps + 1 }, (_, step) => {
    const gone = (length * step) / steps;
    const isBehind = share === 1 || gone < behind;
    const near = isBehind ? gone / behind : (length - gone) / (length - behind);
    // Squared, it leaves the far end of the stretch in line with what lies beyond.
    const weight = (share % 1 ? Math.sin((near * Math.PI) / 2) : near) ** ((isBehind ? freeStart : freeEnd) ? 1 : 2);
    return offset(along(start, stretch, gone), 0, (to.x - from.x) * weight, (to.y - from.y) * weight);
  });
  if (lengthAlong(points) < SHORTEST_STROKE || lengthAlong(points) + whole - length > LONGEST_STROKE) return null;
  const stations = stationsOn(rounded(points, ROUNDED));
  if (!freeStart) stations[0].heading = first && share === 0 ? way * (first.outward - facing) : start.heading;
  if (!freeEnd)
    lastOf(stations).heading =
      last && share === 1 ? way * (last.outward + 180 - facing) : along(start, stretch, Infinity).heading;
  const nearest = stations.reduce((one, other) => (between(one, to) <= between(other, to) ? one : other));
  Object.assign(nearest, { weight: PULLED_WEIGHT });
  const room = sizes().MOST_SECTIONS - before.length - beyond.length;
  const fit = fewEnough(stations, { freeStart, freeEnd, price: PRICE }, room);
  if (!fit || fit.sections.length > room) return null;
  const onBoard = offset(track, facing * DEGREE, points[0].x * track.scale, way * points[0].y * track.scale);
  const values = {
    sections: spelt([...before, ...fit.sections, ...beyond]),
    ...(before.length ? {} : { angle: tidy(wrap(track.angle + fit.heading, 180)) }),
    ...(share ? {} : { x: hundredths(onBoard.x), y: hundredths(onBoard.y) }),
  };
  return isOnBoard({ ...track, ...values }) ? { values, joined } : null;
}
