// The what-if map: filling it in, pointing at its cells, and loading one.
import { clamp } from "#dashboard/shell/clamp.js";
import { offerUndo } from "#dashboard/builds/opening.js";
import { csvStyle } from "#dashboard/shell/csv-style.js";
import { $, el } from "#dashboard/shell/dom.js";
import { download } from "#dashboard/shell/files.js";
import { fixed, withUnit } from "#dashboard/shell/format.js";
import { oncePerFrame } from "#dashboard/shell/frames.js";
import { ask, askOnce, onTold } from "#dashboard/shell/server.js";
import { bench } from "#dashboard/board/state.js";
import { polyline, thumbnail } from "#dashboard/board/thumbnail.js";
import { fieldsOf, sameApartFrom } from "#dashboard/whatif/fields.js";
import { suggestedMeasure, typedAxes } from "#dashboard/whatif/form.js";
import { offerJob } from "#dashboard/whatif/job.js";
import { createPlot, numberAt, placeOf, rowsOf } from "#dashboard/whatif/plot.js";

const WORDS = {
  invalid: "This design is not allowed.",
  limit: "This run is too busy to finish.",
  arrives: (time) => `Arrives at ${time}.`,
  misses: (distance) => `Misses the goal by ${distance}.`,
  late: (distance) => `Time runs out first. The closest to the goal is ${distance}.`,
  fallen: (count) => (count === 1 ? "1 tile falls." : `${count} tiles fall.`),
  reading: (label, value) => `${label}: ${value}.`,
  noArrival: "Does not arrive",
  noValue: "None",
  noReading: (label) => `${label}: none in this run.`,
};
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const frame = $("#map-frame");
let [map, plot, plotMade] = [null, null, null];
/** The cell under the cursor, and the one whose picture is showing or on its way. */
let [pointed, pictured] = [null, null];
let picturing = false;

const percent = (share) => `${100 * share}%`;
const measure = () => $("#map-measure").value;
const offered = (name) => map.measures.find((entry) => entry.name === name);
const titleOf = ({ label, unit }) => (unit ? `${label} (${unit})` : label);

/** Where the design on the workbench lies on the map: its values and the nearest cell. Null if it is another design. */
function whereDesignIs() {
  if (
    !sameApartFrom(
      map.design,
      bench.scene,
      map.axes.map(({ path }) => path),
    )
  )
    return null;
  const fields = fieldsOf(bench.scene);
  const values = map.axes.map(({ path }) => fields.find((field) => field.path === path).value);
  const [column, row = 0] = map.axes.map(({ values: all }, axis) => {
    const gaps = all.map((value) => Math.abs(value - values[axis]));
    return gaps.indexOf(Math.min(...gaps));
  });
  return { values, number: numberAt(map, [column, row]) };
}

function markDesign() {
  if (!map || !plot) return;
  const here = whereDesignIs();
  const shares = here && plot.shareOf(here.values[0], here.values[1] ?? map.cells[here.number]?.[measure()] ?? null);
  $("#map-stale").hidden = here !== null;
  $("#map-here").hidden = $("#map-key-here").hidden = !shares?.every((share) => share >= 0 && share <= 1);
  if (shares) Object.assign($("#map-here").style, { left: percent(shares[0]), top: percent(shares[1]) });
}

const draw = oncePerFrame(() => {
  if (!map?.measured.includes(measure()) || !plot) return;
  const [across, up] = map.axes;
  $("#map-across-title").textContent = across.title;
  $("#map-up-title").textContent = up?.title ?? titleOf(offered(measure()));
  $("#map-scale-title").textContent = up ? titleOf(offered(measure())) : "";
  const kinds = plot.draw(map, measure());
  for (const kind of ["missed", "late", "limit", "invalid"]) $(`#map-key-${kind}`).hidden = !kinds.has(kind);
  $("#map-key-missed span").textContent = measure() === "goal_time" ? WORDS.noArrival : WORDS.noValue;
  markDesign();
});

function resultOf(cell) {
  const { outcome, goal_time: arrival, fallen, closest } = cell;
  if (outcome === "invalid") return WORDS.invalid;
  const said = [];
  if (arrival !== null) said.push(WORDS.arrives(`${fixed(arrival, 2)} s`));
  if (outcome === "limit") return [...said, WORDS.limit].join(" ");
  if (arrival === null && closest !== null) {
    said.push(
      WORDS[outcome === "timeout" ? "late" : "misses"](closest < 0.1 ? "under 0.1 px" : withUnit(closest, "px", 1)),
    );
  }
  if (offered("fallen")) said.push(WORDS.fallen(fallen));
  for (const name of map.measured.filter((name) => !["goal_time", "fallen", "closest"].includes(name))) {
    const { label, unit } = offered(name);
    said.push(cell[name] === null ? WORDS.noReading(label) : WORDS.reading(label, withUnit(cell[name], unit, 3)));
  }
  return said.join(" ");
}

