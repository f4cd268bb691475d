// Adding parts: the palette, the part that follows the pointer or the arrow keys, and placing it.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $, $$, el } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { kindOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { clock, seek } from "#dashboard/builder/board/clock.js";
import { leftOf } from "#dashboard/builder/board/locks.js";
import { boxOf, framePoint, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, BOARD, OWN_BALL, viewNow } from "#dashboard/builder/board/state.js";
import { thumbnail } from "#dashboard/builder/board/thumbnail.js";
import { joinedHint } from "#dashboard/builder/gestures/drags.js";
import { join, seat, SEAT_PX } from "#dashboard/builder/gestures/fitting.js";
import { ROW_SPACING, rowBetween, SNAP_PX } from "#dashboard/builder/gestures/geometry.js";
import { heightStep, seatedAt, slopeUnder } from "#dashboard/builder/gestures/sliding.js";
import { PALETTE, showHint, tools } from "#dashboard/builder/gestures/state.js";
import { edit } from "#dashboard/builder/board/component.js";

const TILES_IN_A_TAPPED_ROW = 6;
const TILES_IN_A_PICTURE = 3;
/** A new thing stands on a surface that is within this share of its height from its base. */
const SEAT_SHARE = 0.65;
/** A finger shows no preview to aim an end by, so a new track joins from further off than a dragged one. */
const JOIN_PX = 28;
/** A picture shows at least this much of the board, so that small things look small. */
const PICTURE = { margin: 10, least: 76 };
const MIDDLE = { x: BOARD.WIDTH / 2, y: BOARD.HEIGHT / 2 };

let aim = MIDDLE;
/** @type {{things: Thing[], values?: Values, joint?: TrackEnd} | null} What is previewed. A join sets `values`. */
let plan = null;

/** @param {PaletteEntry} entry @returns {Thing} */
const sampleOf = ({ type, values }) => ({
  ...kindOf({ type }).defaults,
  ...values,
  id: " 0",
  label: "",
  type,
  x: 0,
  y: 0,
});
/** @param {PaletteEntry} entry */
const laysRows = (entry) =>
  entry.row || PALETTE.some(({ type, row, values }) => type === entry.type && row && Object.keys(values).length === 0);

/**
 * The plan for an entry of the palette that is held at a point; a row reaches to `toX`.
 * @param {PaletteEntry} entry @param {Point} point @param {number} [toX]
 */
function planned(entry, point, toX) {
  const [sample, { things }, step] = [sampleOf(entry), bench, tools.snap ? SNAP_PX : 1];
  const [hold, box] = [framePoint(sample, planOf(sample).handles.hold), boxOf(piecesOf(sample))];
  const [x, y] = [point.x - hold.x, point.y - hold.y].map((value) => Math.round(value / step) * step);
  const thing = { ...sample, x, y: Math.min(y, BOARD.FLOOR - (planOf(sample).base ?? 0)) };
  const slope = slopeUnder(thing, things, SEAT_PX);
  if (slope) return { things: [{ ...thing, ...seatedAt(thing, slope, heightStep(slope.ramp, step)).values }] };
  const first = { ...thing, y: seat(thing, things, BOARD, SEAT_SHARE * (box.bottom - box.top)) ?? thing.y };
  const joined = join(first, things, { reach: JOIN_PX });
  if (!laysRows(entry)) return { things: [{ ...first, ...joined?.values }], values: joined?.values, joint: joined?.to };
  const end = toX ?? x + (entry.row ? (TILES_IN_A_TAPPED_ROW - 1) * ROW_SPACING : 0);
  const row = rowBetween(x, end, box.right - box.left, BOARD).slice(0, Math.max(leftOf(entry.type), 1));
  return { things: row.map((at, n) => ({ ...first, id: ` ${n}`, x: at })) };
}

/** @param {typeof plan} shown */
function showPlan(shown) {
  const { placing } = tools;
  plan = shown;
  bench.set({ preview: plan?.things ?? null });
  tools.set({ joint: plan?.joint ?? null });
  if (plan?.joint) showHint(joinedHint(plan.joint));
  else if (placing?.row) showHint(_("Drag across the board to lay a row"));
  else showHint(placing ? _("{kind}: tap the board to place it", { kind: placing.label }) : "");
}

/** @param {Point} point */
export function aimAt(point) {
  aim = { x: clamp(point.x, 0, BOARD.WIDTH), y: clamp(point.y, 0, BOARD.FLOOR) };
  showPlan(tools.placing && planned(tools.placing, aim));
}

