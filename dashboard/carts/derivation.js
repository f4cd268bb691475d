import { $, $$, el } from "#dashboard/shell/dom.js";
import { loadLibraries } from "#dashboard/shell/libraries.js";
import { onConnect } from "#dashboard/shell/server.js";
import { drawAtPauses } from "#dashboard/carts/state.js";

/** Inline rather than display maths, as only that wraps on a phone. */
function typeset(node, tex) {
  katex.render(tex, node);
  return node;
}

function drawSteps(steps) {
  for (const rule of $$("[data-tex]", steps)) typeset(rule, rule.dataset.tex);
  const drawn = new Map();
  drawAtPauses(steps, ({ worked }) => {
    for (const [name, lines] of Object.entries(worked)) {
      if (drawn.get(name) === lines.join()) continue;
      drawn.set(name, lines.join());
      $(`[data-step=${name}]`, steps).replaceChildren(...lines.map((tex) => typeset(el("p"), tex)));
    }
  });
}

export function startDerivation() {
  let started = false;
  onConnect(async () => {
    await loadLibraries("katex", "katexStyle");
    if (!started) drawSteps($("#cart-steps"));
    started = true;
  });
}
