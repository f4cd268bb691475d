// Look-ups in a recorded run. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { remembered } from "#dashboard/builder/board/shapes.js";

/** Times that differ by less are the same moment. */
export const INSTANT = 1e-9;

/** The index of the last sample at or before a time. @param {ArrayLike<number>} times @param {number} time */
export function sampleAt(times, time) {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time + INSTANT) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * Where a time falls among the samples, as an index with a fraction. Only drawing uses the fraction.
 * @param {ArrayLike<number>} times @param {number} time
 */
export function positionAt(times, time) {
  const index = sampleAt(times, time);
  const next = times[index + 1];
  return next === undefined ? index : index + Math.max(0, time - times[index]) / (next - times[index]);
}

/**
 * A column's value at such a position; before or after the column, its first or last value.
 * @param {ArrayLike<number>} values @param {number} position
 */
export function valueAt(values, position) {
  const held = clamp(position, 0, values.length - 1);
  const index = Math.floor(held);
  return index === held ? values[index] : values[index] + (held - index) * (values[index + 1] - values[index]);
}

/**
 * By id, for everything that moves, the values of its pose that change: some of x, y, angle, travel, slack and idle.
 * @param {Run} run @param {number} time
 */
export function poseAt(run, time) {
  const [position, poses] = [positionAt(run.t, time), /** @type {Poses} */ (new Map())];
  /** @param {string} id @param {Partial<Pose>} values */
  const put = (id, values) => poses.set(id, { ...poses.get(id), ...values });
  for (const { id, first, free, x, y } of run.tracks) {
    if (free) put(id, { x: valueAt(x, position - first), y: valueAt(y, position - first) });
  }
  for (const { id, first, sign, values } of run.angles) put(id, { angle: sign * valueAt(values, position - first) });
  for (const { id, first, values } of run.travel) put(id, { travel: valueAt(values, position - first) });
  for (const { id, first, extension } of run.cords) put(id, { slack: -valueAt(extension, position - first) });
  for (const { id, start, end } of run.acting) {
    put(id, { idle: time > 0 && (time < start - INSTANT || time > end + INSTANT) });
  }
  return poses;
}

/** @param {Run} run @param {string | null} id */
function wholeSeries(run, id) {
  const own = (/** @type {{id: string}} */ sent) => sent.id === id;
  const [track, turning, sliding] = [run.tracks.find(own), run.angles.find(own), run.travel.find(own)];
  const cord = run.cords.find(own);
  if (!track && !turning && !sliding && !cord) return null;
  /** @param {number} first @param {Float64Array[]} columns */
  const whole = (first, ...columns) => columns.map((sent) => run.t.map((_, sample) => valueAt(sent, sample - first)));
  /** @type {Series} */
  const series = { t: run.t };
  if (track) {
    const [x, y, vx, vy] = whole(track.first, track.x, track.y, track.vx, track.vy);
    const speed = vx.map((across, sample) => Math.hypot(across, vy[sample]));
    Object.assign(series, { x, y, vx, vy, speed, height: y.map((down) => track.datum - down) });
  }
  if (turning) [series.angle, series.angularSpeed] = whole(turning.first, turning.values, turning.speeds);
  if (sliding) [series.travel, series.travelSpeed] = whole(sliding.first, sliding.values, sliding.speeds);
  if (cord) [series.tension, series.extension] = whole(cord.first, cord.tension, cord.extension);
  return series;
}

/** @type {(times: Float64Array) => Map<string | null, Series | null>} By a run's `t`, which is new each time that it grows. */
const knownSeries = remembered(() => new Map());

/** Null for a thing that neither moves nor pulls. @param {Run} run @param {string | null} id */
export function seriesOf(run, id) {
  const known = knownSeries(run.t);
  if (!known.has(id)) known.set(id, wholeSeries(run, id));
  return known.get(id) ?? null;
}

/**
 * A column's rate of change. Each is the median of five steps, which leaves out the leap at a knock.
 * @param {Float64Array} times @param {Float64Array} values
 */
export function rateOf(times, values) {
  const steps = values.slice(1).map((next, sample) => (next - values[sample]) / (times[sample + 1] - times[sample]));
  return values.map((_, sample) => {
    const first = clamp(sample - 2, 0, Math.max(steps.length - 5, 0));
    const around = steps.slice(first, first + 5).sort();
    return around[around.length >> 1] ?? 0;
  });
}

/** The id of what moves first, or null if nothing does. Of several, one with a path. @param {Run} run */
export function firstToMove(run) {
  const moving = [...run.tracks, ...run.travel, ...run.angles].filter(
    (it) => ("x" in it ? it.x : it.values).length > 1,
  );
  return moving.sort((one, other) => one.first - other.first)[0]?.id ?? null;
}

/** @param {Run | null} run @param {number} time */
export const eventsUpTo = (run, time) => run?.events.filter((event) => event.t <= time + INSTANT) ?? [];

/**
 * What a wheel's contacts have measured up to a time. Before any contact the speeds are null.
 * @param {Run | null} run @param {string} wheel @param {number} time
 */
export function motorAt(run, wheel, time) {
  const episodes = run?.episodes.filter((episode) => episode.wheel === wheel && episode.start <= time + INSTANT) ?? [];
  const latest = episodes.at(-1);
  if (!run || !latest) return { episodes: 0, by: null, entry: null, exit: null, change: null };
  const ended = latest.end <= time + INSTANT;
  const exit = ended ? latest.exit_speed : Number(seriesOf(run, latest.by)?.speed?.[sampleAt(run.t, time)]);
  return {
    episodes: episodes.length,
    by: latest.by,
    entry: latest.entry_speed,
    exit,
    change: exit - latest.entry_speed,
  };
}
