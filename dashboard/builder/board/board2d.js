// The 2D view: the Bokeh figure of figures.py, and its camera.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { canvasesOf, paintInstead } from "#dashboard/ui/internals.js";
import { embedFigure } from "#dashboard/ui/plots/plots.js";
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";
import { floorCoats } from "#dashboard/builder/board/materials.js";
import { paintPieces } from "#dashboard/builder/board/painting.js";
import { samePieces } from "#dashboard/builder/board/shapes.js";
import { centreOf } from "#dashboard/builder/board/framing.js";
import { onFrame } from "#dashboard/builder/board/screen.js";
import { bench, BOARD, cameraMoved } from "#dashboard/builder/board/state.js";

const MARGIN_PX = 6;
const MOST_ZOOM = 8;
const LEVELS = /** @type {const} */ (["fixed", "moving"]);

/** @param {object} item @param {HTMLElement} node */
export async function createBoard2d(item, node) {
  const { view: plot, figure, named } = await embedFigure(item, node);
  let drawn = /** @type {Drawn} */ ({ fixed: [], moving: [] });
  const whole = { x: BOARD.WIDTH / 2, y: BOARD.HEIGHT / 2, zoom: 1 };
  let [camera, isFitted] = [whole, true];
  // Kept, since asking while the view follows a run would lay the page out in every frame.
  let [width, height, scale] = [node.clientWidth || BOARD.WIDTH, node.clientHeight || BOARD.HEIGHT, 1];

  /** What is aimed at lies in the middle of this. A close view is still drawn below it. */
  const upperHeight = () => height * (1 - bench.roomBelow);

  /** @param {number} across @param {number} down */
  const scaleFor = (across, down) => Math.min((width - 2 * MARGIN_PX) / across, (upperHeight() - 2 * MARGIN_PX) / down);

  /** @param {Box | null} frame */
  function aimFor(frame) {
    const zoom =
      frame && scaleFor(frame.right - frame.left, frame.bottom - frame.top) / scaleFor(BOARD.WIDTH, BOARD.HEIGHT);
    return frame && zoom ? { ...centreOf(frame), zoom: clamp(zoom, 1, MOST_ZOOM) } : whole;
  }

  function fit() {
    aim(aimFor(bench.scene.screen.frame));
    isFitted = true;
  }

  /** Bokeh's own match_aspect loses the proportions after a zoom or a resize. @param {typeof whole} wanted */
  function aim({ x, y, zoom }) {
    camera = { x: clamp(x, 0, BOARD.WIDTH), y: clamp(y, 0, BOARD.HEIGHT), zoom };
    isFitted = false;
    scale = zoom * scaleFor(BOARD.WIDTH, BOARD.HEIGHT);
    const [corner, opposite] = [view.toBoard({ x: 0, y: 0 }), view.toBoard({ x: width, y: height })];
    figure.x_range.setv({ start: corner.x, end: opposite.x });
    figure.y_range.setv({ start: opposite.y, end: corner.y });
    cameraMoved();
  }

  /** @type {View} */
  const view = {
    name: "2D",
    node,
    depths: [0],
    toScreen: ({ x, y }) => ({ x: width / 2 + (x - camera.x) * scale, y: upperHeight() / 2 + (y - camera.y) * scale }),
    toBoard: ({ x, y }) => ({ x: camera.x + (x - width / 2) / scale, y: camera.y + (y - upperHeight() / 2) / scale }),
    fit,
    isFitted: () => isFitted,
    aimNow: () => camera,
    aimFor,
    aim,
    canvases: () => canvasesOf(plot),
    pan: (dx, dy) => aim({ ...camera, x: camera.x - dx / scale, y: camera.y - dy / scale }),
    drag: (dx, dy) => view.pan(dx, dy),
    zoom(factor, at) {
      const zoom = clamp(camera.zoom * factor, 1, MOST_ZOOM);
      if (zoom === camera.zoom) return false;
      const [fixed, kept] = [view.toBoard(at), camera.zoom / zoom];
      const centre = { x: fixed.x + (camera.x - fixed.x) * kept, y: fixed.y + (camera.y - fixed.y) * kept };
      aim(zoom === 1 ? whole : { ...centre, zoom });
      return true;
    },
    draw(pieces) {
      for (const name of LEVELS) if (!samePieces(pieces[name], drawn[name])) repaint[name]();
      drawn = pieces;
    },
  };
  /** @param {keyof Drawn} name @param {import("#dashboard/builder/board/materials.js").Coat[]} ground */
  const painter = (name, ground) =>
    paintInstead(plot, named(name), (context) => {
      const { x, y } = view.toScreen({ x: 0, y: 0 });
      context.transform(scale, 0, 0, scale, x, y);
      paintPieces(context, drawn[name], ground);
    });
  const repaint = { fixed: painter("fixed", floorCoats(BOARD)), moving: painter("moving", []) };

  onTheme(() => {
    named("sheet").glyph.setv({ fill_color: colour("board"), line_color: colour("board-edge") });
    named("grid").glyph.line_color = colour("board-grid");
    for (const name of LEVELS) repaint[name]();
  });
  function resize() {
    if (!node.clientWidth) return;
    [width, height] = [node.clientWidth, node.clientHeight];
    if (isFitted) fit();
    else aim(camera);
  }
  new ResizeObserver(resize).observe(node);
  bench.watch(["roomBelow"], resize);
  onFrame(fit);
  return view;
}
