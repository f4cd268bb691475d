import { oncePerFrame } from "#dashboard/shell/frames.js";
import { colour, onTheme } from "#dashboard/shell/theme.js";

/** Show a figure from figures.py in an element that has a size. `named` finds its parts by their Python `name`. */
export async function embedFigure(item, node) {
  const view = (await Bokeh.embed.embed_item(structuredClone(item), node)).roots[0];
  const figure = view.model;
  view.el.inert = true; // it only draws, and would otherwise be a nameless stop for the Tab key
  // Bokeh's own throttle waits on a timer and then on a frame, which halves the rate of an animation.
  view.schedule_paint = oncePerFrame(() => view.paint());
  onTheme(() => {
    const [text, line] = [colour("muted"), colour("line")];
    for (const part of figure.references()) {
      if (part.type === "Grid") part.grid_line_color = line;
      else if (part.type === "Legend") part.setv({ label_text_color: text, background_fill_color: colour("card") });
      else if (part.type.endsWith("Axis")) {
        part.setv({
          axis_label_text_color: text,
          major_label_text_color: text,
          axis_line_color: line,
          major_tick_line_color: line,
        });
      }
    }
  });
  return { view, figure, named: (name) => figure.document.get_model_by_name(name) };
}

/** Turn `[{x: 1, y: 2}, …]` into a data source's columns, keeping the names of its present ones. */
export function setRows(source, rows) {
  source.data = Object.fromEntries(source.columns().map((name) => [name, rows.map((row) => row[name])]));
}

/** Put an absolutely positioned element exactly over a figure's plotting area. */
export function coverFrame(node, view) {
  const { left, top, width, height } = view.frame.bbox;
  Object.assign(node.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
}
