// The drawn chain. A step appears when the playhead first reaches it, and is dimmed while the playhead is before it.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $, el, setText, svg } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import { goTo } from "#dashboard/builder/board/clock.js";
import { INSTANT } from "#dashboard/builder/board/samples.js";
import { colourOf } from "#dashboard/builder/board/shapes.js";
import { thingOf } from "#dashboard/builder/board/state.js";
import { reading } from "#dashboard/builder/board/units.js";
import { lanesOf } from "#dashboard/builder/chain/layout.js";
import { portrait } from "#dashboard/builder/chain/pictures.js";

/** @typedef {Record<"button" | "picture" | "name", HTMLElement> & {node: ChainNode, wire: Element, count: number}} Step */

/** In px. A wire runs at the height of the middle of a step's picture. */
const [LANE, RADIUS, WIRE_Y, BEND] = [88, 23, 35, 8];
const [NARROWEST, WIDEST] = [74, 112];
const MOST_TILES_PICTURED = 3;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };

const [scroller, diagram, wires] = [$("#chain-scroller"), $("#chain-diagram"), $("#chain-wires")];
/** @type {Step[]} */
let drawn = [];
let [current, columnPx] = [/** @type {HTMLElement | null} */ (null), WIDEST];

/** @param {number[]} times @param {number} time */
export const countUpTo = (times, time) => times.filter((t) => t <= time + INSTANT).length;

/** @param {ChainNode} node @returns {Step} */
function create(node) {
  const [first, [time]] = [thingOf(node.parts[0]), node.times];
  const moment = `${fixed(time, 2)} s`;
  const speed = node.speed === null ? "" : reading(node.speed, "px/s", 0);
  const step = node.text
    ? _("Step {step}: {link} at {time}", { step: node.depth, link: node.text, time: moment })
    : _("{thing} starts by itself", { thing: first.label });
  const label = speed ? `${step}. ${_("The speed at the gate was {speed}.", { speed })}` : step;
  const [picture, name] = [
    el("span", { class: "chain-portrait" }),
    el("span", { class: "chain-name", "aria-hidden": true }),
  ];
  const style = `--part: var(--${colourOf(first)})`;
  const button = el(
    "button",
    { class: "chain-step", style, title: label, tabindex: drawn.length ? -1 : 0 },
    el("span", { class: "visually-hidden" }, label),
    node.through && el("span", { class: "chain-gate", "aria-hidden": true }, thingOf(node.through).label),
    speed && el("span", { class: "chain-speed", "aria-hidden": true }, speed),
    picture,
    name,
    el(
      "span",
      { class: "chain-time", "aria-hidden": true },
      node.text ? moment : _("Start", { context: "the beginning" }),
    ),
  );
  const wire = svg("path", { style });
  for (const target of [button, wire]) target.addEventListener("click", () => goTo(node.text ? time : 0));
  diagram.append(button);
  wires.append(wire);
  return { node, button, wire, picture, name, count: 0 };
}

/** @param {number} column @param {number} fromLane @param {number} lane */
function wirePath(column, fromLane, lane) {
  const [from, to] = [(column - 0.5) * columnPx + RADIUS, (column + 0.5) * columnPx - RADIUS - 3];
  const [top, y, x] = [fromLane * LANE + WIRE_Y, lane * LANE + WIRE_Y, column * columnPx - 5];
  const down =
    lane === fromLane ? "" : `H${x - BEND}Q${x},${top} ${x},${top + BEND}V${y - BEND}Q${x},${y} ${x + BEND},${y}`;
  return `M${from},${top}${down}H${to}m-5,-5l5,5l-5,5`;
}

function arrange() {
  if (!drawn.length || !scroller.clientWidth) return;
  const lanes = lanesOf(drawn.map(({ node }) => node));
  const columns = 1 + Math.max(...drawn.map(({ node }) => node.depth));
  columnPx = clamp(Math.floor(scroller.clientWidth / columns), NARROWEST, WIDEST);
  drawn.forEach(({ node: { depth, parent }, button, wire }, index) => {
    Object.assign(button.style, {
      left: `${depth * columnPx}px`,
      top: `${lanes[index] * LANE}px`,
      width: `${columnPx}px`,
    });
    if (parent !== null) wire.setAttribute("d", wirePath(depth, lanes[parent], lanes[index]));
  });
  Object.assign(diagram.style, { width: `${columns * columnPx}px`, height: `${(1 + Math.max(...lanes)) * LANE}px` });
}

/** A row's picture and name have as many tiles as have been set off. @param {Step} step @param {number} count */
function showParts(step, count) {
  if (count === step.count) return;
  const { parts, kind, isAssembly } = step.node;
  const things = (isAssembly ? parts : parts.slice(0, kind ? 1 : Math.min(count, MOST_TILES_PICTURED))).map(thingOf);
  step.picture.replaceChildren(portrait(things));
  const several = kind ? `${kind} × ${count}` : plural("{count} tile", "{count} tiles", { count });
  setText(step.name, count === 1 ? things[0].label : several);
  step.count = count;
}

/** Only the diagram scrolls: the page stays on the board. */
function showFurthest() {
  const lit = drawn.filter(({ button }) => button.classList.contains("lit"));
  if (!lit.length) return;
  const furthest = lit.reduce((one, other) => (other.node.depth > one.node.depth ? other : one));
  const { offsetLeft: left, offsetTop: top } = furthest.button;
  scroller.scrollLeft = clamp(scroller.scrollLeft, left + columnPx - scroller.clientWidth, left);
  scroller.scrollTop = clamp(scroller.scrollTop, top + LANE - scroller.clientHeight, top);
}

export function clearDiagram() {
  [drawn, current] = [[], null];
  wires.replaceChildren();
  diagram.replaceChildren(wires);
  scroller.hidden = true;
}

/** `nodes` are in order of time. @param {ChainNode[]} nodes @param {number} time */
export function showDiagram(nodes, time) {
  const due = nodes.filter(({ times }) => times[0] <= time + INSTANT).length;
  if (due > drawn.length) {
    for (const node of nodes.slice(drawn.length, due)) drawn.push(create(node));
    scroller.hidden = false;
    arrange();
  }
  drawn.forEach((step, index) => {
    for (const node of [step.button, step.wire]) node.classList.toggle("lit", index < due);
    showParts(step, countUpTo(step.node.times, time) || step.count);
  });
  const latest = drawn[due - 1]?.button ?? null;
  if (latest === current) return;
  current?.removeAttribute("aria-current");
  current = latest;
  current?.setAttribute("aria-current", "step");
  // A hand on the diagram is not to have it moved away.
  if (!diagram.contains(document.activeElement)) showFurthest();
}

new ResizeObserver(() => {
  requestAnimationFrame(() => {
    arrange();
    if (!diagram.contains(document.activeElement)) showFurthest();
  });
}).observe($("#chain"));

diagram.addEventListener("keydown", (event) => {
  if (!(event.key in KEY_STEPS)) return;
  event.preventDefault();
  const at = drawn.findIndex(({ button }) => button === event.target);
  drawn[clamp(at + KEY_STEPS[event.key], 0, drawn.length - 1)].button.focus();
});
diagram.addEventListener("focusin", ({ target }) => {
  for (const { button } of drawn) button.tabIndex = button === target ? 0 : -1;
});
