// What the "Class" tab knows, kept in step with the server.
import { $ } from "#dashboard/shell/dom.js";
import { recall } from "#dashboard/shell/preferences.js";
import { ask, onConnect, onTold } from "#dashboard/shell/server.js";
import { createStore } from "#dashboard/shell/store.js";

export const WORDS = JSON.parse($("#teacher-words").textContent);
export const EVERY = "every";
export const HIDE_NAMES = "chainlab.hide-names";
const QUIET_MS = 250;

export const room = createStore({
  /** The class being taught comes first. */
  classes: [],
  /** The id of the class whose pupils and hand-ins are here, or EVERY. */
  shownClass: null,
  pupils: new Map(),
  /** Each has its `pupil`. */
  handIns: [],
  /** How many pupils the class being taught has. */
  joined: 0,
  /** Why the server can store nothing, if so. */
  warning: "",
  hideNames: recall(HIDE_NAMES) === "true",
});

export const taught = () => room.classes[0];
export const classOf = (pupil) => room.classes.find(({ id }) => id === pupil.class_id);
export const nameOf = (pupil) => (room.hideNames ? `Pupil ${pupil.seat}` : pupil.name);
/** Pupils put their names in labels, so those are hidden too. */
export const labelOf = (handIn) => (room.hideNames ? `Hand-in ${handIn.id}` : handIn.label);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** null follows the class being taught. */
let wanted = null;

export async function refresh() {
  const found = await ask("teacher.overview", {
    class_id: wanted === EVERY ? null : wanted,
    every_class: wanted === EVERY,
  });
  const pupils = new Map(found.pupils.map((pupil) => [pupil.id, pupil]));
  const handIns = found.handIns.map((handIn) => ({ ...handIn, pupil: pupils.get(handIn.pupil_id) }));
  room.set({ ...found, shownClass: found.shownClass ?? EVERY, pupils, handIns });
}

export function showClass(choice) {
  wanted = choice === taught()?.id ? null : choice;
  return refresh();
}

export function followRoom() {
  let timer = null;
  onConnect(refresh);
  // A class hands in all at once, so changes are gathered for a moment.
  onTold("teacher.changed", () => {
    timer ??= setTimeout(() => {
      timer = null;
      refresh();
    }, QUIET_MS);
  });
}
