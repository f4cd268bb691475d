// Labels, ties and marks, in SVG over whichever view is showing.
import { $, svg } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { around, nearestOn } from "#dashboard/builder/board/label-space.js";
import { labelNodes, launchArrow, screenText, sizeOf, textNodes, ties } from "#dashboard/builder/board/labels.js";
import { lettered, letterPx, spaceFor } from "#dashboard/builder/board/lettering.js";
import { layers } from "#dashboard/builder/board/layers.js";
import { heading } from "#dashboard/builder/board/points.js";
import { INSTANT, poseAt } from "#dashboard/builder/board/samples.js";
import { offset, outlineOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, isChanging, shownThings } from "#dashboard/builder/board/state.js";

/** @import {Writing} from "#dashboard/builder/board/labels.js" */
/** @typedef {{node: Element, shows: (time: number) => boolean}} Timed */

/** How far in lines of text a mark's words may go to find room. */
const MARK_LINES = [0, 1, 2, 3.5, 5, 7];
const FLASH_S = 0.4;
/** Of the things that something happens to at the paused moment. */
const MOST_NAMED_NOW = 6;

/** @param {Mark} mark @param {View} view @param {Writing} writing */
function markNode(mark, view, { space, room, letter }) {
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
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  if (!mark.text || middle.x < 0 || middle.x > room[0] || middle.y < 0 || middle.y > room[1]) return node;
  const [size, clear] = [sizeOf(mark.text, letter), mark.to ? 3 : radius];
  const middles = MARK_LINES.flatMap((lines) => around(middle, -Math.PI / 2, size, clear + 4 + lines * size[1]));
  const box = space.place(middles, size, { needed: true, key: `${mark.x} ${mark.y} ${mark.text}` });
  if (!box) return node;
  const near = nearestOn(box, middle);
  node.append(...textNodes(mark.text, box, [offset(middle, heading(middle, near), clear), near]));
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
  /** Kept, since asking while the view follows a run would lay the page out in every frame. @type {Pair} */
  let room = [0, 0];

  const reveal = () => timed.forEach(({ node, shows }) => node.toggleAttribute("hidden", !shows(clock.time)));
  const draw = oncePerFrame(() => {
    const { view, run } = bench;
    if (!view) return;
    const things = shownThings();
    const poses = run && !clock.playing && !isChanging() ? poseAt(run, clock.time) : null;
    const writing = { room, space: spaceFor("names", room, poses), letter: letterPx(room[0]) };
    if (!clock.playing) writing.space.avoided.push(...lettered.arrows());
    $("#annotations").style.fontSize = `${writing.letter}px`;
    $("#labels").replaceChildren(...labelNodes(things, wantedNames(), poses, writing));
    /** @type {Timed[]} */
    const marks = layers.marks.map((mark) => ({
      node: markNode(mark, view, writing),
      shows: (time) => (mark.from ?? 0) <= time + INSTANT,
    }));
    lettered.set({ names: writing.space.taken });
    const signs = timedSigns(things);
    timed = [...signs, ...marks];
    reveal();
    $("#signs").replaceChildren(...signs.map(({ node }) => node));
    $("#marks").replaceChildren(...marks.map(({ node }) => node));
  });

  bench.watch(["things", "run", "preview", "selection", "hovered", "view", "camera", "magnified"], draw);
  new ResizeObserver(([{ contentRect }]) => {
    room = [contentRect.width, contentRect.height];
    draw();
  }).observe($("#stage"));
  layers.watch(["marks"], draw);
  lettered.watch(["arrows"], draw);
  clock.watch(["playing"], draw);
  clock.watch(["time"], ({ playing }) => (playing ? reveal() : draw()));
}
