import { $, $$ } from "#dashboard/shell/dom.js";
import { embedFigure, setRows } from "#dashboard/shell/plots.js";
import { ask, onConnect } from "#dashboard/shell/server.js";
import { colour, onTheme } from "#dashboard/shell/theme.js";
import { drawAtPauses } from "#dashboard/carts/state.js";

const LINES = { velocities: ["a", "b"], loss: ["lost"] };

async function startPlot(node, item) {
  const { named } = await embedFigure(item, node);
  onTheme(() => {
    named("zero").line_color = colour("control-line");
    named("now").line_color = colour("action");
    for (const line of LINES[node.dataset.plot]) {
      const ink = colour(`cart-${line}`);
      named(`${line}-curve`).glyph.line_color = ink;
      named(`${line}-point`).glyph.setv({ fill_color: ink, line_color: colour("card") });
    }
  });
  drawAtPauses(node, ({ curve, point }) => {
    setRows(named("curve"), curve);
    setRows(named("point"), [point]);
    named("now").location = point.restitution;
  });
}

export function startPlots() {
  let figures = null;
  onConnect(async () => {
    if (figures) return;
    figures = await ask("carts.figures");
    for (const node of $$("[data-plot]", $("#cart-plots"))) await startPlot(node, figures[node.dataset.plot]);
  });
}
