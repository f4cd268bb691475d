import { frameOf, onRepaint, paintAtFrameRate } from "#dashboard/ui/internals.js";
import { equip, plotIn } from "#dashboard/ui/plots/tools.js";
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";

/** @type {[RegExp, Record<string, string>][]} Tokens for the colours of a figure's furniture, by its type. */
const FURNITURE = [
  [/^Grid$/, { grid_line_color: "line" }],
  [/^Legend$/, { label_text_color: "muted", background_fill_color: "card", border_line_color: "line" }],
  [/^ColorBar$/, { major_label_text_color: "muted", title_text_color: "muted" }],
  [/^Title$/, { text_color: "text" }],
  [
    /Axis$/,
    {
      axis_label_text_color: "muted",
      major_label_text_color: "muted",
      axis_line_color: "line",
      major_tick_line_color: "line",
    },
  ],
];

/** @type {WeakMap<BokehObject, string>} Bokeh would repaint on being given even the same colours. */
const painted = new WeakMap();

/** Give its furniture, and whatever figures.py has `themed`, the theme's colours. @param {BokehObject} figure */
export function paintFigure(figure) {
  for (const part of figure.references()) {
    const tokens = part.tags?.[0]?.theme ?? FURNITURE.find(([type]) => type.test(part.type))?.[1] ?? {};
    const colours = Object.entries(tokens).map(([name, token]) => [name, token.map?.(colour) ?? colour(token)]);
    if ((painted.get(part) ?? "") === colours.join()) continue;
    painted.set(part, colours.join());
    part.setv(Object.fromEntries(colours), { sync: false });
  }
}

addEventListener("placed", ({ target }) => {
  const place = /** @type {HTMLElement} */ (target);
  const plot = place.matches(".plot") && plotIn(place);
  if (!plot) return;
  equip(plot, place);
  onRepaint(plot, () => paintFigure(plot.model)); // It may have new glyphs.
});

/** Show an `as_item` figure in an element that has a size. @param {object} item @param {HTMLElement} node */
export async function embedFigure(item, node) {
  const view = (await Bokeh.embed.embed_item(structuredClone(item), node)).roots[0];
  const figure = view.model;
  view.el.inert = true; // it only draws, and would otherwise be a nameless stop for the Tab key
  paintAtFrameRate(view);
  onTheme(() => paintFigure(figure));
  /** @type {(name: string) => BokehObject} Finds a part by its `name` in Python. */
  const named = (name) => figure.document.get_model_by_name(name);
  return { view, figure, named };
}

/** Turn records into a data source's columns. @param {BokehObject} source @param {Record<string, unknown>[]} rows */
export function setRows(source, rows) {
  const column = (/** @type {string} */ name) => [name, rows.map((row) => row[name])];
  source.data = Object.fromEntries(source.columns().map(column));
}

/** Put an absolutely positioned element over a figure's plotting area. @param {HTMLElement} node @param {BokehObject} view */
export function coverFrame(node, view) {
  const { left, top, width, height } = frameOf(view);
  Object.assign(node.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
}
