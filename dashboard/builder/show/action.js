// Where the action is at each moment of a run. Pure.
import { poseAt } from "#dashboard/builder/board/samples.js";
import { boxAround, boxOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { boxAroundAll, RATE } from "#dashboard/builder/show/path.js";
import { burstPlaces, confettiAt, FINISH_S, SPARK_S, sparksFrom } from "#dashboard/builder/sound/finish.js";

/** How long a thing is still watched once the chain has gone on without it. */
const LINGER_S = 0.25;
/** What is slower, in px/s or degrees a second, is as good as still. */
const SLOWEST = 6;
/** Of all that moves at once, enough to tell where it is. */
const MOST_WATCHED = 24;

/** `leads` says that it is watched even while it is still. @typedef {{id: string, from: number, to: number, leads: boolean}} Turn */

/**
 * A thing is watched from when it is set off until it sets off its last, or reaches the goal. One that does neither is
 * watched until the chain goes on somewhere else.
 * @param {Run} run @param {ChainNode[]} nodes @returns {Turn[]}
 */
function turnsIn(run, nodes) {
  const links = nodes.flatMap(({ times }) => times).sort((one, other) => one - other);
  const goal = run.events?.find(({ kind }) => kind === "goal");
  const turns = nodes.flatMap(({ parts, times }, place) => {
    const handovers = nodes.flatMap((node) => (node.parent === place ? node.times[0] : []));
    return parts.map((id, index) => {
      const from = times[Math.min(index, times.length - 1)];
      // In a row of tiles, only the last to fall is waiting to set off what comes next.
      const next = times.find((time) => time > from);
      const due = [next ?? handovers, goal?.by === id ? goal.t : []].flat();
      const to = due.length ? Math.max(from, ...due) : (links.find((time) => time > from) ?? Infinity);
      return { id, from, to: to + LINGER_S, leads: due.length > 0 };
    });
  });
  const arriving = goal ? [goal.target, goal.by ?? goal.target] : [];
  return [...turns, ...arriving.map((id) => ({ id, from: goal?.t ?? 0, to: (goal?.t ?? 0) + LINGER_S, leads: true }))];
}

/** The ids of what moves from one set of poses to the next. @param {Poses} now @param {Poses} next */
function movingBetween(now, next) {
  const names = /** @type {const} */ (["x", "y", "angle", "travel"]);
  /** @param {[string, Partial<Pose>]} entry */
  const moves = ([id, pose]) =>
    names.some((name) => Math.abs((next.get(id)?.[name] ?? 0) - (pose[name] ?? 0)) * RATE > SLOWEST);
  return new Set([...now].filter(moves).map(([id]) => id));
}

/** Round the confetti and the fireworks. @param {Run} run @param {Thing[]} things @param {Arrival} arrival @param {BoardSizes} board */
function finishBox(run, things, arrival, board) {
  const poses = poseAt(run, arrival.t);
  const shells = things.filter(({ id }) => arrival.fireworks.includes(id)).map((it) => piecesOf(it, poses, things)[0]);
  const sparks = burstPlaces(shells, board).flatMap(sparksFrom);
  return boxAround([...confettiAt(arrival, 1), ...sparks.map((path) => path(SPARK_S / 2))]);
}

/**
 * A box for each 1/RATE s, round the things that are carrying the chain on; if none is, round whatever moves.
 * @param {Run} run @param {Thing[]} things @param {ChainNode[]} nodes
 * @param {BoardSizes | null} board With it, there is room for the finish too.
 * @param {Box[]} earlier What this gave when less of the run had arrived.
 */
export function actionIn(run, things, nodes = [], board = null, earlier = []) {
  const [turns, byId] = [turnsIn(run, nodes), new Map(things.map((thing) => [thing.id, thing]))];
  /** @type {(Box | null)[]} */
  const boxes = earlier.slice(0, -2); // Those two looked past what had arrived.
  let next = poseAt(run, boxes.length / RATE);
  const last = Math.ceil(Math.min(run.duration, run.t[run.t.length - 1]) * RATE);
  for (let step = boxes.length; step <= last; step++) {
    const [time, poses] = [step / RATE, next];
    next = poseAt(run, (step + 1) / RATE);
    const moving = movingBetween(poses, next);
    const acting = turns
      .filter(({ from, to }) => from <= time + 1 / RATE && time <= to)
      .filter(({ id, from, leads }) => leads || moving.has(id) || time <= from + LINGER_S);
    const ids = acting.length ? acting.map(({ id }) => id) : [...moving];
    const watched = ids.filter((_, index) => index % Math.ceil(ids.length / MOST_WATCHED) === 0);
    const pieces = watched.flatMap((id) => byId.get(id) ?? []).flatMap((thing) => piecesOf(thing, poses, things));
    boxes.push(pieces.length ? boxOf(pieces) : (boxes.at(-1) ?? null));
  }
  const first = boxes.find(Boolean) ?? boxOf(things.flatMap((thing) => piecesOf(thing, null, things)));
  const [arrival] = run.arrivals;
  const finish = arrival && board && finishBox(run, things, arrival, board);
  /** @param {number} time */
  const isFinishing = (time) => time >= arrival.t - 1 / RATE && time <= arrival.t + FINISH_S;
  return boxes.map((box, step) =>
    finish && isFinishing(step / RATE) ? boxAroundAll([box ?? first, finish]) : (box ?? first),
  );
}
