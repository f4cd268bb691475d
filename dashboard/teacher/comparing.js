// Ticked hand-ins in the builder's own comparison. They are lent to it, so this browser stores none of them.
import { $, setText } from "../shell/dom.js";
import { notify } from "../shell/notices.js";
import { ask, onConnect, onTold } from "../shell/server.js";
import { reveal } from "../shell/tabs.js";
import { listing } from "./hand-ins.js";
import { room } from "./state.js";
import { openOnWorkbench } from "./viewing.js";

let compared = [];

const tickedRuns = () => listing.ticked.filter(({ kind }) => kind === "run");
const lend = async (ids) => (compared = await ask("teacher.compare", { ids, named: !room.hideNames }));
const lendAgain = () => compared.length > 0 && lend(compared);

/** The others are set against the one that was ticked first. */
async function compare() {
  const runs = tickedRuns();
  await lend(runs.map(({ id }) => id));
  await openOnWorkbench(runs[0]);
  reveal($("#comparison"));
  $("#run").focus({ preventScroll: true });
  scrollTo(0, 0); // to the board, with every trail on it
  if (runs.length < listing.ticked.length) notify("Cart trials are left out: only machines can be overlaid.");
}

export function startComparing() {
  $("#compare-ticked").addEventListener("click", compare);
  listing.watch(["ticked"], () => {
    const { length } = tickedRuns();
    $("#compare-ticked").disabled = length === 0;
    setText($("#compare-ticked"), length ? `Compare ${length}` : "Compare");
  });
  onTold("traces.lent", (lent) => lent.length === 0 && (compared = []));
  onTold("teacher.changed", (topic) => topic === "deletion" && lendAgain());
  room.watch(["hideNames"], lendAgain);
  onConnect(lendAgain);
}
