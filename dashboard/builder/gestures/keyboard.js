// Keys for everything that a pointer can do. One table both handles them and lists them on the page.
import { $, el } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { kindOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { mayChange } from "#dashboard/builder/board/locks.js";
import { isAway } from "#dashboard/builder/board/screen.js";
import { bench, select, thingOf, viewNow } from "#dashboard/builder/board/state.js";
import { endsOf, isCord, isFixed, rimOf, spotOf } from "#dashboard/builder/gestures/carrying.js";
import { allBut, isAssembled, joinedTrack, refitting } from "#dashboard/builder/gestures/drags.js";
import { nextPoint, nudgedPoint } from "#dashboard/builder/gestures/drawing.js";
import { join } from "#dashboard/builder/gestures/fitting.js";
import { canRunOver, nearest, pointsOf, ropeNear, sheavesOf } from "#dashboard/builder/gestures/fixing.js";
import { followFocus, isForBoard } from "#dashboard/builder/gestures/focus.js";
import {
  distanceToLine,
  mainDial,
  scaledInRange,
  SNAP_DEGREES,
  SNAP_PX,
  turnedBy,
} from "#dashboard/builder/gestures/geometry.js";
import { mayReshape } from "#dashboard/builder/gestures/handles.js";
import { fixedAt, isSheave, off, over, snappedTo, stepOf, tiedAt } from "#dashboard/builder/gestures/joining.js";
import { aimAtNext, nudgeAim, place } from "#dashboard/builder/gestures/placing.js";
import { cancelGesture } from "#dashboard/builder/gestures/pointer.js";
import {
  copySelected,
  cutSelected,
  duplicateSelected,
  paste,
  removeSelected,
  selectRow,
} from "#dashboard/builder/gestures/selection.js";
import { heightStep, seatedAt, slopeUnder } from "#dashboard/builder/gestures/sliding.js";
import { FIELDS, tools } from "#dashboard/builder/gestures/state.js";
import { focusTray } from "#dashboard/builder/gestures/tray.js";
import { edit } from "#dashboard/builder/board/component.js";
import { fillScreen, isFilled } from "#dashboard/builder/show/fullscreen.js";
import { cancelVideo } from "#dashboard/builder/show/video.js";

/** @typedef {(event: KeyboardEvent) => unknown} Action One that returns false leaves the key alone. */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const JOIN_REACH_PX = 80;
const stage = $("#stage");

/** @param {string} selector */
const click = (selector) => () => $(selector).click();
/** @param {Action} act @returns {Action} */
const withSelection = (act) => (event) => bench.selection.length > 0 && act(event);
/** Words that are selected on the page are copied as usual. @param {Action} act */
const unlessTextIsSelected = (act) => withSelection((event) => !String(getSelection()) && act(event));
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

/**
 * The same, for a part that is fixed to others. It says why, where that cannot be done.
 * @param {{repeat: boolean}} event @param {string | null} id @param {(part: Thing) => Proposal} propose
 */
function refix({ repeat }, id, propose) {
  return edit(() => {
    const part = bench.scene.things.find((thing) => thing.id === id);
    const { message, hint } = part ? stepOf(part, propose(part)) : {};
    if (!message && hint) notify(hint);
    return message ? { ...message, same_step: repeat } : null;
  });
}

/** @param {Thing} part @param {number} dx @param {number} dy */
function nudged(part, dx, dy) {
  const end = endsOf(part)[isCord(part) ? tools.end : 0];
  const point = { x: spotOf(part, end).x + dx, y: spotOf(part, end).y + dy };
  return isCord(part) ? tiedAt(part, end, point, 0) : fixedAt(part, point, 0);
}

function otherEnd() {
  const chosen = thingOf(bench.selected);
  if (mayReshape(chosen)) return nextPoint(chosen);
  if (kindOf(chosen).drawn) return notify(_("{thing} is locked", { thing: chosen.label }));
  if (!isCord(chosen)) return notify(_("Select a rope, a coil or a drawn track first."));
  tools.set({ end: 1 - tools.end });
  notify(tools.end ? _("The arrow keys move its second end.") : _("The arrow keys move its first end."));
}

/** @param {KeyboardEvent} event */
function arrow(event) {
  const step = event.shiftKey ? 1 : SNAP_PX;
  const [dx, dy] = ARROWS[event.key].map((direction) => direction * step);
  if (tools.placing) return nudgeAim(dx, dy);
  const [across, down] = ARROWS[event.key];
  if (bench.selection.length === 0 || isAway("moving"))
    return event.target === stage && viewNow()[event.shiftKey ? "pan" : "drag"](-24 * across, -24 * down);
  if (bench.selected && tools.point !== null) return adjustSelected(event, (track) => nudgedPoint(track, dx, dy));
  if (bench.selected && isFixed(thingOf(bench.selected)))
    return refix(event, bench.selected, (part) => nudged(part, dx, dy));
  if (bench.selection.length > 1 || (bench.selected && isAssembled(thingOf(bench.selected))))
    return edit({ do: "move", targets: bench.selection, across: dx, down: dy, same_step: event.repeat });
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
  if (!bench.selected || isAway("sizing"))
    return viewNow().zoom(factor ** 2, { x: stage.clientWidth / 2, y: stage.clientHeight / 2 });
  return adjustSelected(event, (thing) => refitting(thing)(scaledInRange(thing, factor, FIELDS[thing.type])));
}

/** @param {Thing} rope @param {Thing} sheave @param {typeof over} how */
function rethread(rope, sheave, how) {
  notify(how(rope, sheave).hint);
  return refix({ repeat: false }, rope.id, (now) => how(now, sheave));
}

/** With Shift, a rope comes off its last sheave, or off the one that is selected. @param {Thing} chosen @param {boolean} undoes */
function joinRope(chosen, undoes) {
  const { things } = bench;
  if (undoes) {
    const rope = isCord(chosen) ? chosen : things.find((it) => sheavesOf(it).includes(chosen.id));
    const last = isCord(chosen) ? sheavesOf(chosen).at(-1) : chosen.id;
    return rope && last ? rethread(rope, thingOf(last), off) : notify(_("No rope runs over a sheave here."));
  }
  const rope = isCord(chosen) ? chosen : ropeNear(chosen, things, things, Infinity);
  const sheaves = isCord(chosen) ? things.filter((it) => canRunOver(chosen, it)) : [chosen];
  const sheave = rope && nearest(sheaves, (it) => distanceToLine(pointsOf(rope, things), it));
  return rope && sheave ? rethread(rope, sheave, over) : notify(_("Add a rope and a sheave for it first."));
}

/** @param {KeyboardEvent} event */
async function joinNearest(event) {
  const [chosen, others] = [thingOf(bench.selected), allBut(bench.selection)];
  if (isSheave(chosen) || kindOf(chosen).over) return joinRope(chosen, event.shiftKey);
  const joined = join(chosen, others, { reach: JOIN_REACH_PX, forced: true });
  const snapped = rimOf(chosen) ? snappedTo(chosen, others, JOIN_REACH_PX) : joined && joinedTrack(joined);
  if (!snapped && rimOf(chosen)) return notify(_("Bring the gear near another first."));
  if (!snapped) return notify(_("Bring the end of a ramp, curve or track near the end of another first."));
  notify(snapped.hint);
  await adjustSelected(event, () => snapped.values);
}

/** What stays selected while the next part is stepped to, for as long as all of it is selected. @type {string[]} */
let held = [];

function hold() {
  held = bench.selection;
  notify(_("These stay selected. Press N to add another, and H to hold that too."));
}

/** @param {KeyboardEvent} event */
function stepThroughParts({ shiftKey }) {
  if (tools.placing) return aimAtNext(shiftKey ? -1 : 1);
  const ids = bench.things.map(({ id }) => id);
  const index = ids.indexOf(bench.selection.at(-1) ?? "");
  const onward = [...ids.slice(index + 1), ...ids.slice(0, index + 1)].filter((id) => !held.includes(id));
  const next = shiftKey ? (onward.findLast((id) => id !== ids[index]) ?? onward[0]) : onward[0];
  if (next) select([...held, next]);
  stage.focus({ preventScroll: true });
}

/** Each press undoes the innermost thing that is going on. */
function escape() {
  if (cancelGesture() || cancelVideo()) return;
  if (tools.placing || $("#tray").contains(document.activeElement)) {
    tools.set({ placing: null });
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

/**
 * What it does, how it is listed, the keys, the action, and what it needs that a lesson's step may put away.
 * @type {[string, string[], string[], Action, string?][]}
 */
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
  [_("Keep the run"), ["K"], ["k"], click("#keep"), "compare"],
  [_("Add a part, by arrows or its first letter"), ["A"], ["a"], focusTray, "add"],
  [
    _("Place it, or open its values"),
    [_("Enter", { context: "key" })],
    ["enter"],
    () => (tools.placing ? place() : bench.selected !== null && bench.set({ editor: "selection" })),
  ],
  [_("Next part (Shift: previous)"), ["N"], ["n"], stepThroughParts],
  [_("While adding: go to the next thing"), ["N"], [], stepThroughParts, "add"],
  [_("Hold the selection, so that N adds to it"), ["H"], ["h"], withSelection(hold)],
  [_("Select the row"), ["L"], ["l"], selectRow],
  [_("Select all"), [withControl("A")], ["ctrl+a"], () => select(bench.things.map(({ id }) => id))],
  [_("Move (Shift: finely)"), ["←", "↑", "↓", "→"], Object.keys(ARROWS).map((key) => key.toLowerCase()), arrow],
  [_("Rotate 5° (Shift: 1°)"), ["Q", "E"], ["q", "e"], withOne(turn), "turning"],
  [_("Join to the nearest track, gear, rope or sheave"), ["J"], ["j"], withOne(joinNearest), "moving"],
  [_("Take a rope off a sheave"), [_("Shift+{key}", { key: "J" })], [], withOne(joinNearest), "moving"],
  [_("Other end of a rope or coil"), ["O"], ["o"], withOne(otherEnd), "moving"],
  [_("Next point of a drawn track"), ["O"], [], withOne(otherEnd), "moving"],
  [_("Smaller, larger (no part: zoom)"), ["−", "+"], ["-", "+", "="], resize],
  [_("Duplicate"), [withControl("D")], ["ctrl+d"], withSelection(duplicateSelected), "add"],
  [_("Copy", { context: "parts" }), [withControl("C")], ["ctrl+c"], unlessTextIsSelected(copySelected), "add"],
  [_("Cut", { context: "parts" }), [withControl("X")], ["ctrl+x"], unlessTextIsSelected(cutSelected), "add"],
  [_("Paste"), [withControl("V")], ["ctrl+v"], ({ repeat }) => repeat || paste(), "add"],
  [_("Remove"), [_("Delete", { context: "key" })], ["delete", "backspace"], withSelection(removeSelected), "add"],
  [_("Undo"), [withControl("Z")], ["ctrl+z"], ({ shiftKey }) => $(shiftKey ? "#redo" : "#undo").click(), "undo"],
  [_("Redo"), [withControl("Y")], ["ctrl+y"], click("#redo"), "undo"],
  [_("Cancel, close or deselect"), [_("Esc", { context: "key" })], ["escape"], escape],
  [_("Select tool"), ["S"], ["s"], click("#tool-select"), "select"],
  [_("Move tool"), ["M"], ["m"], click("#tool-move"), "move"],
  [_("Rotate tool"), ["R"], ["r"], click("#tool-rotate"), "rotate"],
  [_("Scale tool"), ["C"], ["c"], click("#tool-scale"), "scale"],
  [_("Transform tool"), ["T"], ["t"], click("#tool-transform"), "transform"],
  [_("Values"), ["V"], ["v"], click("#values"), "values"],
  [_("Gravity", { context: "tool" }), ["W"], ["w"], click("#gravity"), "gravity"],
  [_("Instruments"), ["I"], ["i"], () => ($("#measure").click(), $("#measure").focus()), "measure"],
  [
    _("Start or stop the stopwatch"),
    ["B"],
    ["b"],
    ({ repeat }) => !$("#stopwatch").hidden && (repeat || $("#stopwatch-press").click()),
    "stopwatch",
  ],
  [_("Snap to steps"), ["G"], ["g"], click("#snap"), "snap"],
  [_("Fit the board"), ["F"], ["f"], click("#fit")],
  [_("2D or 3D"), ["D"], ["d"], click("#view-3d"), "3d"],
  [_("Follow the action, close up"), ["Z"], ["z"], click("#follow")],
  [_("Fullscreen"), ["X"], ["x"], click("#fullscreen")],
  // These are what a presenter's remote control sends.
  [
    _("In fullscreen: run or pause, reset"),
    [_("Page Down", { context: "key" }), _("Page Up", { context: "key" })],
    ["pagedown", "pageup"],
    (event) => isFilled() && (event.key === "PageUp" ? $("#reset").click() : runOrPause(event)),
  ],
  [_("These keys"), ["?"], ["?"], click("#keys")],
];

/** @param {KeyboardEvent} event */
function press(event) {
  const key = `${event.ctrlKey || event.metaKey ? "ctrl+" : ""}${event.key?.toLowerCase()}`;
  if (event.defaultPrevented || event.altKey || !bench.view || !isForBoard(event, key)) return;
  const [, , , act, needs = ""] = SHORTCUTS.find(([, , keys]) => keys.includes(key)) ?? [];
  if (!act || isAway(needs) || isAway("board")) return;
  if (key !== "escape") cancelGesture();
  if (act(event) !== false) event.preventDefault();
}

export function startKeyboard() {
  followFocus();
  addEventListener("keydown", press);
  bench.watch(["selected"], () => tools.set({ point: null }));
  stage.addEventListener("pointerdown", () => tools.set({ point: null }));
  bench.watch(["selection"], ({ selection }) => held.every((id) => selection.includes(id)) || (held = []));
  /** @param {string[]} listed */
  const keyNodes = (listed) => listed.flatMap((key) => [" ", el("kbd", {}, key)]);
  $("#shortcuts dl").append(
    ...SHORTCUTS.map(([does, listed, , , needs]) =>
      el("div", { "data-needs": needs }, el("dt", {}, does), el("dd", {}, keyNodes(listed))),
    ),
  );
}
