// Outlines of other runs' parts, wherever they are not where the board has them: a turned ramp, a ball or tile that moves.
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";
import { planOf } from "#dashboard/builder/board/blueprints.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { poseAt } from "#dashboard/builder/board/samples.js";
import { outlineOf, piecesOf, remembered } from "#dashboard/builder/board/shapes.js";
import { bench } from "#dashboard/builder/board/state.js";

const SAME_PX = 0.5;
/** Above this layer, what is not solid only marks a part, as spokes do. */
const CORDS_LAYER = 1;

const canvas = el("canvas", { id: "ghost-parts", class: "layer", "aria-hidden": true, hidden: true });
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** @type {GhostParts[]} */
let ghosts = [];
/** @type {string[]} */
let tints = [];

/** @param {Thing[]} things @param {Run | null} run */
function piecesAt(things, run) {
  const poses = run && poseAt(run, clock.time);
  return things.flatMap((thing) => {
    const isFixedOn = planOf(thing).anchors.length > 0;
    const pieces = piecesOf(thing, poses, things);
    return pieces.filter(
      ({ solid, look }) => solid || look.layer <= CORDS_LAYER || (isFixedOn && look === pieces[0].look),
    );
  });
}

const placeOf = remembered((/** @type {Piece} */ { look, x, y, length, width, rounding, angle, sweep }) => {
  const reach = sweep ? length / 2 : Math.max(length, width) / 2 - rounding;
  const sizes = [x, y, length, width, angle * reach, sweep * reach];
  return [look.colour, ...sizes.map((px) => Math.round(px / SAME_PX))].join();
});

const repaint = oncePerFrame(() => {
  const { view } = bench;
  canvas.hidden = ghosts.length === 0 || !view;
  if (canvas.hidden || !view) return;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.width, canvas.height);
  const onBoard = new Set(piecesAt(bench.scene.things, bench.run).map(placeOf));
  ghosts.forEach(({ things, run, alpha = 0.9 }, index) => {
    context.beginPath();
    for (const piece of piecesAt(things, run).filter((it) => !onBoard.has(placeOf(it)))) {
      outlineOf(piece).forEach((point, corner) => {
        const { x, y } = view.toScreen(point);
        context[corner ? "lineTo" : "moveTo"](x, y);
      });
      context.closePath();
    }
    Object.assign(context, { strokeStyle: tints[index], fillStyle: tints[index], lineWidth: 1.5, globalAlpha: alpha });
    context.stroke();
    context.globalAlpha = alpha / 8;
    context.fill();
  });
});

function retint() {
  tints = ghosts.map((ghost) => colour(ghost.colour));
  repaint();
}

/** @param {GhostParts[]} shown */
export function showGhostParts(shown) {
  ghosts = shown;
  retint();
}

export function startGhostParts() {
  $("#trails").before(canvas);
  new ResizeObserver(([{ contentRect }]) => {
    canvas.width = contentRect.width * devicePixelRatio;
    canvas.height = contentRect.height * devicePixelRatio;
    repaint();
  }).observe($("#stage"));
  bench.watch(["scene", "run", "view", "camera"], repaint);
  clock.watch(["time"], () => ghosts.length && repaint());
  onTheme(retint);
}
