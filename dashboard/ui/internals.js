// All that the page uses of BokehJS and Panel beyond their documented interfaces. See internals.py.
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";

/** Bokeh's own throttle waits on a timer and then on a frame, which halves the rate. @param {BokehObject} plot A view. */
export function paintAtFrameRate(plot) {
  plot.schedule_paint = oncePerFrame(() => plot.paint());
}

/**
 * Have a renderer paint by a function, in the figure's own pixels. Bokeh's glyphs read all their data again for each
 * change, which for a full board takes most of a frame.
 * @param {BokehObject} plot A view. @param {BokehObject} renderer @param {(context: CanvasRenderingContext2D) => void} paint
 * @returns {() => void} What asks for it to be painted again.
 */
export function paintInstead(plot, renderer, paint) {
  const own = plot.views.get_one(renderer);
  own._paint = paint;
  return () => own.request_paint();
}

/** @param {BokehObject} plot @returns {{left: number, top: number, width: number, height: number}} Its plotting area. */
export const frameOf = (plot) => plot.frame.bbox;

/** @param {BokehObject} plot @returns {HTMLElement} The canvas of its overlay level. */
export const overlayOf = (plot) => plot.canvas_view.overlays.el;

/** @param {BokehObject} plot @returns {HTMLCanvasElement[]} From back to front. */
export const canvasesOf = (plot) => [plot.canvas_view.primary.el, plot.canvas_view.overlays.el];

/** @param {BokehObject} plot @param {() => void} react */
export const onRepaint = (plot, react) => plot.repainted.connect(react);

/** BokehJS goes on sending until its socket has quite closed. The browser would drop each frame with an error. */
export function sendOnlyWhileOpen() {
  const { prototype } = Bokeh.require("client/connection").ClientConnection;
  const { send } = prototype;
  prototype.send = function (/** @type {BokehObject} */ message) {
    if (this.socket?.readyState === WebSocket.OPEN) send.call(this, message);
  };
}

/**
 * Open the websocket of a session, and draw its roots in `holder`. Undefined if that fails.
 * @param {string} token @param {HTMLElement} holder
 * @returns {Promise<Embedded | undefined>}
 */
export async function embedSession(token, holder) {
  const [views] = await Bokeh.embed.embed_items({}, [{ token, elementid: holder.id }]).catch(() => []);
  if (!views) return undefined;
  const { document: shared } = views.roots[0].model;
  return {
    ready: new Promise((resolve) => (shared.is_idle ? resolve(undefined) : shared.idle.connect(resolve))),
    onLost: (react) => shared.on_event("connection_lost", react),
    rootView: (id) => views.roots.find((/** @type {BokehObject} */ it) => it.model.id === id),
    markAsKnown: () => shared.create_json_patch([]),
    remove() {
      Bokeh.documents.splice(Bokeh.documents.indexOf(shared), 1);
      views.clear();
    },
  };
}

/** The view of the figure that a root holds. @param {string | undefined} rootId @returns {BokehObject} */
export function plotOfRoot(rootId) {
  const root = Bokeh.index.find_one_by_id(rootId);
  const figure = [...(root?.model.references() ?? [])].find(({ type }) => type === "Figure");
  return figure && Bokeh.index.find_one(figure);
}

/** @param {Element | null | undefined} widget Panel's FileInput. */
export const fileInputOf = (widget) => widget?.shadowRoot?.querySelector("input");

/** @param {BokehObject} plot A view. @returns {HTMLElement} What takes its pointer events. */
export const surfaceOf = (plot) => plot.canvas_view.events_el;

/** @param {BokehObject} tool @param {(on: boolean) => void} show */
export const onSwitch = (tool, show) => tool.properties.active.change.connect(() => show(tool.active));

/** @param {BokehObject} tool */
export const workTool = (tool) => (tool.do ? tool.do.emit() : (tool.active = !tool.active));
