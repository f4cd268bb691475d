// Keeps the design as it changes. Each piece of work has a draft of its own, and a tab overwrites a draft only if it
// still holds what this tab last saw there; otherwise the tab's work becomes a new draft.
import { $, randomId } from "#dashboard/shell/dom.js";
import { notify } from "#dashboard/shell/notices.js";
import { recall, remember } from "#dashboard/shell/preferences.js";
import { ask, Refusal } from "#dashboard/shell/server.js";
import { shelf } from "#dashboard/shell/shelf.js";
import { bench } from "#dashboard/board/state.js";

export const drafts = shelf("drafts");
/** What each tab had open, by the tab's id, and under LATEST what any tab had open last. */
const openDesigns = shelf("open-designs");
const LATEST = "latest";
const TAB_KEY = "chainlab.tab";
const CLOSED_TAB_MS = 30 * 24 * 3600 * 1000;

/**
 * For each lineage of the undo history: its draft's `id`, once it has been edited, the `build` of the scene last kept,
 * and the text `stored` for it, which differs while it is still in an earlier release's format.
 */
const lineages = new Map();
let saving = Promise.resolve();
/** New on each load, since a duplicated tab inherits the last one. */
const tab = randomId();

/** What is stored of a scene. `build` is the build file; `things` is only for the thumbnail. */
export const recordOf = ({ name, build, starter, things }) => ({ name, build, starter, things, savedAt: Date.now() });

/** Further edits of the scene that is open go on in this draft. */
export const continueDraft = ({ id, build: stored }) =>
  lineages.set(bench.scene.lineage, { id, stored, build: bench.scene.build });

async function save(scene) {
  const known = lineages.get(scene.lineage) ?? {};
  let { id = null, stored = scene.build } = known;
  if (known.build && known.build !== scene.build) {
    const draft = (found) => ({ ...recordOf(scene), id: found?.build === stored ? id : randomId() });
    ({ id, build: stored } = await drafts.update(id ?? "", draft));
  }
  lineages.set(scene.lineage, { id, stored, build: scene.build });
  const open = { build: stored, starter: scene.starter, draft: id, savedAt: Date.now() };
  await Promise.all([tab, LATEST].map((key) => openDesigns.put({ ...open, id: key })));
}

function report(error) {
  if (!(error instanceof Refusal)) throw error;
  $("#storage-warning").textContent = error.message;
}

async function lastOpen() {
  const all = await openDesigns.all();
  const stale = all.filter(({ id, savedAt }) => id !== LATEST && Date.now() - savedAt > CLOSED_TAB_MS);
  await Promise.all(stale.map(({ id }) => openDesigns.remove(id)));
  return all.find(({ id }) => id === recall(TAB_KEY, "sessionStorage")) ?? all.find(({ id }) => id === LATEST);
}

/** Give a new session the design on screen or, on opening the page, the one that was open last. */
export async function resume() {
  if (bench.scene) {
    const { build, starter, lineage } = bench.scene;
    await ask("builds.resume", { build, starter, lineage });
    return;
  }
  const open = await lastOpen().catch(report);
  try {
    const lineage = randomId();
    if (open) lineages.set(lineage, { id: open.draft, stored: open.build });
    await ask("builds.resume", open && { build: open.build, starter: open.starter, lineage });
  } catch (error) {
    await ask("builds.resume");
    notify(`Your last design could not be opened. ${error.message}`, { problem: true });
  }
}

export function startAutosave() {
  bench.watch(["scene"], ({ scene }) => {
    if (!scene) return;
    saving = saving
      .then(() => save(scene))
      .then(() => {
        remember(TAB_KEY, tab, "sessionStorage");
        $("#storage-warning").textContent = "";
      }, report);
  });
}

/** Resolves when all edits so far are stored. */
export const saved = () => saving;
