// Outlines of other runs' parts, wherever they are not where the board has them: a turned ramp, a tile that falls.
import { $, el } from "../shell/dom.js";
import { oncePerFrame } from "../shell/frames.js";
import { colour, onTheme } from "../shell/theme.js";
import { clock } from "../workbench/clock.js";
import { poseAt } from "../workbench/samples.js";
import { offset, piecesOf } from "../workbench/shapes.js";
import { bench, BOARD } from "../workbench/state.js";

const SAME_PX = 0.5;
const ARC_STEPS = 10;
const CLUTTER = new Set(["ball", "spoke", "anchor"]);

const canvas = el("canvas", { id: "ghost-parts", class: "layer", "aria-hidden": true, hidden: true });
const context = canvas.getContext("2d");
let ghosts = [];
let tints = [];

const piecesAt = (things, run) => {
  const pose = run && poseAt(run, clock.time);
  return things.flatMap((thing) => piecesOf(thing, BOARD, pose)).filter(({ piece }) => !CLUTTER.has(piece));
};

const placeOf = ({ piece, x, y, length, width, angle }) =>
  [piece, ...[x, y, length, width, (angle * Math.max(length, width)) / 2].map((px) => Math.round(px / SAME_PX))].join();

function outline(piece) {
  const [along, across] = [piece.length / 2, piece.width / 2];
  const at = (u, v) => offset(piece, piece.angle, u, v);
  if (piece.piece === "cord") return [at(-along, 0), at(along, 0)];
  if (piece.piece === "goal" || piece.piece === "domino")
    return [at(-along, -across), at(along, -across), at(along, across), at(-along, across), at(-along, -across)];
  const roundEnd = (side) =>
    Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
      const turn = (Math.PI * step) / ARC_STEPS;
      return at(side * (along - across + across * Math.sin(turn)), -side * across * Math.cos(turn));
    });
  return [...roundEnd(1), ...roundEnd(-1), at(along - across, -across)];
}

const repaint = oncePerFrame(() => {
  canvas.hidden = ghosts.length === 0 || !bench.view || !bench.scene;
  if (canvas.hidden) return;
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.width, canvas.height);
  const onBoard = new Set(piecesAt(bench.scene.things, bench.run).map(placeOf));
  ghosts.forEach(({ things, run, alpha = 0.9 }, index) => {
    context.beginPath();
    for (const piece of piecesAt(things, run).filter((it) => !onBoard.has(placeOf(it)))) {
      outline(piece).forEach((point, corner) => {
        const { x, y } = bench.view.toScreen(point);
        context[corner ? "lineTo" : "moveTo"](x, y);
      });
    }
    Object.assign(context, { strokeStyle: tints[index], fillStyle: tints[index], lineWidth: 1.5, globalAlpha: alpha });
    context.stroke();
    context.globalAlpha = alpha / 8;
    context.fill();
  });
});

function retint() {
  tints = ghosts.map(({ token }) => colour(token));
  repaint();
}

/** Each is `{things, run, token, alpha?}`. */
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
