// The values at any point of a trail. It stops only at rows of the CSV.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { layers } from "#dashboard/builder/board/layers.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { sampleAt } from "#dashboard/builder/board/samples.js";
import { bench, BOARD } from "#dashboard/builder/board/state.js";
import { reading } from "#dashboard/builder/board/units.js";
import { caption, drawingFor } from "#dashboard/builder/instruments/drawing.js";
import { createGrip } from "#dashboard/builder/instruments/grips.js";
import { instruments, showReading } from "#dashboard/builder/instruments/state.js";

/** @typedef {Trail & Record<"t" | "x" | "y" | "speed" | "height", Float64Array>} Path */

const ROWS_A_STEP = 6;

/** This run's first. */
const paths = () => /** @type {Path[]} */ (layers.trails.filter(({ x, t }) => x && t));

/** The last sample that is drawn. @param {Path} path */
const endOf = (path) => (path.whole ? path.t.length - 1 : sampleAt(path.t, clock.time));

/** @param {Path} path @param {number} row */
const sampleOf = (path, row) => sampleAt(path.t, row / BOARD.RATE);

/** @param {Path} path */
const lastRowOf = (path) => Math.floor(path.t[endOf(path)] * BOARD.RATE + 1e-6);

export function startProbe() {
  const group = drawingFor("probe");
  /** Until it is moved, it is half way along. @type {{label?: string, row: number} | null} */
  let held = null;

  function where() {
    const path = paths().find(({ label }) => label === held?.label) ?? paths()[0];
    return path && { path, row: clamp(held?.row ?? Math.floor(lastRowOf(path) / 2), 0, lastRowOf(path)) };
  }

  const place = createGrip("probe", _("Trail probe. Arrow keys move it along the trail."), {
    drag(to) {
      let nearest = Infinity;
      for (const path of paths()) {
        for (let row = 0, last = lastRowOf(path); row <= last; row++) {
          const sample = sampleOf(path, row);
          const distance = Math.hypot(path.x[sample] - to.x, path.y[sample] - to.y);
          if (distance < nearest) [nearest, held] = [distance, { label: path.label, row }];
        }
      }
      draw();
    },
    step([across, down], finely) {
      const { path, row } = where();
      held = { label: path.label, row: row + (across - down) * (finely ? 1 : ROWS_A_STEP) };
      draw();
    },
  });

  function draw() {
    const found = instruments.probe && bench.view && !clock.playing && where();
    if (!found) {
      place(null);
      if (group.firstChild) group.replaceChildren();
      return showReading(
        "probe",
        clock.playing ? _("Pause to use the probe.") : _("The probe needs a trail. Press Run."),
      );
    }
    const { path, row } = found;
    const sample = sampleOf(path, row);
    const point = { x: path.x[sample], y: path.y[sample] };
    const [time, speed] = [reading(path.t[sample], "s", 3), reading(path.speed[sample], "px/s", 1)];
    const [height, across] = [path.height, path.x].map((column) => reading(column[sample], "px", 1));
    const slots = { run: path.label ?? "", time, speed, height, across };
    place(point);
    group.replaceChildren(...caption([time, speed, _("{height} high", { height })], point, 30));
    showReading("probe", _("{run}, at {time}: speed {speed}, height {height}, {across} from the left wall.", slots));
  }
  instruments.watch(["probe"], () => {
    held = null;
    draw();
  });
  bench.watch(["view", "camera"], draw);
  layers.watch(["trails"], draw);
  followPlayhead(draw);
}
