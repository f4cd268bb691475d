// All that the page uses of BokehJS's and Panel's views beyond their documented interfaces. See internals.py.
import { $$, isShowing, whenShown } from "#dashboard/shell/dom.js";
import { oncePerFrame } from "#dashboard/shell/frames.js";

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

/** Tabulator's scrolling box can take the focus but has no role, which a grid does not allow. @param {ParentNode} within */
export function giveTableRoles(within) {
  for (const node of $$(".tabulator-tableholder:not([role=rowgroup])", within)) node.setAttribute("role", "rowgroup");
  for (const node of $$(".tabulator-table:not([role=none])", within)) node.setAttribute("role", "none");
}

/** @param {BokehObject} view Of any root. Panel builds a table afresh now and then. */
export function mendTableRoles(view) {
  if (!view.model.type.endsWith("DataTabulator")) return;
  const mend = () => giveTableRoles(view.el.shadowRoot);
  new MutationObserver(mend).observe(view.el.shadowRoot, { childList: true, subtree: true });
  mend();
}

/** Panel replaces every row on each change, which would swallow a press and scroll the page. */
export function updateTablesInPlace() {
  const { prototype } = /** @type {any} */ (window).Tabulator;
  const [replace, hidden] = [prototype.setData, new WeakSet()];
  // Panel also sets the columns of a table that is still being built, which would throw.
  const { setColumns } = prototype;
  prototype.setColumns = function (/** @type {object[]} */ columns) {
    if (this.initialized) setColumns.call(this, columns);
    else this.on("tableBuilt", () => setColumns.call(this, columns));
  };
  prototype.setData = async function (/** @type {object[]} */ rows) {
    const fits = rows.length > 0 && rows.length === this.getDataCount() && this.getSorters().length === 0;
    if (fits && isShowing(this.element)) return this.updateData(rows);
    // Rows that come while it is hidden would not be drawn until it was scrolled to.
    if (!isShowing(this.element) && !hidden.has(this)) {
      hidden.add(this);
      whenShown(this.element, () => hidden.delete(this) && this.redraw(false));
    }
    this.element.style.minHeight = `${this.element.offsetHeight}px`;
    await replace.call(this, rows);
    this.element.style.minHeight = "";
  };
}

/** Panel draws every row afresh when a table's size changes, which is slow and takes the focus. @param {BokehObject} view */
export function resizeColumnsOnly(view) {
  view.redraw = () => view.tabulator?.initialized && view.tabulator.columnManager.redraw(false);
}

/** @param {BokehObject} view Of a table. @param {() => Promise<unknown> | null} wait What new rows have to wait for. */
export function putOffRows(view, wait) {
  const setData = Object.getPrototypeOf(view).setData.bind(view);
  view.setData = () => wait()?.then(view.setData) ?? setData();
}

/** Panel drops rows that arrive while it builds the table. @param {ShadowRoot} table @param {BokehObject} model */
export function catchUpWhenBuilt(table, model) {
  /** @type {Element | null} */
  let built = null;
  const look = () => {
    const holder = table.querySelector(".tabulator-tableholder");
    if (holder && holder !== built) setTimeout(() => holder.isConnected && model.source.properties.data.change.emit());
    built = holder;
  };
  new MutationObserver(look).observe(table, { childList: true, subtree: true });
  look();
}

/** @param {BokehObject} plot A view. @returns {HTMLElement} What takes its pointer events. */
export const surfaceOf = (plot) => plot.canvas_view.events_el;

/** @param {BokehObject} tool @param {(on: boolean) => void} show */
export const onSwitch = (tool, show) => tool.properties.active.change.connect(() => show(tool.active));

/** @param {BokehObject} tool */
export const workTool = (tool) => (tool.do ? tool.do.emit() : (tool.active = !tool.active));
