// The headline, the table of velocities and the two comparisons.
import { $, $$, setText } from "#dashboard/shell/dom.js";
import { lab } from "#dashboard/carts/state.js";

const SPEAK_AFTER_MS = 600;

function place(bar, from, to) {
  bar.style.left = `${100 * Math.min(from, to)}%`;
  bar.style.width = `${100 * Math.abs(to - from)}%`;
  bar.hidden = from === to;
}

function drawComparison(table, comparison) {
  table.style.setProperty("--zero", `${100 * comparison.zero}%`);
  for (const row of table.rows) {
    const { end, text } = comparison[row.dataset.moment][row.dataset.who];
    place($(".bar", row), comparison.zero, end);
    setText($("[data-number]", row), text);
  }
  const lost = $(".bar-lost", table);
  if (lost) place(lost, comparison.after.total.end, comparison.before.total.end);
}

function drawNote(note, { text, words }) {
  setText($("b", note), text);
  setText($(".muted", note), words);
}

export function startResults() {
  let speaking = 0;
  lab.watch(["view"], ({ view }) => {
    if (!view) return;
    setText($("#cart-headline"), view.headline);
    for (const cell of $$("#cart-velocities td")) {
      setText(cell, view.motion[cell.dataset.moment][cell.dataset.who].text);
    }
    for (const table of $$("#cart-lab [data-comparison]")) drawComparison(table, view[table.dataset.comparison]);
    drawNote($("#cart-impulse"), view.impulse);
    drawNote($("#cart-lost"), view.lost);

    // A screen reader hears the result once, when the slider has stopped.
    const { a, b } = view.motion.after;
    clearTimeout(speaking);
    speaking = setTimeout(setText, SPEAK_AFTER_MS, $("#cart-spoken"), `${view.headline} A ${a.words}. B ${b.words}.`);
  });
  lab.watch(["stale"], ({ stale }) => setText($("#cart-stale"), stale));
}
