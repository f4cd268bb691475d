// The 2D view: the Bokeh figure of figures.py, and its camera.
import { clamp } from "../shell/clamp.js";
import { embedFigure } from "../shell/plots.js";
import { colour, onTheme } from "../shell/theme.js";
import { PIECE_COLOURS } from "./shapes.js";
import { BOARD, cameraMoved } from "./state.js";

const MARGIN_PX = 6;
const MOST_ZOOM = 8;

/**
 * A view maps between the board and the stage's pixels, and draws pieces. view3d has the same shape.
 * `zoom` says whether it changed anything; `drag` is what dragging the background does.
 */
export async function createBoard2d(item, node) {
  const { figure, named } = await embedFigure(item, node);
  const renderers = Object.keys(PIECE_COLOURS).map((piece) => [piece, named(piece)]);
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
      for (const [kind, { data_source: source }] of renderers) {
        const own = pieces.filter(({ piece }) => piece === kind);
        // Bokeh's angles run anticlockwise, also with y flipped.
        const read = (name) => own.map((piece) => (name === "angle" ? -piece.angle : piece[name]));
        // Bokeh compares the columns, so pieces that stand still cost nothing more.
        source.data = Object.fromEntries(source.columns().map((name) => [name, read(name)]));
      }
    },
  };

  onTheme(() => {
    named("sheet").glyph.setv({ fill_color: colour("board"), line_color: colour("board-edge") });
    named("floor").glyph.setv({ fill_color: colour("board-edge"), line_color: colour("board-edge") });
    named("grid").glyph.line_color = colour("board-grid");
    for (const [piece, { glyph }] of renderers) {
      const tint = colour(PIECE_COLOURS[piece]);
      glyph.setv({ fill_color: tint, line_color: piece === "goal" || piece === "roller" ? tint : null });
    }
  });
  new ResizeObserver(() => aim(camera)).observe(node);
  aim(fitted);
  return view;
}
