// The tray of parts: its groups, their pictures, and choosing an entry by a tap or by keys.
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { leftOf } from "#dashboard/builder/board/locks.js";
import { isAway } from "#dashboard/builder/board/screen.js";
import { boxOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench } from "#dashboard/builder/board/state.js";
import { thumbnail } from "#dashboard/builder/board/thumbnail.js";
import { endsOf, isCord, isFixed } from "#dashboard/builder/gestures/carrying.js";
import { dragOut } from "#dashboard/builder/gestures/dragging-out.js";
import { ROW_SPACING } from "#dashboard/builder/gestures/geometry.js";
import { sampleOf, take, TILES_IN_A_TAPPED_ROW, withCompanions } from "#dashboard/builder/gestures/placing.js";
import { PALETTE, tools } from "#dashboard/builder/gestures/state.js";

const TILES_IN_A_PICTURE = 3;
/** A picture shows at least this much of the board, so that small things look small. Pins would be too small. */
const PICTURE = { margin: 10, least: 76, leastOfFixed: 30 };
const CORD_PX = 50;

/** A lesson's kit of this many entries is shown whole, with no groups to open. */
const MOST_UNGROUPED = 8;
/** It is too long for one of two columns. */
const LONG_WORD = /\S{9}/;

const tray = $("#tray");
/** @type {Map<PaletteEntry, HTMLElement>} */
const buttons = new Map();
const shown = createStore({ group: PALETTE[0].group });

/** @param {PaletteEntry} entry */
function pictureOf(entry) {
  const ends = endsOf(entry);
  // It is shown as it looks on a thing, and a motor with the torque that it will be given.
  const held = Object.fromEntries(ends.map(({ on }) => [on, " "]));
  const sample = { ...sampleOf(entry), ...held, torque: Number("speed" in entry.values) };
  const first = isCord(entry) ? { ...sample, [ends[1].x]: CORD_PX, [ends[1].y]: -CORD_PX } : sample;
  const row = Array.from({ length: TILES_IN_A_PICTURE }, (_, n) => ({ ...sample, id: ` ${n}`, x: n * ROW_SPACING }));
  const things = entry.row ? row : withCompanions(entry, first);
  const { left, top, right, bottom } = boxOf(things.flatMap((thing) => piecesOf(thing)));
  const [width, height] = [right - left, bottom - top].map((size) =>
    Math.max(size + 2 * PICTURE.margin, isFixed(sample) ? PICTURE.leastOfFixed : PICTURE.least),
  );
  const picture = thumbnail(things);
  picture.setAttribute("viewBox", [(left + right - width) / 2, (top + bottom - height) / 2, width, height].join(" "));
  return picture;
}

/** Whether a lesson's kit still has all of it. @param {PaletteEntry} entry */
function isInKit({ type, row, comes_with }) {
  const needed = [...Array(row ? TILES_IN_A_TAPPED_ROW : 1).fill(type), ...comes_with.map(({ kind }) => kind)];
  return needed.every((kind) => leftOf(kind) >= needed.filter((other) => other === kind).length);
}

const offered = () => PALETTE.filter(isInKit);

/** The entry that a key leads to from another: a neighbour, or the next with that first letter. @param {PaletteEntry} from @param {string} key */
function entryFor(from, key) {
  const entries = offered();
  const onward = [...entries.slice(entries.indexOf(from) + 1), ...entries.slice(0, entries.indexOf(from) + 1)];
  if (key.length === 1) return onward.find(({ label }) => label.toLowerCase().startsWith(key.toLowerCase()));
  if (key === "ArrowRight" || key === "ArrowDown") return onward[0];
  return key === "ArrowLeft" || key === "ArrowUp" ? (onward.at(-2) ?? from) : undefined;
}

/** @param {PaletteEntry} entry */
function focusOn(entry) {
  shown.set({ group: entry.group });
  buttons.get(entry)?.focus();
}

/** Take the keyboard to the first part of the open group. */
export function focusTray() {
  const entry = offered().find(({ group }) => group === shown.group);
  if (entry) focusOn(entry);
  else notify($("#tray-empty").textContent);
}

/** @param {PaletteEntry} entry */
function buttonOf(entry) {
  /** A second tap puts the part back, but a double click does not. @param {MouseEvent} event */
  function onclick({ detail }) {
    if (tools.placing === entry && detail === 1) tools.set({ placing: null });
    else take(entry, { byKey: detail === 0 });
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const next = !event.ctrlKey && !event.metaKey && !event.altKey && entryFor(entry, event.key);
    if (!next) return;
    event.preventDefault();
    focusOn(next);
  }
  const picture = pictureOf(entry);
  const button = el("button", { class: "quiet", onclick, onkeydown }, picture, el("span", {}, entry.label));
  button.classList.toggle("long-word", LONG_WORD.test(entry.label));
  dragOut(entry, button, picture);
  buttons.set(entry, button);
  return button;
}

/** @param {string} name @param {number} number */
function groupOf(name, number) {
  const id = `tray-group-${number}`;
  const onclick = () => shown.set({ group: name });
  const heading = el("button", { class: "quiet", "aria-controls": id, onclick }, name);
  const own = PALETTE.filter(({ group }) => group === name).map(buttonOf);
  const list = el("div", { id, role: "group", "aria-label": name }, own);
  // Unless there is more to scroll to, a finger may carry a part off in any direction.
  new ResizeObserver(() =>
    list.classList.toggle("scrolls", list.scrollHeight > list.clientHeight || list.scrollWidth > list.clientWidth),
  ).observe(list);
  return { name, heading, list };
}

export function startTray() {
  const groups = [...new Set(PALETTE.map(({ group }) => group))].map(groupOf);
  tray.append(...groups.flatMap(({ heading, list }) => [heading, list]));

  function show() {
    const entries = offered();
    const has = (/** @type {string} */ name) => entries.some(({ group }) => group === name);
    if (entries.length && !has(shown.group)) return shown.set({ group: entries[0].group });
    const isGrouped = entries.length > MOST_UNGROUPED;
    for (const [entry, button] of buttons) button.hidden = !entries.includes(entry);
    for (const { name, heading, list } of groups) {
      heading.hidden = !isGrouped || !has(name);
      heading.setAttribute("aria-expanded", String(name === shown.group));
      list.hidden = isGrouped ? name !== shown.group : !has(name);
    }
    // A kit that is used up keeps its tray, so that the board does not move.
    const { locks } = bench.scene;
    tray.hidden = isAway("add") || Boolean(locks?.enforced && Object.keys(locks.kit).length === 0);
    $("#viewer").classList.toggle("with-tray", !tray.hidden);
    tray.classList.toggle("ungrouped", !isGrouped);
    $("#tray-empty").hidden = entries.length > 0;
  }
  bench.watch(["scene"], show);
  shown.watch(["group"], show);
  tools.watch(["placing"], ({ placing }) => {
    for (const [entry, button] of buttons) button.setAttribute("aria-pressed", String(entry === placing));
  });
}
