import { $, $$ } from "#dashboard/shell/dom.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask } from "#dashboard/shell/server.js";
import { reveal } from "#dashboard/shell/tabs.js";
import { bench } from "#dashboard/board/state.js";

/** Make a request that puts a design on the workbench, then show it and offer the way back. */
export async function openDesign(request, args) {
  const answer = await ask(request, args);
  $$("dialog[open]").forEach((dialog) => dialog.close());
  showOpened();
  return answer;
}

function showOpened() {
  reveal($("#viewer"));
  $("#viewer").scrollIntoView({ block: "nearest" });
  bench.view?.fit();
  offerUndo(`Opened ${bench.scene.name}`);
}

/** Say what has just replaced the design, with the way back. The offer lapses with the next edit. */
export function offerUndo(text) {
  const { scene } = bench;
  notify(text, { action: { label: "Undo", run: () => bench.scene === scene && ask("workbench.undo") } });
}

/** Open `#starter=NAME` or `#design=…`, once: a reload should show the work done since. */
export async function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [starter, design] = [link.get("starter"), link.get("design")];
  if (starter === null && design === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  // Any dialog stays open: a pupil who comes by a link may still have to join the class.
  await (design === null ? ask("builds.open_starter", { starter }) : ask("builds.open_link", { design, starter }));
  showOpened();
}
