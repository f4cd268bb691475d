// Labels, ties and marks, in SVG over whichever view is showing.
import { $, svg } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { fittedText, labelNodes, launchArrow, LINE_PX, screenText, ties } from "#dashboard/builder/board/labels.js";
import { layers } from "#dashboard/builder/board/layers.js";
import { INSTANT, poseAt } from "#dashboard/builder/board/samples.js";
import { offset, outlineOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, isChanging, shownThings } from "#dashboard/builder/board/state.js";

/** @import {Taken} from "#dashboard/builder/board/labels.js" */
/** @typedef {{node: Element, shows: (time: number) => boolean}} Timed */

const MARK_LINES = [-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6, 6];
const FLASH_S = 0.4;
/** Of the things that something happens to at the paused moment. */
const MOST_NAMED_NOW = 6;

/** @param {Mark} mark @param {View} view @param {DOMRect} stage @param {Taken} taken */
function markNode(mark, view, stage, taken) {
  const start = view.toScreen(mark);
  const end = mark.to ? view.toScreen(mark.to) : start;
  const radius = mark.kind === "contact" ? 3.5 : 9;
  const [tickX, tickY] = Object.values(offset({ x: 0, y: 0 }, Math.atan2(end.y - start.y, end.x - start.x), 0, 4));
  /** @param {Point} point */
  const tick = ({ x, y }) => `M${x - tickX},${y - tickY}l${2 * tickX},${2 * tickY}`;
  const shape = mark.to
    ? svg("path", { d: `M${start.x},${start.y}L${end.x},${end.y}${tick(start)}${tick(end)}` })
    : svg("circle", { cx: start.x, cy: start.y, r: radius });
  const node = svg(
    "g",
    { class: `mark ${mark.kind ?? ""}`, style: mark.colour && `color: var(--${mark.colour})` },
    shape,
  );
  const [x, y] = [(start.x + end.x) / 2, (start.y + end.y) / 2];
  const clear = mark.to ? 3 : radius;
  // The words take the nearest free line above or below, with a leader if that is not the next one.
  for (const lines of mark.text ? MARK_LINES : []) {
    const [side, reach] = [Math.sign(lines), clear + 3 + (Math.abs(lines) - 1) * LINE_PX];
    const text = fittedText(mark.text ?? "", { x, y: y + side * (reach + LINE_PX / 2) }, stage, taken);
    if (!text) continue;
    node.append(svg("path", { class: "leader", d: `M${x},${y + side * clear}V${y + side * reach}` }), text);
    break;
  }
  return node;
}

/** Ties and launch arrows, until what they show has happened, and each gate's flash. @param {Thing[]} things */
function timedSigns(things) {
  const gates = bench.run?.events.filter(({ kind }) => kind === "gate") ?? [];
  const crossingsOf = (/** @type {string} */ id) =>
    gates.flatMap(({ target, t }) => (target === id ? t - INSTANT : []));
  /** @param {Element | null} node @param {Timed["shows"]} shows */
  const sign = (node, shows) => (node ? [{ node, shows }] : []);
  return things.flatMap((thing) => {
    const crossings = crossingsOf(thing.id);
    const [release = Infinity] = thing.waits_for ? crossingsOf(thing.waits_for) : [INSTANT];
    const points = crossings.length && screenText(outlineOf(piecesOf(thing)[0]));
    const flash = points ? svg("polygon", { class: "flash", points }) : null;
    return [
      ...sign(ties(thing, things), (time) => time < (crossings[0] ?? Infinity)),
      ...sign(launchArrow(thing), (time) => time < release),
      ...sign(flash, (time) => crossings.some((t) => t <= time && time < t + FLASH_S)),
    ];
  });
}

function wantedNames() {
  const now = clock.playing ? [] : (bench.run?.events.filter(({ t }) => Math.abs(t - clock.time) <= INSTANT) ?? []);
  return [bench.selected, bench.hovered, ...now.flatMap(({ by, target }) => [by, target]).slice(0, MOST_NAMED_NOW)];
}

export function startAnnotations() {
  /** @type {Timed[]} */
  let timed = [];

  const reveal = () => timed.forEach(({ node, shows }) => node.toggleAttribute("hidden", !shows(clock.time)));
  const draw = oncePerFrame(() => {
    const { view, run } = bench;
    if (!view) return;
    const [things, stage] = [shownThings(), $("#stage").getBoundingClientRect()];
    /** @type {Taken} */
    const taken = [];
    const poses = run && !clock.playing && !isChanging() ? poseAt(run, clock.time) : null;
    const labels = labelNodes(things, { wanted: wantedNames(), poses, stage, taken });
    $("#labels").replaceChildren(...labels);
    /** @type {Timed[]} */
    const marks = layers.marks.map((mark) => ({
      node: markNode(mark, view, stage, taken),
      shows: (time) => (mark.from ?? 0) <= time + INSTANT,
    }));
    const signs = timedSigns(things);
    timed = [...signs, ...marks];
    reveal();
    $("#signs").replaceChildren(...signs.map(({ node }) => node));
    $("#marks").replaceChildren(...marks.map(({ node }) => node));
  });

  bench.watch(["things", "run", "preview", "selection", "hovered", "view", "camera"], draw);
  layers.watch(["marks"], draw);
  clock.watch(["playing"], draw);
  clock.watch(["time"], ({ playing }) => (playing ? reveal() : draw()));
}
