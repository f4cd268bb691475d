// The 2D view: the Bokeh figure of figures.py, and its camera.
import { clamp } from "#dashboard/shell/clamp.js";
import { embedFigure, setRows } from "#dashboard/shell/plots.js";
import { colour, onTheme } from "#dashboard/shell/theme.js";
import { backToFront, outlineOf, paintOf, remembered, samePieces } from "#dashboard/board/shapes.js";
import { BOARD, cameraMoved } from "#dashboard/board/state.js";

const MARGIN_PX = 6;
const MOST_ZOOM = 8;

/** Makes a piece's row of a data source, once, in the colours of the present theme. */
function rowMaker() {
  const tints = {};
  const tint = (token) => (tints[token] ??= colour(token));
  return remembered((piece) => {
    const [outline, { fill, line, dash, edge }] = [outlineOf(piece), paintOf(piece)];
    return {
      xs: outline.map(({ x }) => x),
      ys: outline.map(({ y }) => y),
      fill_color: tint(piece.look.colour),
      fill_alpha: fill,
      line_color: line ? tint(edge ?? piece.look.colour) : null,
      line_width: line,
      line_dash: dash,
    };
  });
}

/**
 * A view maps between the board and the stage's pixels, and draws `{fixed, moving}` pieces. So does view3d.
 * `zoom` says whether it changed anything; `drag` is what dragging the background does.
 */
export async function createBoard2d(item, node) {
  const { figure, named } = await embedFigure(item, node);
  const sources = { fixed: named("fixed").data_source, moving: named("moving").data_source };
  let [drawn, rowOf] = [{ fixed: [], moving: [] }, null];
  const fitted = { x: BOARD.WIDTH / 2, y: BOARD.HEIGHT / 2, zoom: 1 };
  let camera = fitted;
  let [width, height, scale] = [1, 1, 1];

  // Bokeh's own match_aspect loses the proportions after a zoom or a resize.
  function aim({ x, y, zoom }) {
    camera = { x: clamp(x, 0, BOARD.WIDTH), y: clamp(y, 0, BOARD.HEIGHT), zoom };
    if (!node.clientWidth) return;
    [width, height] = [node.clientWidth, node.clientHeight];
    scale = zoom * Math.min((width - 2 * MARGIN_PX) / BOARD.WIDTH, (height - 2 * MARGIN_PX) / BOARD.HEIGHT);
    const [corner, opposite] = [view.toBoard({ x: 0, y: 0 }), view.toBoard({ x: width, y: height })];
    figure.x_range.setv({ start: corner.x, end: opposite.x });
    figure.y_range.setv({ start: opposite.y, end: corner.y });
    cameraMoved();
  }

  const view = {
    name: "2D",
    node,
    depths: [0],
    toScreen: ({ x, y }) => ({ x: width / 2 + (x - camera.x) * scale, y: height / 2 + (y - camera.y) * scale }),
    toBoard: ({ x, y }) => ({ x: camera.x + (x - width / 2) / scale, y: camera.y + (y - height / 2) / scale }),
    fit: () => aim(fitted),
    pan: (dx, dy) => aim({ ...camera, x: camera.x - dx / scale, y: camera.y - dy / scale }),
    drag: (dx, dy) => view.pan(dx, dy),
    zoom(factor, at) {
      const zoom = clamp(camera.zoom * factor, 1, MOST_ZOOM);
      if (zoom === camera.zoom) return false;
      const [fixed, kept] = [view.toBoard(at), camera.zoom / zoom];
      const centre = { x: fixed.x + (camera.x - fixed.x) * kept, y: fixed.y + (camera.y - fixed.y) * kept };
      aim(zoom === 1 ? fitted : { ...centre, zoom });
      return true;
    },
    draw(pieces) {
      for (const name in sources) if (!samePieces(pieces[name], drawn[name])) fill(name, pieces[name]);
      drawn = pieces;
    },
  };
  const fill = (name, pieces) => setRows(sources[name], backToFront(pieces).map(rowOf));

  onTheme(() => {
    named("sheet").glyph.setv({ fill_color: colour("board"), line_color: colour("board-edge") });
    named("floor").glyph.setv({ fill_color: colour("board-edge"), line_color: colour("board-edge") });
    named("grid").glyph.line_color = colour("board-grid");
    rowOf = rowMaker();
    for (const name in sources) fill(name, drawn[name]);
  });
  new ResizeObserver(() => aim(camera)).observe(node);
  aim(fitted);
  return view;
}
