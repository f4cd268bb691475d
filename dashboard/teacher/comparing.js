// Ticked hand-ins in the builder's own comparison. They are lent to it, so this browser stores none of them.
import { $, setText } from "#dashboard/shell/dom.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask, onConnect, onTold } from "#dashboard/shell/server.js";
import { reveal } from "#dashboard/shell/tabs.js";
import { traces } from "#dashboard/traces/kept.js";
import { listing } from "#dashboard/teacher/hand-ins.js";
import { room } from "#dashboard/teacher/state.js";
import { openOnWorkbench, sayUnread } from "#dashboard/teacher/viewing.js";

let compared = [];

const tickedRuns = () => listing.ticked.filter(({ kind }) => kind === "run");

/** The answer is null if a later loan has overtaken this one. */
async function lend(ids) {
  const { hideNames } = room;
  const lent = await ask("teacher.compare", { ids, named: !hideNames });
  if (lent && hideNames !== room.hideNames) return lend(ids);
  if (lent) compared = lent.ids;
  return lent;
}
const lendAgain = () => compared.length > 0 && lend(compared);

/** The others are set against the one that was ticked first. */
async function compare() {
  const runs = tickedRuns();
  const lent = await lend(runs.map(({ id }) => id));
  if (!lent) return;
  if (lent.ids.length > 0) {
    await openOnWorkbench({ id: lent.ids[0] });
    reveal($("#comparison"));
    $("#run").focus({ preventScroll: true });
    scrollTo(0, 0); // to the board, with every trail on it
  }
  if (runs.length < listing.ticked.length) notify("Cart trials are left out: only machines can be overlaid.");
  sayUnread(lent.unread);
}

export function startComparing() {
  $("#compare-ticked").addEventListener("click", compare);
  listing.watch(["ticked"], () => {
    const { length } = tickedRuns();
    $("#compare-ticked").disabled = length === 0;
    setText($("#compare-ticked"), length ? `Compare ${length}` : "Compare");
  });
  onTold("traces.lent", (lent) => lent.length === 0 && (compared = []));
  onTold("teacher.changed", (topic) => ["deletion", "names"].includes(topic) && lendAgain());
  room.watch(["hideNames"], () => {
    traces.set({ lent: [] }); // at once, however slow the server is
    lendAgain();
  });
  onConnect(lendAgain);
}
