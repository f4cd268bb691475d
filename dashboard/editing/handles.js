// The selection's handles, in SVG over whichever view is showing, and finding the one under a pointer.
import { clamp } from "../shell/clamp.js";
import { $, svg } from "../shell/dom.js";
import { oncePerFrame } from "../shell/frames.js";
import { clock } from "../workbench/clock.js";
import { offset } from "../workbench/shapes.js";
import { bench, shownThings } from "../workbench/state.js";
import { handlesOf } from "./geometry.js";
import { tools } from "./state.js";

const EDGE_PX = 14;
const AXIS_PX = 70;
const RING_POINTS = 72;

export const between = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** The length on the board of a screen pixel, near a point. */
export function pixelAt(point) {
  const { toScreen } = bench.view;
  return 1 / between(toScreen(point), toScreen({ x: point.x, y: point.y + 1 }));
}

/** The lines and handles of the selection, in screen pixels. Handles belong to the starting design. */
function layOut() {
  const thing = shownThings().find(({ id }) => id === bench.selected);
  if (!thing || !bench.view || tools.placing) return { lines: [], handles: [] };
  const stage = $("#stage");
  const shown = (tool) => (tools.tool === tool || tools.tool === "transform") && !clock.playing;
  const pixel = pixelAt(thing);
  const { outline, grips, stalk } = handlesOf(thing, pixel);
  const onScreen = (point) => bench.view.toScreen(point);
  // A handle just past the edge comes back into reach. Drags are relative, so it works from anywhere.
  const inReach = (point) => {
    const { x, y } = onScreen(point);
    const held = (value, size) =>
      Math.abs(value - size / 2) > size / 2 + 100 ? value : clamp(value, EDGE_PX, size - EDGE_PX);
    return { x: held(x, stage.clientWidth), y: held(y, stage.clientHeight) };
  };
  const lines = [{ kind: clock.time > 0 ? "guide" : "outline", points: [...outline, outline[0]].map(onScreen) }];
  const handles = [];
  const spatial = bench.view.name === "3D";
  if (shown("scale")) handles.push(...grips.map(({ grip, ...point }) => ({ kind: "scale", grip, ...inReach(point) })));
  if (shown("rotate") && stalk) {
    const radius = between(thing, stalk[1]);
    const ring = Array.from({ length: RING_POINTS + 1 }, (_, n) =>
      offset(thing, (2 * Math.PI * n) / RING_POINTS, radius),
    );
    lines.push(
      spatial
        ? { kind: "ring", points: ring.map(onScreen) }
        : { kind: "outline", points: [onScreen(stalk[0]), inReach(stalk[1])] },
    );
    handles.push({ kind: "rotate", ...inReach(stalk[1]) });
  }
  if (tools.tool === "move" ? shown("move") : spatial && shown("move")) {
    for (const axis of ["x", "y"]) {
      // As long as it takes to clear the other handles.
      const tip = (pixels) => inReach({ ...thing, [axis]: thing[axis] + pixels * pixel });
      const tips = [1, 1.45, -1, -1.45, 1.9].map((times) => tip(times * AXIS_PX));
      const end =
        tips.find((point) => [onScreen(thing), ...handles].every((other) => between(point, other) > 28)) ?? tips[0];
      lines.push({ kind: "axis", points: [onScreen(thing), end] });
      handles.push({ kind: "move", axis, ...end });
    }
  }
  return { lines, handles };
}

function distanceToLine({ points }, point) {
  const distances = points.slice(1).map((end, index) => {
    const start = points[index];
    const [dx, dy] = [end.x - start.x, end.y - start.y];
    const share = clamp(((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy), 0, 1);
    return between(point, { x: start.x + share * dx, y: start.y + share * dy });
  });
  return Math.min(...distances);
}

/** The nearest handle within `reach` of a screen point, with its distance; a ring can be taken anywhere. */
export function handleAt(point, reach) {
  const { lines, handles } = layOut();
  const rings = lines.filter(({ kind }) => kind === "ring");
  return [
    ...handles.map((handle) => ({ ...handle, distance: between(handle, point) })),
    ...rings.map((ring) => ({ kind: "rotate", distance: distanceToLine(ring, point) + reach / 2 })),
  ]
    .filter(({ distance }) => distance <= reach)
    .sort((one, other) => one.distance - other.distance)[0];
}

function handleNodes({ kind, axis, grip, x, y }) {
  if (kind === "scale") {
    return [
      svg("rect", { "data-handle": "scale", "data-grip": grip, x: x - 5.5, y: y - 5.5, width: 11, height: 11, rx: 2 }),
    ];
  }
  const name = axis ? `move-${axis}` : kind;
  return [
    svg("circle", { "data-handle": name, cx: x, cy: y, r: 11 }),
    svg("text", { x, y }, axis?.toUpperCase() ?? "↻"),
  ];
}

export function startHandles() {
  const draw = oncePerFrame(() => {
    const { lines, handles } = layOut();
    const polyline = ({ kind, points }) =>
      svg("polyline", { class: kind, points: points.map(({ x, y }) => `${x},${y}`).join(" ") });
    $("#handles").replaceChildren(...lines.map(polyline), ...handles.flatMap(handleNodes));
  });
  bench.watch(["scene", "run", "preview", "selected", "view", "camera"], draw);
  tools.watch(["tool", "placing"], draw);
  clock.watch(["playing"], draw);
}
