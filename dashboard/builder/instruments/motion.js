// Velocity arrows and strobe marks, on a canvas that follows the playhead.
import { $ } from "#dashboard/ui/utilities/dom.js";
import { withUnit } from "#dashboard/ui/utilities/format.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { INSTANT, positionAt, sampleAt, seriesOf, valueAt } from "#dashboard/builder/board/samples.js";
import { between, colourOf, offset, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, OWN_BALL, thingOf, viewNow } from "#dashboard/builder/board/state.js";
import { cleared } from "#dashboard/builder/instruments/drawing.js";
import { instruments, measuredRun, posesNow, showReading } from "#dashboard/builder/instruments/state.js";

/** An arrow reaches as far as its thing would go in this time. */
const ARROW_SECONDS = 0.2;
const HEAD_PX = 9;
const DOT_PX = 5;

/** @type {HTMLCanvasElement} */
const canvas = $("#motion");
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** How fast a cord is going slack. @param {Run} run @param {string} id @param {number} sample */
function slackSpeed(run, id, sample) {
  const [{ t }, extension] = [run, seriesOf(run, id)?.extension];
  return extension && sample ? (extension[sample - 1] - extension[sample]) / (t[sample] - t[sample - 1]) : 0;
}

/** @param {Run} run @returns {[at: Point, velocity: Pair][]} */
function velocities(run) {
  const [position, sample, poses] = [positionAt(run.t, clock.time), sampleAt(run.t, clock.time), posesNow()];
  /** @type {ReturnType<typeof velocities>} */
  const found = run.tracks.map(({ first, x, y, vx, vy }) => [
    { x: valueAt(x, position - first), y: valueAt(y, position - first) },
    [valueAt(vx, sample - first), valueAt(vy, sample - first)],
  ]);
  for (const { id, first, speeds } of run.travel) {
    const speed = valueAt(speeds, sample - first);
    const sliding = piecesOf(thingOf(id), poses).filter(({ solid, slide }) => solid && slide.some(Boolean));
    for (const piece of new Map(sliding.reverse().map((it) => [it.slide.join(), it])).values()) {
      const own = speed + (piece.counterweight ? slackSpeed(run, id, sample) : 0);
      found.push([piece, [piece.slide[0] * own, piece.slide[1] * own]]);
    }
  }
  return found;
}

/** @param {Run} run */
function drawArrows(run) {
  context.beginPath();
  for (const [at, [vx, vy]] of velocities(run)) {
    const [tail, tip] = [at, offset(at, 0, vx * ARROW_SECONDS, vy * ARROW_SECONDS)].map((it) => viewNow().toScreen(it));
    const [heading, head] = [Math.atan2(tip.y - tail.y, tip.x - tail.x), Math.min(HEAD_PX, between(tail, tip) / 2)];
    if (head < 1) continue;
    context.moveTo(tail.x, tail.y);
    for (const { x, y } of [tip, offset(tip, heading, -head, head / 2), tip, offset(tip, heading, -head, -head / 2)]) {
      context.lineTo(x, y);
    }
  }
  for (const [token, lineWidth] of /** @type {const} */ ([
    ["board", 6],
    ["text", 2.5],
  ])) {
    Object.assign(context, { strokeStyle: colour(token), lineWidth, globalAlpha: 1 }).stroke();
  }
}

/** That of the trail on the board. @param {Run} run */
const strobedIn = (run) => [bench.followed, OWN_BALL].find((id) => seriesOf(run, id)?.x);

/** @param {Run} run @param {string} id */
function drawStrobe(run, id) {
  const [{ x = [], y = [] }, thing] = [/** @type {Series} */ (seriesOf(run, id)), thingOf(id)];
  const radius = piecesOf(thing).find(({ look }) => look.form === "sphere")?.rounding ?? DOT_PX;
  const [tint, last] = [colour(colourOf(thing)), Math.min(clock.time, run.duration) + INSTANT];
  context.beginPath();
  for (let count = 0; count * instruments.strobeSeconds <= last; count++) {
    const position = positionAt(run.t, count * instruments.strobeSeconds);
    const centre = { x: valueAt(x, position), y: valueAt(y, position) };
    const [middle, top] = [centre, offset(centre, 0, 0, -radius)].map((it) => viewNow().toScreen(it));
    context.moveTo(middle.x + between(middle, top), middle.y);
    context.arc(middle.x, middle.y, between(middle, top), 0, 2 * Math.PI);
  }
  Object.assign(context, { fillStyle: tint, globalAlpha: 0.15 }).fill();
  Object.assign(context, { strokeStyle: tint, globalAlpha: 0.8, lineWidth: 1.5 }).stroke();
}

function paint() {
  const [run, { velocity: arrows, strobe, strobeSeconds }] = [bench.view && measuredRun(), instruments];
  const strobed = run && strobe ? strobedIn(run) : null;
  const marks = _("A strobe mark is left every {time}.", { time: withUnit(strobeSeconds, "s") });
  showReading(
    "velocity",
    _("Each arrow is as long as {time} of travel at that velocity.", { time: withUnit(ARROW_SECONDS, "s") }),
  );
  showReading("strobe", run && !strobed ? _("The strobe needs a ball, a block or a pendulum.") : marks);
  canvas.hidden = !run || !(arrows || strobe);
  if (!run || canvas.hidden) return;
  Object.assign(cleared(canvas), { lineCap: "round", lineJoin: "round" });
  if (strobed) drawStrobe(run, strobed);
  if (arrows) drawArrows(run);
}

export function startMotion() {
  const repaint = oncePerFrame(paint);
  const follow = () => (instruments.velocity || instruments.strobe) && repaint();
  instruments.watch(["velocity", "strobe", "strobeSeconds"], repaint);
  bench.watch(["run", "followed", "things", "preview", "view", "camera"], follow);
  clock.watch(["time"], follow);
  onTheme(follow);
}