/** @param {number} dx @param {number} dy */
export const nudgeAim = (dx, dy) => aimAt({ x: aim.x + dx, y: aim.y + dy });

/**
 * The ids that `add` in model/designs/edits.py will give to new things, so that one can be dragged before it has answered.
 * @param {string} type @param {number} count
 */
function nextIds(type, count) {
  const ids = [];
  for (let number = 1; ids.length < count; number++) {
    const id = type === OWN_BALL && number === 1 ? OWN_BALL : `${type}-${number}`;
    if (!bench.things.some((thing) => thing.id === id)) ids.push(id);
  }
  return ids;
}

/** Add what is previewed, and open its values. After a refusal the part is still in hand. */
export async function place() {
  if (!plan || !tools.placing) return;
  const [{ things, values }, entry] = [plan, tools.placing];
  const [xs, ids] = [things.map(({ x }) => x), nextIds(entry.type, things.length)];
  tools.set({ placing: null });
  const done = await edit(
    { do: "add", kind: entry.type, entry: entry.number, xs, y: things[0].y, values },
    things.map((thing, n) => ({ ...thing, id: ids[n], label: entry.label })),
  );
  // By now the next part may be in hand.
  if (tools.placing || tools.paletteOpen || bench.preview) return;
  if (done) bench.set({ editor: "selection" });
  else tools.set({ placing: entry });
}

/** @param {Point} start @returns {Gesture} */
export function placingGesture(start) {
  const from = viewNow().toBoard(start);
  return {
    move(point) {
      const to = viewNow().toBoard(point);
      if (tools.placing && laysRows(tools.placing)) showPlan(planned(tools.placing, from, to.x));
      else aimAt(to);
    },
    finish: place,
    tap(point) {
      aimAt(viewNow().toBoard(point));
      return place();
    },
    cancel: () => showPlan(null),
  };
}

/** @param {PaletteEntry} entry */
function pictureOf(entry) {
  const count = entry.row ? TILES_IN_A_PICTURE : 1;
  const things = Array.from({ length: count }, (_, n) => ({ ...sampleOf(entry), x: n * ROW_SPACING }));
  const { left, top, right, bottom } = boxOf(things.flatMap((thing) => piecesOf(thing)));
  const [width, height] = [right - left, bottom - top].map((size) =>
    Math.max(size + 2 * PICTURE.margin, PICTURE.least),
  );
  const picture = thumbnail(things);
  picture.setAttribute("viewBox", [(left + right - width) / 2, (top + bottom - height) / 2, width, height].join(" "));
  return picture;
}

export function startPalette() {
  const palette = $("#palette");
  for (const entry of PALETTE) {
    /** @param {MouseEvent} event */
    function choose(event) {
      tools.set({ placing: entry, paletteOpen: false });
      seek(0);
      $("#stage").focus({ preventScroll: true });
      // A press by key has no pointer to follow, so the part starts in the middle of the view.
      const { clientWidth, clientHeight } = $("#stage");
      if (event.detail === 0) aimAt(viewNow().toBoard({ x: clientWidth / 2, y: clientHeight / 2 }));
    }
    const button = el("button", { class: "quiet", onclick: choose }, pictureOf(entry), entry.label);
    palette.append(button);
    bench.watch(["scene"], () => (button.hidden = leftOf(entry.type) < (entry.row ? TILES_IN_A_TAPPED_ROW : 1)));
  }
  palette.addEventListener("keydown", (event) => {
    const buttons = $$("button:not([hidden])", palette);
    const columns = buttons.filter(({ offsetTop }) => offsetTop === buttons[0].offsetTop).length;
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!move) return;
    event.preventDefault();
    buttons.at((buttons.findIndex((button) => button === event.target) + move) % buttons.length)?.focus();
  });

  $("#add").addEventListener("click", () => {
    if (!$("button:not([hidden])", palette)) return notify(_("There is nothing left to add in this step."));
    tools.set({ paletteOpen: !tools.paletteOpen && !tools.placing, placing: null });
    bench.set({ editor: "" });
  });
  tools.watch(["paletteOpen", "placing"], ({ paletteOpen, placing }) => {
    palette.hidden = !paletteOpen;
    $("#add").setAttribute("aria-expanded", String(paletteOpen || placing !== null));
    if (paletteOpen) $("button:not([hidden])", palette).focus({ preventScroll: true });
  });
  clock.watch(["playing"], ({ playing }) => playing && tools.set({ placing: null }));
  tools.watch(["placing"], () => showPlan(null));
}
