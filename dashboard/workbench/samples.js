// Look-ups in a recorded run. Pure.
import { clamp } from "../shell/clamp.js";

/** Times that differ by less are the same moment. */
export const INSTANT = 1e-9;

/** The index of the last sample at or before a time. */
export function sampleAt(times, time) {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time + INSTANT) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Where a time falls among the samples, as an index with a fraction. Only drawing uses the fraction. */
export function positionAt(times, time) {
  const index = sampleAt(times, time);
  const next = times[index + 1];
  return next === undefined ? index : index + Math.max(0, time - times[index]) / (next - times[index]);
}

/** A column's value at such a position; before or after the column, its first or last value. */
export function valueAt(values, position) {
  const held = clamp(position, 0, values.length - 1);
  const index = Math.floor(held);
  return index === held ? values[index] : values[index] + (held - index) * (values[index + 1] - values[index]);
}

/** The ball's centre and each moving part's angle in degrees. */
export function poseAt(run, time) {
  const position = positionAt(run.t, time);
  return {
    x: valueAt(run.x, position),
    y: valueAt(run.y, position),
    angles: new Map(run.angles.map(({ id, first, values }) => [id, valueAt(values, position - first)])),
  };
}

export const eventsUpTo = (run, time) => run?.events.filter((event) => event.t <= time + INSTANT) ?? [];

/** What a wheel's contacts have measured up to a time. Before any contact the speeds are null. */
export function motorAt(run, wheel, time) {
  const episodes = run?.episodes.filter((episode) => episode.wheel === wheel && episode.start <= time + INSTANT) ?? [];
  const latest = episodes.at(-1);
  if (!latest) return { episodes: 0, entry: null, exit: null, change: null };
  const exit = latest.end <= time + INSTANT ? latest.exit_speed : run.speed[sampleAt(run.t, time)];
  return { episodes: episodes.length, entry: latest.entry_speed, exit, change: exit - latest.entry_speed };
}
