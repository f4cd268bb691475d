// Native buttons for the tools of a figure that a view has placed.
import { el, icon } from "#dashboard/shell/dom.js";
import { onSwitch, surfaceOf, workTool } from "#dashboard/shell/internals.js";

/** @type {Record<string, [string, string]>} A name and an icon, by the type of tool. */
const BUTTONS = {
  BoxZoomTool: ["Zoom: drag a box", "zoom"],
  PanTool: ["Drag to move", "move"],
  ResetTool: ["Show it all", "fit"],
  SaveTool: ["Save as a picture", "download"],
};

/** The Bokeh view of the figure that an element holds. @param {HTMLElement} place @returns {BokehObject} */
export function plotIn(place) {
  const root = Bokeh.index.find_one_by_id(place.dataset.root);
  const figure = [...(root?.model.references() ?? [])].find(({ type }) => type === "Figure");
  return figure && Bokeh.index.find_one(figure);
}

/** @param {BokehObject} tool @param {HTMLElement} surface */
function buttonFor(tool, surface) {
  const [name, picture] = BUTTONS[tool.type];
  const about = { type: "button", class: "quiet square", title: name, "aria-label": name, "data-repeats": "" };
  const button = el("button", { ...about, onclick: () => workTool(tool) }, icon(picture));
  if (!["BoxZoomTool", "PanTool"].includes(tool.type)) return button;
  button.setAttribute("aria-pressed", "false");
  onSwitch(tool, (on) => {
    button.setAttribute("aria-pressed", String(on));
    surface.style.touchAction = on ? "none" : "pan-y pinch-zoom";
  });
  // After one box, a finger scrolls the page again.
  if (tool.type === "BoxZoomTool") surface.addEventListener("pointerup", () => tool.active && workTool(tool));
  return button;
}

addEventListener("placed", ({ target }) => {
  const place = /** @type {HTMLElement} */ (target);
  const plot = place.matches(".plot") && plotIn(place);
  if (!plot) return;
  const surface = surfaceOf(plot);
  surface.removeAttribute("tabindex"); // a nameless stop for the Tab key
  surface.style.touchAction = "pan-y pinch-zoom";
  const tools = plot.model.toolbar.tools.filter((/** @type {BokehObject} */ tool) => tool.type in BUTTONS);
  const buttons = tools.map((/** @type {BokehObject} */ tool) => buttonFor(tool, surface));
  const about = { class: "plot-tools", role: "group", "aria-label": plot.model.html_attributes["aria-label"] };
  if (tools.length) place.append(el("div", about, buttons));
});