/** One request at a time, for the cell pointed at last. */
async function picture() {
  if (picturing || pointed === null || pointed === pictured) return;
  const [number, of] = [pointed, map];
  [picturing, pictured] = [true, number];
  try {
    const { things, trail, poses, problem } = await ask("whatif.preview", { number });
    if (of !== map) return;
    const drawn = thumbnail(things ?? [], new Map(poses));
    drawn.append(problem ? "" : polyline(trail));
    $("#map-picture").replaceChildren(drawn);
    if (problem && pointed === number) $("#map-cell").append(` ${problem}`);
  } finally {
    picturing = false;
    picture();
  }
}

function point([column, row]) {
  const [columns, rows] = [map.axes[0].values.length, rowsOf(map)];
  const place = [clamp(column, 0, columns - 1), clamp(row, 0, rows - 1)];
  const number = numberAt(map, place);
  if (number === pointed) return;
  pointed = number < map.cells.length ? number : null;
  $("#map-cursor").hidden = pointed === null;
  if (pointed === null) return;
  const size = { width: percent(1 / columns), height: percent(1 / rows) };
  Object.assign($("#map-cursor").style, size, { left: percent(place[0] / columns), bottom: percent(place[1] / rows) });
  const values = map.axes.map(({ name, unit, values: all }, axis) => `${name} ${withUnit(all[place[axis]], unit, 4)}`);
  $("#map-cell").replaceChildren(el("strong", {}, values.join(", ")), resultOf(map.cells[number]));
  picture();
}

function pointAt({ clientX, clientY }) {
  const { left, bottom, width, height } = frame.getBoundingClientRect();
  point(
    [((clientX - left) / width) * map.axes[0].values.length, ((bottom - clientY) / height) * rowsOf(map)].map(
      Math.floor,
    ),
  );
}

async function load() {
  if (pointed === null) return;
  const values = $("#map-cell strong").textContent;
  await ask("whatif.load", { number: pointed });
  offerUndo(`On the board: ${values}`);
}

async function begin({ axes, size, design, measures, measure: shown, measured }) {
  const fields = fieldsOf(design);
  map = {
    size,
    design,
    measures,
    measured,
    cells: [],
    axes: axes.map((axis) => ({ ...fields.find(({ path }) => path === axis.path), ...axis })),
  };
  pointed = pictured = null;
  const option = (entry) => el("option", { value: entry.name, selected: entry.name === shown }, titleOf(entry));
  $("#map-measure").replaceChildren(...measures.map(option));
  $("#map-picture").replaceChildren(thumbnail(design.things));
  $("#map-cell").textContent = "Point at the map to see a run. Press to put it on the board.";
  $("#map-cursor").hidden = true;
  $("#map-status").textContent = "";
  $("#map-progress").max = size;
  $("#map-result").hidden = false;
  $("#map-result").scrollIntoView({ block: "nearest" });
  plot = await (plotMade ??= askOnce("whatif.figure").then(createPlot));
  draw();
}

export function forgetMap() {
  map = pointed = null;
  $("#map-result").hidden = true;
}

export function startMap() {
  /** A choice of measure lasts as long as the piece of work that it was made for. */
  let chosenFor = null;
  const follow = offerJob("map", {
    start() {
      const wanted = chosenFor === bench.scene.lineage ? measure() : suggestedMeasure();
      return ask("whatif.make_map", { axes: typedAxes(), measure: wanted ?? "" });
    },
    cancel: "whatif.cancel_map",
    finish() {
      if (!map) return;
      const [done, all] = [map.cells.length, map.size].map((count) => count.toLocaleString("en"));
      $("#map-status").textContent = done === all ? `${all} runs.` : `Stopped after ${done} of ${all} runs.`;
    },
  });
  onTold("whatif.map", begin);
  onTold("whatif.cells", (cells) => {
    map.cells.push(...cells);
    $("#map-progress").value = map.cells.length;
    draw();
  });
  bench.watch(["scene"], markDesign);
  $("#map-measure").addEventListener("change", () => {
    chosenFor = bench.scene.lineage;
    return map.measured.includes(measure()) ? draw() : follow(() => ask("whatif.measure_map", { measure: measure() }));
  });
  $("#map-csv").addEventListener("click", async () => download(await ask("whatif.csv", csvStyle())));
  frame.addEventListener("pointermove", pointAt);
  frame.addEventListener("click", (event) => {
    pointAt(event);
    return load();
  });
  frame.addEventListener("keydown", (event) => {
    const step = KEY_STEPS[event.key];
    if (!step && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!step) return load();
    point(placeOf(map, pointed ?? whereDesignIs()?.number ?? 0).map((place, axis) => place + step[axis]));
  });
}
