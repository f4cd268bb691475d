// The forces that belong to what is on the board, and asking the server for them.
import { onComponent } from "#dashboard/ui/connection/components.js";
import { sendAside } from "#dashboard/ui/connection/outbox.js";
import { dataIn } from "#dashboard/ui/utilities/dom.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { holdersOf, kindOf } from "#dashboard/builder/board/blueprints.js";
import { charting } from "#dashboard/builder/board/quantities.js";
import { bench, findThing, isChanging } from "#dashboard/builder/board/state.js";
import { assemblyOf } from "#dashboard/builder/gestures/carrying.js";

/** @type {{mostThings: number, boundaries: Record<string, string>}} From views.py. */
export const { mostThings, boundaries } = dataIn("#force-constants");

/** `subject` is the id of the thing in the diagram, and `counterweight` chooses a pulley's left bucket. */
export const forces = createStore({
  loads: /** @type {Loads | null} */ (null),
  wanted: false,
  whyNot: "",
  subject: /** @type {string | null} */ (null),
  /** The ids of what is selected, as `loadedAmong` gives them. */
  chosen: /** @type {string[]} */ ([]),
  counterweight: false,
  /** Whether the diagram is of all that is pinned or glued to the subject. */
  whole: true,
  zoom: 1,
});

/** Those of the last design stay on the page until the next have come, and must not be shown. */
function currentLoads() {
  const loads = /** @type {Loads | null} */ (bench.forces);
  const isCurrent = loads?.setup === bench.scene.setup && loads.attempt === (bench.run?.id ?? "");
  return isCurrent && !isChanging() && !bench.scene.hidden.length ? loads : null;
}

/** Those that forces move. What weighs nothing, such as a rope, stands for what it is on. @param {(string | null)[]} ids */
const loadedAmong = (ids) =>
  ids
    .flatMap((id) => findThing(id) ?? [])
    .flatMap((thing) => [thing, ...holdersOf(thing).flatMap((id) => findThing(id) ?? [])])
    .filter((thing) => kindOf(thing).loaded)
    .map(({ id }) => id);

const subjectNow = () =>
  loadedAmong([bench.selected, bench.followed])[0] ?? bench.things.find((it) => kindOf(it).loaded)?.id ?? null;

/**
 * The subject and all that is pinned or glued to it, with the pins and glue. Empty if it is alone or on the backboard.
 * @returns {Thing[]}
 */
export function joinedToSubject() {
  const things = assemblyOf(bench.things, forces.subject ? [forces.subject] : []);
  return things.length > 1 && things.every((it) => holdersOf(it).every(Boolean)) ? things : [];
}

export function startAsking() {
  /** Null until the server has a view to hear it. @type {string | null} */
  let told = null;
  function tell() {
    const charted = (charting.forces && bench.followed) || [];
    const joined = loadedAmong(joinedToSubject().map(({ id }) => id));
    const ids = [...new Set([forces.subject ?? [], charted, forces.chosen, joined].flat())].slice(0, mostThings);
    if (told === null || told === JSON.stringify(ids)) return;
    told = JSON.stringify(ids);
    sendAside("forces", { do: "look", ids });
  }
  onComponent("forces", ["why_not"], (model, isNew) => {
    if (isNew) told = "";
    forces.set({ whyNot: model.why_not });
    tell();
  });
  function update() {
    if (!forces.wanted) return forces.set({ loads: null });
    forces.set({ loads: currentLoads(), subject: subjectNow(), chosen: loadedAmong(bench.selection) });
    tell();
  }
  bench.watch(["forces", "scene", "run", "things", "preview", "selection", "followed"], update);
  forces.watch(["wanted"], update);
  charting.watch(["forces"], tell);
}
