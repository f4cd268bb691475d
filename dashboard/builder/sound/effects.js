// Paints what rings and what has arrived, over any view.
import { colour } from "#dashboard/ui/frame/theme.js";
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { lessMotion } from "#dashboard/ui/utilities/motion.js";
import { INSTANT, poseAt } from "#dashboard/builder/board/samples.js";
import { between, colourOf, offset, outlineOf, piecesOf, remembered } from "#dashboard/builder/board/shapes.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import {
  burstDelays,
  burstPlaces,
  confettiAt,
  FINISH_S,
  SPARK_S,
  sparksFrom,
  tickIn,
} from "#dashboard/builder/sound/finish.js";
import { during } from "#dashboard/builder/sound/score.js";

/** @typedef {{run: Run, things: Thing[], time: number, toScreen: (point: Point) => Point, poses?: Poses}} Moment */

const RING_S = 0.9;
const RAYS = 12;
const FAR_PX = 10_000;
const PARTY = ["red", "yellow", "blue", "pink", "green", "orange", "purple"].map((name) => `paint-${name}`);

/** @type {(run: Run) => Knock[]} */
const ringsOf = remembered((run) => run.knocks.filter(({ pitch }) => pitch));
/** @param {number} age @param {number} life @param {number} fading For so many of its last seconds. */
const opacity = (age, life, fading) => clamp((life - age) / fading, 0, 1);
/** Off the walls. @param {number} x @param {number} width */
const reflected = (x, width) => width - Math.abs(width - Math.abs(x));

/** Whether there is anything to paint. @param {Run} run @param {number} time */
export const hasEffects = (run, time) =>
  run.arrivals[0]?.t <= time + INSTANT || during(ringsOf(run), time - RING_S, time + INSTANT).length > 0;

/**
 * `time` may be past the run's end, where the finish goes on.
 * @param {CanvasRenderingContext2D} context @param {Moment} moment
 */
