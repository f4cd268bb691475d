// Keys for everything that a pointer can do. One table both handles them and lists them on the page.
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { planOf } from "#dashboard/builder/board/blueprints.js";
import { mayChange } from "#dashboard/builder/board/locks.js";
import { bench, select, thingOf, viewNow } from "#dashboard/builder/board/state.js";
import { allBut, joinedHint, refitting } from "#dashboard/builder/gestures/drags.js";
import { join } from "#dashboard/builder/gestures/fitting.js";
import { followFocus, isForBoard } from "#dashboard/builder/gestures/focus.js";
import { mainDial, scaledInRange, SNAP_DEGREES, SNAP_PX, turnedBy } from "#dashboard/builder/gestures/geometry.js";
import { nudgeAim, place } from "#dashboard/builder/gestures/placing.js";
import { cancelGesture } from "#dashboard/builder/gestures/pointer.js";
import { duplicateSelected, removeSelected, selectRow } from "#dashboard/builder/gestures/selection.js";
import { heightStep, seatedAt, slopeUnder } from "#dashboard/builder/gestures/sliding.js";
import { FIELDS, tools } from "#dashboard/builder/gestures/state.js";
import { edit } from "#dashboard/builder/board/component.js";
import { fillScreen } from "#dashboard/builder/gestures/toolbar.js";

/** @typedef {(event: KeyboardEvent) => unknown} Action One that returns false leaves the key alone. */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const JOIN_REACH_PX = 80;
const stage = $("#stage");

/** @param {string} selector */
const click = (selector) => () => $(selector).click();
/** @param {Action} act @returns {Action} */
const withSelection = (act) => (event) => bench.selection.length > 0 && act(event);
/** @param {Action} act */
const withOne = (act) =>
  withSelection((event) => (bench.selected ? act(event) : notify(_("Select one part for that."))));

/**
 * A key that is held down makes one undo step.
 * @param {KeyboardEvent} event @param {(thing: Thing) => Values} valuesOf
 */
function adjustSelected({ repeat }, valuesOf) {
  const target = bench.selected;
  return edit(() => {
    const thing = bench.scene.things.find(({ id }) => id === target);
    return thing ? { do: "adjust", target, values: valuesOf(thing), same_step: repeat } : null;
  });
}

/** @param {KeyboardEvent} event */
function arrow(event) {
  const step = event.shiftKey ? 1 : SNAP_PX;
  const [dx, dy] = ARROWS[event.key].map((direction) => direction * step);
  if (tools.placing) return nudgeAim(dx, dy);
  if (bench.selection.length > 1)
    return edit({ do: "move", targets: bench.selection, across: dx, down: dy, same_step: event.repeat });
  const [across, down] = ARROWS[event.key];
  if (!bench.selected)
    return event.target === stage && viewNow()[event.shiftKey ? "pan" : "drag"](-24 * across, -24 * down);
  /** @param {number} value */
  const onGrid = (value) => (tools.snap && !event.shiftKey ? Math.round(value / SNAP_PX) * SNAP_PX : value);
  return adjustSelected(event, (thing) => {
    const slope = dx && mayChange(thing.id, "y") ? slopeUnder(thing, bench.scene.things) : null;
    if (!slope) return { [dx ? "x" : "y"]: onGrid(dx ? thing.x + dx : thing.y + dy) };
    const rise = heightStep(slope.ramp, step);
    return seatedAt(thing, { ...slope, height: slope.height - across * Math.sign(slope.ramp.angle) * rise }, rise)
      .values;
  });
}

/** @param {KeyboardEvent} event */
function turn(event) {
  const chosen = thingOf(bench.selected);
  if (!mainDial(chosen)) return notify(_("{thing} stays upright.", { thing: chosen.label }));
  const snap = tools.snap && !event.shiftKey;
  const degrees = (event.key.toLowerCase() === "e" ? 1 : -1) * (snap ? SNAP_DEGREES : event.shiftKey ? 1 : 5);
  return adjustSelected(event, (thing) => {
    const values = turnedBy(thing, mainDial(thing), degrees, { snap });
    return planOf(thing).track_ends.length ? values : refitting(thing)(values);
  });
}

/** @param {KeyboardEvent} event */
function resize(event) {
  const factor = event.key === "-" ? 1 / 1.1 : 1.1;
  if (!bench.selected) return viewNow().zoom(factor ** 2, { x: stage.clientWidth / 2, y: stage.clientHeight / 2 });
  return adjustSelected(event, (thing) => refitting(thing)(scaledInRange(thing, factor, FIELDS[thing.type])));
}

/** @param {KeyboardEvent} event */
async function joinTrack(event) {
  const joined = join(thingOf(bench.selected), allBut(bench.selection), { reach: JOIN_REACH_PX, forced: true });
  if (!joined) return notify(_("Bring the end of a ramp or curve near the end of another first."));
  notify(joinedHint(joined.to));
  await adjustSelected(event, () => joined.values);
}

/** What stays selected while the next part is stepped to, for as long as all of it is selected. @type {string[]} */
let held = [];

function hold() {
  held = bench.selection;
  notify(_("These stay selected. Press N to add another, and H to hold that too."));
}

