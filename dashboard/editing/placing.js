// Adding parts: the palette, the part that follows the pointer or the arrow keys, and placing it.
import { clamp } from "../shell/clamp.js";
import { $, $$, el } from "../shell/dom.js";
import { clock, seek } from "../workbench/clock.js";
import { bench, BOARD } from "../workbench/state.js";
import { thumbnail } from "../workbench/thumbnail.js";
import { ROW_SPACING, rowBetween, seat, SNAP_PX } from "./geometry.js";
import { edit, FIELDS, showHint, tools } from "./state.js";

/** What the palette offers, with the part of a board that its picture shows. */
const CHOICES = [
  { choice: "ramp", label: "Ramp", frame: "370 220 260 160" },
  { choice: "domino", label: "Domino", frame: "420 250 160 100" },
  { choice: "row", label: "Row of dominoes", frame: "480 220 240 160" },
  { choice: "wheel", label: "Wheel", frame: "390 230 220 140" },
  { choice: "pendulum", label: "Pendulum", frame: "420 280 320 200" },
  { choice: "goal", label: "Goal", frame: "410 240 180 120" },
];
const TILES_IN_A_TAPPED_ROW = 6;
/** A tapped domino stands on a floor or level ramp this near its base. */
const SEAT_PX = 45;
const MIDDLE = { x: BOARD.WIDTH / 2, y: BOARD.HEIGHT / 2 };

let aim = MIDDLE;

/** The new things for a choice placed at a point; a row reaches to `toX`. */
function planned(choice, point, toX, things = bench.scene.things) {
  const type = choice === "row" ? "domino" : choice;
  const step = tools.snap ? SNAP_PX : 1;
  const defaults = Object.fromEntries(Object.entries(FIELDS[type]).map(([name, field]) => [name, field.default]));
  const [x, y] = [point.x, point.y + (type === "domino" ? defaults.height / 2 : 0)].map(
    (value) => Math.round(value / step) * step,
  );
  if (type !== "domino") return [{ ...defaults, id: " 0", type, x, y }];
  const base = seat({ x, y: Math.min(y, BOARD.FLOOR) }, things, BOARD, SEAT_PX);
  const end = toX ?? x + (choice === "row" ? (TILES_IN_A_TAPPED_ROW - 1) * ROW_SPACING : 0);
  return rowBetween(x, end, defaults.width, BOARD).map((at, n) => ({ ...defaults, id: ` ${n}`, type, x: at, y: base }));
}

export function aimAt(point) {
  aim = { x: clamp(point.x, 0, BOARD.WIDTH), y: clamp(point.y, 0, BOARD.FLOOR) };
  bench.set({ preview: planned(tools.placing, aim) });
}

export const nudgeAim = (dx, dy) => aimAt({ x: aim.x + dx, y: aim.y + dy });

/** Add what is previewed, and open its values. After a refusal the part is still in hand. */
export async function place() {
  const [things, choice] = [bench.preview, tools.placing];
  if (!things) return;
  tools.set({ placing: null });
  bench.set({ preview: things });
  try {
    await edit("editing.add", { kind: things[0].type, xs: things.map(({ x }) => x), y: things[0].y });
    tools.set({ editor: "selection" });
  } catch (refusal) {
    tools.set({ placing: choice });
    throw refusal;
  } finally {
    if (bench.preview === things) bench.set({ preview: null });
  }
}

export function placingGesture(start) {
  const from = bench.view.toBoard(start);
  const laysRow = tools.placing === "row" || tools.placing === "domino";
  return {
    move(point) {
      const to = bench.view.toBoard(point);
      if (laysRow) bench.set({ preview: planned(tools.placing, from, to.x) });
      else aimAt(to);
    },
    finish: place,
    tap(point) {
      aimAt(bench.view.toBoard(point));
      return place();
    },
    cancel: () => bench.set({ preview: null }),
  };
}

export function startPalette() {
  const palette = $("#palette");
  for (const { choice, label, frame } of CHOICES) {
    const picture = thumbnail(planned(choice, MIDDLE, null, []));
    picture.setAttribute("viewBox", frame);
    function choose(event) {
      tools.set({ placing: choice, paletteOpen: false });
      seek(0);
      $("#stage").focus({ preventScroll: true });
      // A press by key has no pointer to follow, so the part starts in the middle of the view.
      const { clientWidth, clientHeight } = $("#stage");
      if (event.detail === 0) aimAt(bench.view.toBoard({ x: clientWidth / 2, y: clientHeight / 2 }));
    }
    palette.append(el("button", { class: "quiet", onclick: choose }, picture, label));
  }
  palette.addEventListener("keydown", (event) => {
    const buttons = $$("button", palette);
    const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 }[event.key];
    if (!move) return;
    event.preventDefault();
    buttons.at((buttons.indexOf(event.target) + move) % buttons.length).focus();
  });

  $("#add").addEventListener("click", () => {
    tools.set({ paletteOpen: !tools.paletteOpen && !tools.placing, placing: null, editor: null });
  });
  tools.watch(["paletteOpen", "placing"], ({ paletteOpen, placing }) => {
    palette.hidden = !paletteOpen;
    $("#add").setAttribute("aria-expanded", paletteOpen || placing !== null);
    if (paletteOpen) $("button", palette).focus({ preventScroll: true });
  });
  clock.watch(["playing"], ({ playing }) => playing && tools.set({ placing: null }));
  tools.watch(["placing"], ({ placing }) => {
    bench.set({ preview: null });
    showHint(
      placing === "row" ? "Drag across the board to lay a row" : placing ? `Tap the board to place the ${placing}` : "",
    );
  });
}
