// All that the page uses of BokehJS beyond its documented interfaces. See internals.py.
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";

/** Bokeh's own throttle waits on a timer and then on a frame, which halves the rate. @param {BokehObject} plot A view. */
export function paintAtFrameRate(plot) {
  plot.schedule_paint = oncePerFrame(() => plot.paint());
}

/** @param {BokehObject} plot @returns {{left: number, top: number, width: number, height: number}} Its plotting area. */
export const frameOf = (plot) => plot.frame.bbox;

/** @param {BokehObject} plot @returns {HTMLElement} The canvas of its overlay level. */
export const overlayOf = (plot) => plot.canvas_view.overlays.el;

/** @param {BokehObject} plot @param {() => void} react */
export const onRepaint = (plot, react) => plot.repainted.connect(react);

/**
 * BokehJS takes the models that came in a patch for its own new ones, and would send one back whole with its first event.
 * @param {BokehObject} shared The session's document.
 */
export const markAsKnown = (shared) => shared.create_json_patch([]);

/** BokehJS goes on sending until its socket has quite closed. The browser would drop each frame with an error. */
export function sendOnlyWhileOpen() {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    if (this.readyState === WebSocket.OPEN) send.call(this, frame);
  };
}

/** @param {BokehObject} plot A view. @returns {HTMLElement} What takes its pointer events. */
export const surfaceOf = (plot) => plot.canvas_view.events_el;

/** @param {BokehObject} tool @param {(on: boolean) => void} show */
export const onSwitch = (tool, show) => tool.properties.active.change.connect(() => show(tool.active));

/** @param {BokehObject} tool */
export const workTool = (tool) => (tool.do ? tool.do.emit() : (tool.active = !tool.active));
