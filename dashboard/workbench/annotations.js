// Labels, the launch arrow and marks, in SVG over whichever view is showing.
import { clamp } from "../shell/clamp.js";
import { $, svg } from "../shell/dom.js";
import { oncePerFrame } from "../shell/frames.js";
import { clock } from "./clock.js";
import { layers } from "./layers.js";
import { INSTANT } from "./samples.js";
import { offset, radians } from "./shapes.js";
import { bench, BOARD } from "./state.js";

const LONGEST_LABEL = 20;
const LINE_PX = 13;
const MARK_LINES = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6];

/** Where a label goes: a point on the board, and how many screen pixels below it. */
const LABEL_PLACES = {
  ball: ({ x, y, radius }) => [{ x, y: y - radius }, -10],
  goal: ({ x, y, height }) => [{ x, y: y - height / 2 }, -10],
  ramp: (ramp) => [offset(ramp, radians(ramp.angle), 0, 4 + 24 * Math.abs(Math.sin(radians(ramp.angle)))), 12],
  domino: ({ x, y, height }) => [{ x, y: y - height }, -10],
  wheel: ({ x, y, radius }) => [{ x, y: y + radius }, 12],
  pendulum: (anchor) => [anchor, -14],
};

function labelText({ label, type, speed }) {
  // A row of tiles has room only for numbers.
  const name = type === "domino" ? label.replace(/^Domino /, "") : label;
  const short = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name;
  return type === "wheel" ? `${short} ${speed > 0 ? "↻" : speed < 0 ? "↺" : "(off)"}` : short;
}

/** A text element kept within the stage, or null if it would cover one that is in `taken`. */
function fittedText(text, { x, y }, stage, taken) {
  const half = text.length * (stage.width < 600 ? 2.8 : 3.7) + 1;
  if (x < 0 || x > stage.width || y < -2 * LINE_PX || y > stage.height + 2 * LINE_PX) return null;
  const place = {
    x: clamp(x, half + 8, stage.width - half - 8),
    y: clamp(y, LINE_PX + 2, stage.height - LINE_PX),
  };
  const covers = (other) =>
    Math.abs(other.x - place.x) < other.half + half && Math.abs(other.y - place.y) < LINE_PX - 1;
  if (taken.some(covers)) return null;
  taken.push({ ...place, half });
  return svg("text", place, text);
}

/** The end of the launch arrow, which grows with the launch speed. */
const launchTip = (ball) => offset(ball, radians(ball.direction), ball.radius + 26 + ball.speed / 15);

function launchArrow(ball, view) {
  const [direction, tip] = [radians(ball.direction), launchTip(ball)];
  const points = [
    offset(ball, direction, ball.radius + 3),
    tip,
    offset(tip, direction, -9, -6),
    offset(tip, direction, -9, 6),
  ];
  const [tail, head, left, right] = points.map((point) => view.toScreen(point)).map(({ x, y }) => `${x},${y}`);
  return svg("path", { class: ball.speed ? "launch" : "launch still", d: `M${tail}L${head}M${left}L${head}L${right}` });
}

function labelNodes(things, view, stage, taken) {
  const first = (thing) => (thing.id === bench.selected ? 0 : thing.type === "domino" ? 2 : 1);
  const labels = things
    .filter((thing) => thing.label && !(thing.type === "ball" && bench.run))
    .sort((one, other) => first(one) - first(other))
    .map((thing) => {
      const [point, below] = LABEL_PLACES[thing.type](thing);
      const { x, y } = view.toScreen({ x: point.x, y: Math.min(point.y, BOARD.FLOOR) });
      return fittedText(labelText(thing), { x, y: y + below }, stage, taken);
    });
  const ball = things.find(({ type }) => type === "ball");
  const launched = ball && (ball.speed > 0 || bench.selected === "ball");
  return [launched && launchArrow(ball, view), ...labels].filter(Boolean);
}

function markNode(mark, view, stage, taken) {
  const start = view.toScreen(mark);
  const end = mark.to ? view.toScreen(mark.to) : start;
  const radius = mark.kind === "contact" ? 3.5 : 9;
  const [tickX, tickY] = Object.values(offset({ x: 0, y: 0 }, Math.atan2(end.y - start.y, end.x - start.x), 0, 4));
  const tick = ({ x, y }) => `M${x - tickX},${y - tickY}l${2 * tickX},${2 * tickY}`;
  const shape = mark.to
    ? svg("path", { d: `M${start.x},${start.y}L${end.x},${end.y}${tick(start)}${tick(end)}` })
    : svg("circle", { cx: start.x, cy: start.y, r: radius });
  const node = svg("g", { class: `mark ${mark.kind ?? ""}` }, shape);
  const [x, y] = [(start.x + end.x) / 2, (start.y + end.y) / 2];
  const clear = mark.to ? 3 : radius;
  // The words take the nearest free line above or below, with a leader if that is not the next one.
  for (const lines of mark.text ? MARK_LINES : []) {
    const [side, reach] = [Math.sign(lines), clear + 3 + (Math.abs(lines) - 1) * LINE_PX];
    const text = fittedText(mark.text, { x, y: y + side * (reach + LINE_PX / 2) }, stage, taken);
    if (!text) continue;
    node.append(svg("path", { class: "leader", d: `M${x},${y + side * clear}V${y + side * reach}` }), text);
    break;
  }
  return node;
}

export function startAnnotations() {
  const size = () => $("#stage").getBoundingClientRect();
  let [marks, dragged] = [[], undefined];

  function revealMarks() {
    for (const { mark, node } of marks) {
      node.toggleAttribute("hidden", mark.from > clock.time + INSTANT);
    }
  }
  const drawPreview = oncePerFrame(() => {
    if (bench.view) $("#preview-labels").replaceChildren(...labelNodes(bench.preview ?? [], bench.view, size(), []));
  });
  const draw = oncePerFrame(() => {
    if (!bench.view || !bench.scene) return;
    const [stage, taken] = [size(), []];
    const still = bench.scene.things.filter(({ id }) => id !== dragged);
    $("#labels").replaceChildren(...labelNodes(still, bench.view, stage, taken));
    marks = layers.marks.map((mark) => ({ mark, node: markNode(mark, bench.view, stage, taken) }));
    revealMarks();
    $("#marks").replaceChildren(...marks.map(({ node }) => node));
  });

  bench.watch(["scene", "run", "selected", "view", "camera"], draw);
  // Only the label that is being dragged is drawn again with each move.
  bench.watch(["preview", "view", "camera"], ({ preview }) => {
    if (preview?.[0].id !== dragged) draw();
    dragged = preview?.[0].id;
    drawPreview();
  });
  layers.watch(["marks"], draw);
  clock.watch(["time"], revealMarks);
}
