// What can be done with all that is selected, and the bar on the board that offers it.
import { $, setText } from "#dashboard/ui/utilities/dom.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { isRemovable } from "#dashboard/builder/board/locks.js";
import { boxOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, findThing, select, thingOf } from "#dashboard/builder/board/state.js";
import { isFixed } from "#dashboard/builder/gestures/carrying.js";
import { fixedHint } from "#dashboard/builder/gestures/joining.js";
import { describe, tools } from "#dashboard/builder/gestures/state.js";
import { edit } from "#dashboard/builder/board/component.js";

/** The bar goes to the foot of the board if the selection comes this many screen pixels near its top. */
const BAR_ROOM_PX = 110;

/** @param {string | null} id */
export const rowOf = (id) => bench.scene.rows.find(({ ids }) => ids.some((tile) => tile === id));

/** The sentence about a thing that starts inside another, or "". @param {string | null} id */
export const crowdingOf = (id) => bench.scene.crowding.find(([crowded]) => crowded === id)?.[1] ?? "";

/** @param {string} id */
export function toggle(id) {
  const { selection } = bench;
  select(selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id]);
}

export function selectRow() {
  const ids = bench.selection.flatMap((id) => rowOf(id)?.ids ?? []);
  if (ids.length === 0) return notify(_("Select a tile that stands in a row first."));
  select([...new Set([...bench.selection, ...ids])]);
  $("#stage").focus({ preventScroll: true });
}

/** Nothing stays selected, so a second press finds nothing to remove. */
export function removeSelected() {
  if (bench.selection.length) edit({ do: "remove", targets: bench.selection });
  select([]);
}

export const duplicateSelected = () => edit({ do: "duplicate", targets: bench.selection });

export const copySelected = () => edit({ do: "copy", targets: bench.selection });

export function cutSelected() {
  if (bench.selection.length) edit({ do: "cut", targets: bench.selection });
  select([]);
}

export const paste = () => edit({ do: "paste" });

function spoken() {
  const [thing, last] = [bench.selected, bench.selection.at(-1)].map(findThing);
  if (thing) return `${thing.label}: ${describe(thing)} ${crowdingOf(thing.id)}`.trim();
  if (!last) return "";
  const slots = { count: bench.selection.length, thing: last.label };
  return plural(
    "{count} part is selected. The last is {thing}.",
    "{count} parts are selected. The last is {thing}.",
    slots,
  );
}

function showBar() {
  const { selection, selected, preview, view } = bench;
  const [bar, several] = [$("#selection-bar"), selection.length > 1];
  const fixed = [findThing(selected) ?? []].flat().find(isFixed);
  const about = fixed ? fixedHint(fixed) : crowdingOf(selected);
  const text = several ? plural("{count} part", "{count} parts", { count: selection.length }) : about;
  const busy = preview || tools.box || tools.placing || bench.editor || clock.playing;
  bar.hidden = Boolean(busy) || !view || !(text || rowOf(selected));
  if (bar.hidden || !view) return;
  setText($("p", bar), text);
  $("#select-row").hidden = !rowOf(selected);
  for (const name of ["duplicate", "copy", "cut"]) $(`#${name}-several`).hidden = !several;
  $("#remove-several").hidden = !several && !(fixed && isRemovable(fixed.id));
  $("#values-of-fixed").hidden = !fixed;
  const { left, right, top } = boxOf(selection.flatMap((id) => piecesOf(thingOf(id), null, bench.things)));
  bar.classList.toggle("low", view.toScreen({ x: (left + right) / 2, y: top }).y < BAR_ROOM_PX);
}

export function startSelection() {
  $("#select-row").addEventListener("click", selectRow);
  $("#values-of-fixed").addEventListener("click", () => bench.set({ editor: "selection" }));
  $("#duplicate-several").addEventListener("click", duplicateSelected);
  $("#copy-several").addEventListener("click", copySelected);
  const focusBoard = () => $("#stage").focus({ preventScroll: true });
  $("#cut-several").addEventListener("click", () => (focusBoard(), cutSelected()));
  $("#remove-several").addEventListener("click", () => (focusBoard(), removeSelected()));
  $("#paste").addEventListener("click", paste);
  bench.watch(["scene", "selection"], () => setText($("#spoken"), spoken()));
  bench.watch(["things", "selection", "editor", "preview", "view", "camera"], showBar);
  tools.watch(["box", "placing"], showBar);
  clock.watch(["playing"], showBar);
}
