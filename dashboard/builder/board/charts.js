// Charts against time that grow with the playhead. Bokeh draws each line once; a frame only moves a clip and a cursor.
import { $, $$, el } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { frameOf, onRepaint, overlayOf } from "#dashboard/ui/internals.js";
import { coverFrame, embedFigure, setRows } from "#dashboard/ui/plots/plots.js";
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { layers } from "#dashboard/builder/board/layers.js";
import { charting, followedQuantities } from "#dashboard/builder/board/quantities.js";
import { INSTANT, sampleAt } from "#dashboard/builder/board/samples.js";
import { bench } from "#dashboard/builder/board/state.js";
import { FORCE, reading, scaled, significant, unitOf } from "#dashboard/builder/board/units.js";

const AXIS_TEXT_PX = 12;
const MOST_HOVER_LINES = 11;
const TIME_SPANS = [6, 12, 30];
const EMPTY = { seconds: 5, top: 600 };
/** In the model's units. Lines that span less than `rounding` are level, and are given this `span`. */
const LEVEL = { rounding: 0.01, span: 20 };

/**
 * A chart in a `.chart` element, from the figure `chart` of figures.py. Returns `show(lines, unit, markedTimes)`.
 * @param {object} item @param {HTMLElement} node
 */
async function createChart(item, node) {
  const holder = el("div", { class: "chart-figure" });
  const [frame, cursor] = [el("div", { class: "chart-frame" }), el("div", { class: "chart-cursor" })];
  const tip = el("div", { class: "chart-tip", hidden: true });
  const empty = el("p", { class: "chart-empty muted" }, _("Press Run"));
  node.append(holder, frame, empty, tip);
  const { view, figure, named } = await embedFigure(item, holder);
  let [lines, unit, marks] = /** @type {[ChartLine[], string, number[]]} */ ([[], "", []]);

  /** @param {number} time */
  const across = (time) => (frameOf(view).width * time) / figure.x_range.end;

  /** A long run's axis widens in stages, so that its busy first seconds are not squeezed. */
  function fitTime() {
    const seconds = clock.duration || Math.max(0, ...lines.map(({ t }) => t[t.length - 1])) || EMPTY.seconds;
    const stage = TIME_SPANS.find((span) => span >= clock.time) ?? seconds;
    figure.x_range.end = clock.duration && seconds > 2 * stage ? stage : seconds;
  }

  function follow() {
    fitTime();
    const reached = Math.min(across(clock.time), frameOf(view).width - 1);
    overlayOf(view).style.clipPath = `inset(0 calc(100% - ${frameOf(view).left + reached + 1}px) 0 0)`;
    cursor.style.transform = `translateX(${reached}px)`;
  }

  function place() {
    coverFrame(frame, view);
    const marked = marks.map((time) => el("div", { class: "chart-mark", style: `left: ${across(time)}px` }));
    frame.replaceChildren(...marked, lines.length ? cursor : "");
    follow();
  }

  function draw() {
    const rows = lines.map(({ t, values, colour: token, dash = [], width = 2 }) => {
      return {
        t,
        value: values.map((value) => scaled(value, unit)),
        colour: colour(token),
        dash,
        width: width * bench.magnified,
      };
    });
    setRows(named("lines").data_source, rows);
    /** @param {typeof Math.min} pick */
    const extreme = (pick) => lines.reduce((found, { values }) => values.reduce((a, b) => pick(a, b), found), 0);
    const [low, high] = [extreme(Math.min), lines.length ? extreme(Math.max) : EMPTY.top];
    const margin = 0.05 * (high - low > LEVEL.rounding ? high - low : LEVEL.span);
    fitTime();
    figure.y_range.setv({ start: scaled(low - margin / 2, unit), end: scaled(high + margin, unit) });
    empty.hidden = lines.length > 0;
    place();
  }

  /** @param {PointerEvent} event */
  function hover(event) {
    const time = Math.min((event.offsetX / frame.clientWidth) * figure.x_range.end, clock.time);
    const live = lines
      .filter(({ t }, index) => index === 0 || time <= t[t.length - 1] + INSTANT)
      .slice(0, MOST_HOVER_LINES);
    const said = live.map(({ t, values, label }) => {
      const index = sampleAt(t, time);
      const value = unit === FORCE ? significant(values[index], unit) : reading(values[index], unit, 1);
      const point = _("{value} at {time}", { value, time: reading(t[index], "s", 2) });
      return lines.length > 1 ? `${point} · ${label}` : point;
    });
    tip.textContent = said.join("\n");
    tip.hidden = live.length === 0;
    const beside = frame.offsetLeft + event.offsetX - tip.offsetWidth / 2;
    tip.style.left = `${Math.max(Math.min(beside, node.clientWidth - tip.offsetWidth), 0)}px`;
  }

  frame.addEventListener("pointermove", hover);
  frame.addEventListener("pointerdown", hover);
  frame.addEventListener("pointerleave", () => (tip.hidden = true));
  onRepaint(view, place);
  clock.watch(["time"], follow);
  clock.watch(["duration"], draw);
  onTheme(draw);
  bench.watch(["magnified"], ({ magnified }) => {
    const size = `${AXIS_TEXT_PX * magnified}px`;
    for (const axis of [...figure.below, ...figure.left])
      axis.setv({ major_label_text_font_size: size, axis_label_text_font_size: size });
    draw();
  });
  return (/** @type {ChartLine[]} */ shown, /** @type {string} */ own, /** @type {number[]} */ markedTimes) => {
    [lines, unit, marks] = [shown, own, markedTimes];
    draw();
  };
}

/** The two charts of the followed thing. @param {object} item */
export async function startCharts(item) {
  /** By chart. @type {(boolean | undefined)[]} */
  const needsForces = [];
  for (const [place, figure] of $$(".charts figure").entries()) {
    const [node, [title, units, whose]] = [$(".chart", figure), $$("span", figure)];
    const [show, chooser] = [await createChart(item, node), /** @type {HTMLSelectElement} */ ($("select", figure))];
    /** @type {unknown[]} */
    let shown = [];
    let [chosen, offered] = ["", ""];
    function update() {
      const { label, charted } = followedQuantities(bench.followed, chosen);
      const quantity = charted.find((it) => it.label === chosen) ?? charted[place] ?? charted[0];
      needsForces[place] = quantity.needsForces;
      charting.set({ forces: needsForces.includes(true) });
      const names = charted.map((it) => it.label);
      if (offered !== names.join()) chooser.replaceChildren(...names.map((name) => el("option", {}, name)));
      [offered, chooser.value] = [names.join(), quantity.label];
      [title.textContent, units.textContent, whose.textContent] = [quantity.label, `(${unitOf(quantity.unit)})`, label];
      const trails = layers.trails.filter((trail) => trail.charted !== false);
      const times = layers.marks.flatMap(({ time }) => time ?? []);
      const wanted = [quantity, bench.units, ...trails, ...times];
      if (wanted.length === shown.length && wanted.every((entry, index) => entry === shown[index])) return;
      shown = wanted;
      const lines = trails.map((trail) => /** @type {ChartLine} */ ({ ...trail, values: quantity.of(trail) }));
      show(
        lines.filter(({ values }) => values),
        quantity.unit,
        times,
      );
    }
    chooser.addEventListener("change", () => {
      chosen = chooser.value;
      update();
    });
    layers.watch(["trails", "marks"], update);
    bench.watch(["scene", "things", "followed", "units"], update);
  }
}
