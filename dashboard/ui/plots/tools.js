// Native buttons for the tools of a figure that a view has placed.
import { el, icon } from "#dashboard/ui/utilities/dom.js";
import { onSwitch, plotOfRoot, surfaceOf, workTool } from "#dashboard/ui/internals.js";
import { _ } from "#dashboard/ui/utilities/language.js";

/** @type {Record<string, [string, string]>} A name and an icon, by the type of tool. */
const BUTTONS = {
  BoxZoomTool: [_("Zoom: drag a box"), "zoom"],
  PanTool: [_("Drag to move"), "move"],
  ResetTool: [_("Show it all"), "fit"],
  SaveTool: [_("Save as a picture"), "download"],
};

const FRAMES_TO_LAY_OUT = 3;

/** The Bokeh view of the figure that an element holds. @param {HTMLElement} place @returns {BokehObject} */
export const plotIn = (place) => plotOfRoot(place.dataset.root);

/** A legend that the page has no need of is shown for the picture. @param {BokehObject} tool @param {BokehObject} plot */
async function save(tool, plot) {
  const hidden = plot.model.select({ type: "Legend" }).filter((/** @type {BokehObject} */ it) => !it.visible);
  for (const legend of hidden) legend.setv({ visible: true }, { sync: false });
  for (let frame = 0; frame < FRAMES_TO_LAY_OUT; frame++) await new Promise(requestAnimationFrame);
  workTool(tool);
  for (const legend of hidden) legend.setv({ visible: false }, { sync: false });
}

/** @param {BokehObject} tool @param {BokehObject} plot */
function buttonFor(tool, plot) {
  const [[name, picture], surface] = [BUTTONS[tool.type], surfaceOf(plot)];
  const about = { type: "button", class: "quiet square", title: name, "aria-label": name };
  const button = el(
    "button",
    { ...about, onclick: () => (tool.type === "SaveTool" ? save(tool, plot) : workTool(tool)) },
    icon(picture),
  );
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

/** @param {BokehObject} plot A view. @param {HTMLElement} place What holds it. */
export function equip(plot, place) {
  const surface = surfaceOf(plot);
  surface.removeAttribute("tabindex"); // a nameless stop for the Tab key
  surface.style.touchAction = "pan-y pinch-zoom";
  const tools = plot.model.toolbar.tools.filter((/** @type {BokehObject} */ tool) => tool.type in BUTTONS);
  const buttons = tools.map((/** @type {BokehObject} */ tool) => buttonFor(tool, plot));
  const about = { class: "plot-tools", role: "group", "aria-label": plot.model.html_attributes["aria-label"] };
  if (tools.length) place.append(el("div", about, buttons));
}