/** @param {KeyboardEvent} event */
function stepThroughParts({ shiftKey }) {
  const ids = bench.things.map(({ id }) => id);
  const index = ids.indexOf(bench.selection.at(-1) ?? "");
  const onward = [...ids.slice(index + 1), ...ids.slice(0, index + 1)].filter((id) => !held.includes(id));
  const next = shiftKey ? (onward.findLast((id) => id !== ids[index]) ?? onward[0]) : onward[0];
  if (next) select([...held, next]);
  stage.focus({ preventScroll: true });
}

/** Each press undoes the innermost thing that is going on. */
function escape() {
  if (cancelGesture()) return;
  if (tools.placing || tools.paletteOpen) {
    tools.set({ placing: null, paletteOpen: false });
    stage.focus({ preventScroll: true });
  } else if (bench.editor) bench.set({ editor: "" });
  else if (bench.selection.length) select([]);
  else fillScreen(false);
}

/**
 * The focus leaves a button that was clicked, which some browsers would press when the key comes up.
 * @param {KeyboardEvent} event
 */
function runOrPause({ repeat }) {
  if (document.activeElement?.matches("button, input:not([type=range]), select, summary"))
    stage.focus({ preventScroll: true });
  if (!repeat) $("#run").click();
}

/** @param {string} key */
const withControl = (key) => _("Ctrl+{key}", { key });

/** What it does, how it is listed, the keys, and the action. @type {[string, string[], string[], Action][]} */
const SHORTCUTS = [
  [_("Run or pause"), [_("Space", { context: "key" })], [" "], runOrPause],
  [
    _("Step back, forward"),
    [",", "."],
    [",", "."],
    ({ key }) => $(key === "," ? "#step-back" : "#step-forward").click(),
  ],
  [_("Reset"), ["0"], ["0"], click("#reset")],
  [_("Write a prediction"), ["P"], ["p"], () => $("#predicting input")?.focus()],
  [_("Keep the run"), ["K"], ["k"], click("#keep")],
  [_("Add a part"), ["A"], ["a"], click("#add")],
  [
    _("Place it, or open its values"),
    [_("Enter", { context: "key" })],
    ["enter"],
    () => (tools.placing ? place() : bench.selected !== null && bench.set({ editor: "selection" })),
  ],
  [_("Next part (Shift: previous)"), ["N"], ["n"], stepThroughParts],
  [_("Hold the selection, so that N adds to it"), ["H"], ["h"], withSelection(hold)],
  [_("Select the row"), ["L"], ["l"], selectRow],
  [_("Select all"), [withControl("A")], ["ctrl+a"], () => select(bench.things.map(({ id }) => id))],
  [_("Move (Shift: finely)"), ["←", "↑", "↓", "→"], Object.keys(ARROWS).map((key) => key.toLowerCase()), arrow],
  [_("Rotate 5° (Shift: 1°)"), ["Q", "E"], ["q", "e"], withOne(turn)],
  [_("Join to the nearest track"), ["J"], ["j"], withOne(joinTrack)],
  [_("Smaller, larger (no part: zoom)"), ["−", "+"], ["-", "+", "="], resize],
  [_("Duplicate"), [withControl("D")], ["ctrl+d"], withSelection(duplicateSelected)],
  [_("Remove"), [_("Delete", { context: "key" })], ["delete", "backspace"], withSelection(removeSelected)],
  [_("Undo"), [withControl("Z")], ["ctrl+z"], ({ shiftKey }) => $(shiftKey ? "#redo" : "#undo").click()],
  [_("Redo"), [withControl("Y")], ["ctrl+y"], click("#redo")],
  [_("Cancel, close or deselect"), [_("Esc", { context: "key" })], ["escape"], escape],
  [_("Select tool"), ["S"], ["s"], click("#tool-select")],
  [_("Move tool"), ["M"], ["m"], click("#tool-move")],
  [_("Rotate tool"), ["R"], ["r"], click("#tool-rotate")],
  [_("Scale tool"), ["C"], ["c"], click("#tool-scale")],
  [_("Transform tool"), ["T"], ["t"], click("#tool-transform")],
  [_("Values"), ["V"], ["v"], click("#values")],
  [_("Gravity", { context: "tool" }), ["W"], ["w"], click("#gravity")],
  [_("Instruments"), ["I"], ["i"], () => ($("#measure").click(), $("#measure").focus())],
  [_("Snap to steps"), ["G"], ["g"], click("#snap")],
  [_("Fit the board"), ["F"], ["f"], click("#fit")],
  [_("2D or 3D"), ["D"], ["d"], click("#view-3d")],
  [_("Fullscreen"), ["X"], ["x"], click("#fullscreen")],
  [_("These keys"), ["?"], ["?"], click("#keys")],
];

/** @param {KeyboardEvent} event */
function press(event) {
  const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key?.toLowerCase()}`;
  if (event.defaultPrevented || event.altKey || !bench.view || !isForBoard(event, key)) return;
  const [, , , act] = SHORTCUTS.find(([, , keys]) => keys.includes(key)) ?? [];
  if (!act) return;
  if (key !== "escape") cancelGesture();
  if (act(event) !== false) event.preventDefault();
}

export function startKeyboard() {
  followFocus();
  addEventListener("keydown", press);
  bench.watch(["selection"], ({ selection }) => held.every((id) => selection.includes(id)) || (held = []));
  /** @param {string[]} listed */
  const keyNodes = (listed) => listed.flatMap((key) => [" ", el("kbd", {}, key)]);
  $("#shortcuts dl").append(
    ...SHORTCUTS.map(([does, listed]) => el("div", {}, el("dt", {}, does), el("dd", {}, keyNodes(listed)))),
  );
}
