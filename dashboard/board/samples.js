// Look-ups in a recorded run. Pure.
import { clamp } from "#dashboard/shell/clamp.js";
import { remembered } from "#dashboard/board/shapes.js";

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

/** By id, for everything that moves, the values of its pose that change: some of x, y, angle and travel. */
export function poseAt(run, time) {
  const [position, poses] = [positionAt(run.t, time), new Map()];
  const put = (id, values) => poses.set(id, { ...poses.get(id), ...values });
  for (const { id, first, free, x, y } of run.tracks) {
    if (free) put(id, { x: valueAt(x, position - first), y: valueAt(y, position - first) });
  }
  for (const { id, first, sign, values } of run.angles) put(id, { angle: sign * valueAt(values, position - first) });
  for (const { id, first, values } of run.travel) put(id, { travel: valueAt(values, position - first) });
  return poses;
}

function wholeSeries(run, id) {
  const [track, turning, sliding] = [run.tracks, run.angles, run.travel].map((all) => all.find((it) => it.id === id));
  if (!track && !turning && !sliding) return null;
  const whole = (sent, name) => run.t.map((_, sample) => valueAt(sent[name], sample - sent.first));
  const series = { t: run.t };
  if (track) {
    for (const name of ["x", "y", "vx", "vy"]) series[name] = whole(track, name);
    series.speed = series.vx.map((vx, sample) => Math.hypot(vx, series.vy[sample]));
    series.height = series.y.map((y) => track.datum - y);
  }
  if (turning) Object.assign(series, { angle: whole(turning, "values"), angularSpeed: whole(turning, "speeds") });
  if (sliding) Object.assign(series, { travel: whole(sliding, "values"), travelSpeed: whole(sliding, "speeds") });
  return series;
}

const knownSeries = remembered(() => new Map());

/**
 * One thing's columns, each as long as `t`; or null if it does not move. It has x, y, vx, vy, speed and height if it is
 * tracked, angle and angularSpeed if it turns, and travel and travelSpeed if it slides.
 */
export function seriesOf(run, id) {
  const known = knownSeries(run);
  if (!known.has(id)) known.set(id, wholeSeries(run, id));
  return known.get(id);
}

/** The id of what moves first, or null if nothing does. Of several, one with a path. */
export function firstToMove(run) {
  const moving = [...run.tracks, ...run.travel, ...run.angles].filter(({ x, values }) => (x ?? values).length > 1);
  return moving.sort((one, other) => one.first - other.first)[0]?.id ?? null;
}

export const eventsUpTo = (run, time) => run?.events.filter((event) => event.t <= time + INSTANT) ?? [];

/** What a wheel's contacts have measured up to a time. Before any contact the speeds are null. */
export function motorAt(run, wheel, time) {
  const episodes = run?.episodes.filter((episode) => episode.wheel === wheel && episode.start <= time + INSTANT) ?? [];
  const latest = episodes.at(-1);
  if (!latest) return { episodes: 0, by: null, entry: null, exit: null, change: null };
  const ended = latest.end <= time + INSTANT;
  const exit = ended ? latest.exit_speed : seriesOf(run, latest.by).speed[sampleAt(run.t, time)];
  return {
    episodes: episodes.length,
    by: latest.by,
    entry: latest.entry_speed,
    exit,
    change: exit - latest.entry_speed,
  };
}
