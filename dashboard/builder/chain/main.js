import { $, setText } from "#dashboard/ui/utilities/dom.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import { lessMotion } from "#dashboard/ui/utilities/motion.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { INSTANT } from "#dashboard/builder/board/samples.js";
import { bench } from "#dashboard/builder/board/state.js";
import { clearDiagram, countUpTo, showDiagram } from "#dashboard/builder/chain/diagram.js";

const WORDS = {
  notRun: _("Press Run to see what sets off what. How many steps can you make?"),
  notYet: _("Nothing has set anything off yet."),
  none: _("Nothing set anything off. Put something still in the way of something that moves."),
  others: (/** @type {number} */ count) =>
    plural("{count} more part was set off.", "{count} more parts were set off.", { count }),
  best: (/** @type {number} */ count) => _("Your best: {number}", { number: count }),
  record: _("Your longest yet!"),
};
const POP = [{ scale: 1.45 }, { scale: 1 }];

/** @type {Run | null} */
let chainOf = null;
/** The most steps seen in this piece of work, and the most before this run. */
let best = { board: "", seen: 0, toBeat: 0 };

/** @param {number} count */
function showCount(count) {
  const number = $("#chain-count");
  if (count > Number(number.textContent) && !lessMotion.matches) {
    number.animate(POP, { duration: 350, easing: "ease-out" });
  }
  setText(number, String(count));
  setText($("#chain-unit"), plural("step", "steps", { count }));
  if (best.board !== bench.scene.board) best = { board: bench.scene.board, seen: 0, toBeat: 0 };
  best.seen = Math.max(best.seen, count);
  const isRecord = best.toBeat > 0 && count > best.toBeat;
  setText($("#chain-best"), isRecord ? WORDS.record : best.toBeat ? WORDS.best(best.toBeat) : "");
  $("#chain").classList.toggle("record", isRecord);
  $("#chain").classList.toggle("going", count > 0);
}

/** @param {Story["chain"] | undefined} chain */
function note(chain) {
  if (!bench.run) return WORDS.notRun;
  if (!chain) return "";
  const others = countUpTo(chain.others, clock.time);
  if (others) return WORDS.others(others);
  if (!$("#chain-scroller").hidden) return "";
  return clock.time >= bench.run.duration - INSTANT ? WORDS.none : WORDS.notYet;
}

function show() {
  // The playhead can move for a new scene before this module has heard of it.
  if (chainOf !== bench.run) {
    [chainOf, best.toBeat] = [bench.run, best.seen];
    clearDiagram();
  }
  const chain = bench.story?.chain;
  showCount(chain ? countUpTo(chain.rises, clock.time) : 0);
  if (chain) showDiagram(chain.nodes, clock.time);
  setText($("#chain-note"), note(chain));
}

bench.watch(["story", "scene", "units"], () => {
  clearDiagram();
  show();
});
followPlayhead(show);
