// The Add palette: its groups, their pictures, and choosing an entry by pointer or keys.
import { $, $$, el } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { leftOf } from "#dashboard/builder/board/locks.js";
import { boxOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench } from "#dashboard/builder/board/state.js";
import { thumbnail } from "#dashboard/builder/board/thumbnail.js";
import { endsOf, isCord, isFixed } from "#dashboard/builder/gestures/carrying.js";
import { ROW_SPACING } from "#dashboard/builder/gestures/geometry.js";
import { sampleOf, take, TILES_IN_A_TAPPED_ROW, withCompanions } from "#dashboard/builder/gestures/placing.js";
import { PALETTE, tools } from "#dashboard/builder/gestures/state.js";

const TILES_IN_A_PICTURE = 3;
/** A picture shows at least this much of the board, so that small things look small. Pins would be too small. */
const PICTURE = { margin: 10, least: 76, leastOfFixed: 30 };
const CORD_PX = 50;

const palette = $("#palette");
const offered = () => $$("button:not([hidden])", palette);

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

/** The button that a key leads to from another: a neighbour, or the next with that first letter. @param {HTMLElement} from @param {string} key */
function buttonFor(from, key) {
  const buttons = offered();
  const onward = [...buttons.slice(buttons.indexOf(from) + 1), ...buttons.slice(0, buttons.indexOf(from))];
  if (key.length === 1)
    return [...onward, from].find((it) => it.textContent.toLowerCase().startsWith(key.toLowerCase()));
  if (key === "ArrowLeft" || key === "ArrowUp") onward.reverse();
  if (key === "ArrowLeft" || key === "ArrowRight") return onward[0] ?? from;
  if (key !== "ArrowUp" && key !== "ArrowDown") return undefined;
  const line = onward.find(({ offsetTop }) => offsetTop !== from.offsetTop) ?? from;
  return buttons
    .filter(({ offsetTop }) => offsetTop === line.offsetTop)
    .sort((one, other) => Math.abs(one.offsetLeft - from.offsetLeft) - Math.abs(other.offsetLeft - from.offsetLeft))[0];
}

/** @param {string} name */
function groupNode(name) {
  const entries = PALETTE.filter(({ group }) => group === name);
  const buttons = entries.map((entry) => {
    const onclick = (/** @type {MouseEvent} */ event) => take(entry, { byKey: event.detail === 0 });
    return el("button", { class: "quiet", onclick }, pictureOf(entry), entry.label);
  });
  const node = el("div", { role: "group", "aria-label": name }, el("p", { "aria-hidden": "true" }, name), ...buttons);
  bench.watch(["scene"], () => {
    entries.forEach((entry, number) => (buttons[number].hidden = !isInKit(entry)));
    node.hidden = !entries.some(isInKit);
  });
  return node;
}

export function startPalette() {
  palette.append(...[...new Set(PALETTE.map(({ group }) => group))].map(groupNode));
  palette.addEventListener("keydown", (event) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const button = isPlain && buttonFor(/** @type {HTMLElement} */ (event.target), event.key);
    if (!button) return;
    event.preventDefault();
    button.focus();
  });
  $("#add").addEventListener("click", () => {
    if (offered().length === 0) return notify(_("There is nothing left to add in this step."));
    // First, since closing the editor moves the focus.
    bench.set({ editor: "" });
    tools.set({ paletteOpen: !tools.paletteOpen && !tools.placing, placing: null });
  });
  tools.watch(["paletteOpen", "placing"], ({ paletteOpen, placing }) => {
    palette.hidden = !paletteOpen;
    $("#add").setAttribute("aria-expanded", String(paletteOpen || placing !== null));
    if (paletteOpen) offered()[0].focus({ preventScroll: true });
  });
}
