// The ruler and the protractor: a few points that snap to parts, and what they measure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $, svg } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { between, offset } from "#dashboard/builder/board/shapes.js";
import { bench, BOARD, viewNow } from "#dashboard/builder/board/state.js";
import { reading } from "#dashboard/builder/board/units.js";
import { pixelAt } from "#dashboard/builder/gestures/handles.js";
import { caption, drawingFor, through } from "#dashboard/builder/instruments/drawing.js";
import { createGrip } from "#dashboard/builder/instruments/grips.js";
import { byDistance, degreesAt, landmarks, snapped } from "#dashboard/builder/instruments/snapping.js";
import { instruments, posesNow, showReading } from "#dashboard/builder/instruments/state.js";

/** @typedef {(points: Point[]) => {nodes: Element[], said: string}} Drawing */

const SNAP_SCREEN_PX = 12;
const STEP_PX = 10;
const ARC_SCREEN_PX = 46;

/** @param {Point} from @param {Point} to */
const headingOf = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** @type {Drawing} */
function drawRuler([start, end]) {
  const [length, heading, pixel] = [between(start, end), headingOf(start, end), pixelAt(start)];
  const gap = pixel > 2 ? 50 : 10;
  const ticks = Array.from({ length: Math.floor(length / gap) + 1 }, (_, count) => {
    const size = (count * gap) % 100 ? ((count * gap) % 50 ? 4 : 7) : 11;
    return through([0, size * pixel].map((across) => offset(start, heading, count * gap, across)));
  });
  const [text, across, up] = [length, end.x - start.x, end.y - start.y].map((px) => reading(Math.abs(px), "px", 1));
  const label = caption([text], offset(start, heading, length / 2), 18, [start, end]);
  return {
    nodes: [svg("path", { d: through([start, end]) }), svg("path", { class: "ticks", d: ticks.join("") }), ...label],
    said: _("The ruler reads {length}. That is {across} across and {height} up or down.", {
      length: text,
      across,
      height: up,
    }),
  };
}

/** @type {Drawing} */
function drawProtractor([corner, one, other]) {
  const degrees = degreesAt(corner, one, other);
  const [from, turn] = [headingOf(corner, one), headingOf(corner, other) - headingOf(corner, one)];
  const [sweep, radius] = [Math.atan2(Math.sin(turn), Math.cos(turn)), ARC_SCREEN_PX * pixelAt(corner)];
  const arc = Array.from({ length: 25 }, (_, step) => offset(corner, from + (sweep * step) / 24, radius));
  const text = reading(degrees, "°", 1);
  return {
    nodes: [
      svg("path", { class: "wedge", d: `${through([corner, ...arc])}Z` }),
      svg("path", { d: through([one, corner, other]) }),
      ...caption([text], offset(corner, from + sweep / 2, 1.6 * radius), 0, [corner, one, other]),
    ],
    said: _("The protractor reads {angle}.", { angle: text }),
  };
}

/**
 * @param {"ruler" | "protractor"} name
 * @param {[label: string, across: number, down: number][]} ends Each starts at these shares of the stage.
 * @param {Drawing} drawing
 */
function startGauge(name, ends, drawing) {
  const group = drawingFor(name);
  /** @type {Point[]} */
  let points = [];
  /** The places that Enter has yet to try. @type {{end: number, places: Point[]} | null} */
  let trying = null;
  /** The step's frame in which it was last moved. In any other frame it is laid out afresh, to stay in sight. */
  let movedIn = "";
  const frameNow = () => Object.values(bench.scene.screen.frame ?? {}).join();

  /** @param {Point} point */
  const onBoard = ({ x, y }) => ({ x: clamp(x, 0, BOARD.WIDTH), y: clamp(y, 0, BOARD.FLOOR) });
  /** @param {number} end @param {Point} point @param {typeof trying} rest */
  function put(end, point, rest = null) {
    [points[end], trying, movedIn] = [onBoard(point), rest, frameNow()];
    draw();
  }

  const grips = ends.map(([label], end) =>
    createGrip(name, label, {
      drag(to) {
        const around = { things: bench.things, poses: posesNow(), floor: BOARD.FLOOR, from: points[end ? 0 : 1] };
        put(end, snapped(to, { ...around, reach: SNAP_SCREEN_PX * pixelAt(to) }));
      },
      step([across, down], finely) {
        const step = finely ? 1 : STEP_PX;
        put(end, offset(points[end], 0, across * step, down * step));
      },
      enter() {
        const untried = trying?.end === end && trying.places.length ? trying.places : null;
        const [next, ...places] = untried ?? byDistance(landmarks(bench.things, posesNow()), points[end]);
        if (next) put(end, next, { end, places });
      },
    }),
  );

  function draw() {
    if (!instruments[name] || !bench.view) points = [];
    else if (!points.length || (frameNow() && frameNow() !== movedIn)) {
      const { clientWidth, clientHeight } = $("#stage");
      points = ends.map(([, x, y]) => onBoard(viewNow().toBoard({ x: x * clientWidth, y: y * clientHeight })));
    }
    const { nodes = [], said = "" } = points.length ? drawing(points) : {};
    group.replaceChildren(...nodes);
    grips.forEach((place, end) => place(points[end] ?? null));
    showReading(name, said);
  }
  instruments.watch([name], draw);
  bench.watch(["view", "camera", "units", "scene"], draw);
}

export function startGauges() {
  startGauge(
    "ruler",
    [
      [_("Start of the ruler"), 0.4, 0.22],
      [_("End of the ruler"), 0.65, 0.22],
    ],
    drawRuler,
  );
  startGauge(
    "protractor",
    [
      [_("Corner of the protractor"), 0.45, 0.6],
      [_("First arm of the protractor"), 0.68, 0.6],
      [_("Second arm of the protractor"), 0.62, 0.4],
    ],
    drawProtractor,
  );
}
