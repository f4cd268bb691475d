// Drawing a map `{axes, cells}` on the figure of figures.py, and finding places on it.
import { $ } from "#dashboard/shell/dom.js";
import { coverFrame, embedFigure, setRows } from "#dashboard/shell/plots.js";
import { colour, onTheme } from "#dashboard/shell/theme.js";

const stepOf = ({ values }) => (values.at(-1) - values[0]) / (values.length - 1);
const spanOf = (axis) => ({ start: axis.values[0] - stepOf(axis) / 2, end: axis.values.at(-1) + stepOf(axis) / 2 });

/** A cell's column and row, and back. The second axis changes fastest. */
export const rowsOf = ({ axes }) => axes[1]?.values.length ?? 1;
export const placeOf = (map, number) => [Math.floor(number / rowsOf(map)), number % rowsOf(map)];
export const numberAt = (map, [column, row]) => column * rowsOf(map) + row;

/** A run that was cut short might have gone on to give any value, unless it has already arrived. */
function kindOf(cell, measure) {
  if (cell.outcome === "invalid") return "invalid";
  if (cell.outcome === "limit" && (measure !== "goal_time" || cell.goal_time === null)) return "limit";
  if (cell[measure] !== null) return "measured";
  return measure === "goal_time" && cell.outcome === "timeout" ? "late" : "missed";
}

export async function createPlot(item) {
  const { view, figure, named } = await embedFigure(item, $("#map-figure"));
  view.repainted.connect(() => coverFrame($("#map-frame"), view));
  onTheme(() => {
    named("missed").glyph.fill_color = colour("no-arrival");
    named("late").glyph.fill_color = colour("out-of-time");
    for (const name of ["invalid", "limit"]) named(name).glyph.hatch_color = colour("control-line");
    for (const name of ["curve", "points"]) named(name).glyph.line_color = colour("muted");
    named("bar").major_label_text_color = colour("muted");
  });

  return {
    /** Colour the cells by one of their measures, which is null where a run gives none. Returns the kinds of cell. */
    draw(map, measure) {
      const [across, up] = map.axes;
      const values = map.cells.filter((cell) => kindOf(cell, measure) === "measured").map((cell) => cell[measure]);
      const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 1];
      const margin = (high - low || 10) / 10;
      const vertical = up ? spanOf(up) : { start: low - margin, end: high + margin };
      const size = { width: stepOf(across), height: up ? stepOf(up) : vertical.end - vertical.start };
      const rows = map.cells.map((cell, number) => {
        const [column, row] = placeOf(map, number);
        const kind = kindOf(cell, measure);
        return {
          ...size,
          kind,
          x: across.values[column],
          y: up?.values[row] ?? (low + high) / 2,
          value: kind === "measured" ? cell[measure] : NaN,
        };
      });
      for (const kind of ["missed", "late", "limit", "invalid", "measured"]) {
        setRows(named(kind).data_source, kind === "measured" && !up ? [] : rows.filter((row) => row.kind === kind));
      }
      setRows(named("curve").data_source, up ? [] : rows);
      named("scale").setv({ low, high: high > low ? high : low + 1 });
      named("bar").visible = Boolean(up) && values.length > 0;
      figure.x_range.setv(spanOf(across));
      figure.y_range.setv(vertical);
      return new Set(rows.map(({ kind }) => kind));
    },
    /** Where a point of the plot lies, as shares of the frame from its left and top. */
    shareOf(x, y) {
      const share = (value, { start, end }) => (value - start) / (end - start);
      return [share(x, figure.x_range), y === null ? 0.5 : 1 - share(y, figure.y_range)];
    },
  };
}