export function paintEffects(context, { run, things, time, toScreen, poses = poseAt(run, time) }) {
  const isStill = lessMotion.matches;
  /** @param {number} age */
  const growth = (age) => (isStill ? 1 : Math.min(age / 0.25, 1));
  /** @param {string} id */
  const find = (id) => things.find((thing) => thing.id === id);
  /** Screen pixels for each of the board's, at a place. @param {Point} point */
  const scaleAt = (point) => between(toScreen(point), toScreen({ x: point.x, y: point.y + 1 }));
  /** @param {Point[]} points */
  function trace(points) {
    points.map(toScreen).forEach(({ x, y }, at) => (at ? context.lineTo(x, y) : context.moveTo(x, y)));
  }
  /** @param {string} token @param {number} alpha @param {number} width */
  function begin(token, alpha, width = 1) {
    context.strokeStyle = context.fillStyle = colour(token);
    [context.globalAlpha, context.lineWidth] = [alpha, width];
    context.beginPath();
  }

  /** Waves spread from both its sides. @param {Thing} bell @param {number} age @param {Poses} poses */
  function paintRing(bell, age, poses) {
    const [dome] = piecesOf(bell, poses, things);
    const spread = isStill ? 0.5 : 1 - Math.exp(-age / 0.3);
    begin(colourOf(bell), opacity(age, RING_S, 0.6), Math.max(2.6 * scaleAt(dome), 1.5));
    for (const wave of [0.3, 0.65, 1]) {
      const radius = dome.length * (0.8 + wave * (0.2 + 0.75 * spread));
      for (const side of [0, Math.PI]) trace([-3, -2, -1, 0, 1, 2, 3].map((at) => offset(dome, side + at / 6, radius)));
    }
    context.stroke();
  }

  /** They fade if the run goes on. @param {Piece} winner @param {number} age @param {boolean} isLast */
  function paintRays(winner, age, isLast) {
    const [radius, grown] = [Math.hypot(winner.length, winner.width) / 2 - 0.41 * winner.rounding, growth(age)];
    begin("paint-yellow", isLast ? 1 : opacity(age, FINISH_S, 0.8), Math.max(3 * scaleAt(winner), 2));
    for (let ray = 0; ray < RAYS; ray++) {
      const reach = grown * (ray % 2 ? 5 : 11);
      trace([0, reach].map((out) => offset(winner, (2 * Math.PI * ray) / RAYS, radius + 5 + out)));
    }
    context.stroke();
  }

  /** It lights up behind what has arrived, and wears a tick. @param {Thing} goal @param {Piece} winner @param {number} age */
  function paintReached(goal, winner, age) {
    const [zone] = piecesOf(goal);
    const [scale, grown] = [scaleAt(zone), growth(age)];
    context.save();
    context.beginPath();
    context.rect(-FAR_PX, -FAR_PX, 2 * FAR_PX, 2 * FAR_PX);
    trace(outlineOf(winner));
    context.clip("evenodd");
    begin(colourOf(goal), grown, Math.max(4 * scale, 2.5));
    trace(outlineOf(zone));
    context.closePath();
    context.stroke();
    context.globalAlpha *= 0.16;
    context.fill();
    const tick = tickIn(zone, scale);
    const [{ x, y }, size] = [toScreen(tick), tick.radius * scale * grown];
    begin("goal", 1);
    context.arc(x, y, size, 0, 2 * Math.PI);
    context.fill();
    begin("mark", 1, size / 4);
    context.moveTo(x - 0.45 * size, y + 0.03 * size);
    context.lineTo(x - 0.12 * size, y + 0.36 * size);
    context.lineTo(x + 0.45 * size, y - 0.33 * size);
    if (size) context.stroke();
    context.restore();
  }

  /** @param {Point} from @param {number} age */
  function paintConfetti(from, age) {
    const scale = Math.max(scaleAt(from), 0.6);
    confettiAt(from, isStill ? 0.5 : age).forEach(({ turn, ...place }, at) => {
      const { x, y } = toScreen({
        x: reflected(place.x, BOARD.WIDTH),
        y: Math.min(Math.abs(place.y), BOARD.FLOOR - 3),
      });
      begin(PARTY[at % PARTY.length], opacity(age, FINISH_S, 0.8));
      context.ellipse(x, y, 5 * scale, (1.2 + 2 * Math.abs(Math.cos(turn))) * scale, turn, 0, 2 * Math.PI);
      context.fill();
    });
  }

  /** A streak leaves each shell, and bursts. @param {Arrival} arrival @param {number} age */
  function paintFireworks({ t, fireworks }, age) {
    const [poses, delays] = [poseAt(run, t), burstDelays(fireworks)];
    const shells = fireworks.flatMap((id) => find(id) ?? []).map((it) => piecesOf(it, poses, things)[0]);
    burstPlaces(shells.slice(0, delays.length), BOARD).forEach((place, at) => {
      // Still bursts come all at once, since one after another they would blink.
      const [shell, since] = [shells[at], isStill ? (age * SPARK_S) / FINISH_S : age - delays[at]];
      if (since > SPARK_S) return;
      const tint = PARTY.includes(shell.look.colour) ? shell.look.colour : PARTY[at % PARTY.length];
      begin(tint, opacity(since, SPARK_S, 0.7), Math.max(2.6 * scaleAt(place), 1.5));
      if (since < 0) {
        const shares = [Math.max(age - 0.14, 0), age].map((it) => Math.sqrt(it / delays[at]));
        trace(shares.map((it) => ({ x: shell.x + it * (place.x - shell.x), y: shell.y + it * (place.y - shell.y) })));
      } else {
        const head = isStill ? 0.4 : since;
        for (const path of sparksFrom(place)) trace([0.55, 0.78, 1].map((share) => path(head * share)));
      }
      context.stroke();
    });
  }

  context.save();
  context.lineCap = context.lineJoin = "round";
  const rings = new Map(during(ringsOf(run), time - RING_S, time + INSTANT).map(({ thing, t }) => [thing, t]));
  for (const [id, t] of rings) {
    const bell = find(id);
    if (bell) paintRing(bell, Math.max(time - t, 0), poses);
  }
  for (const arrival of during(run.arrivals, -1, time + INSTANT)) {
    const [goal, by, age] = [find(arrival.goal), find(arrival.by), Math.max(time - arrival.t, 0)];
    if (goal && by) {
      const [winner] = piecesOf(by, poses, things);
      paintReached(goal, winner, age);
      paintRays(winner, age, arrival.t >= run.duration - INSTANT);
    }
    if (age < FINISH_S) paintConfetti(arrival, age);
    if (age < FINISH_S && arrival.fireworks.length) paintFireworks(arrival, age);
  }
  context.restore();
}
