// Copies what the stage shows, with all its layers, onto one canvas.
import { $, $$, isShowing } from "#dashboard/ui/utilities/dom.js";
import { colour } from "#dashboard/ui/frame/theme.js";
import { viewNow } from "#dashboard/builder/board/state.js";

/** Handles are for building, and no part of the picture. */
const LAYERS = "#viewer .scene :is(canvas, svg).layer:not(#handles)";

/** @param {Element} node @returns {Path2D | null} */
function outlineOf(node) {
  const given = (/** @type {string} */ name) => node.getAttribute(name) ?? "";
  const [x, y, cx, cy, r, width, height, rx] = ["x", "y", "cx", "cy", "r", "width", "height", "rx"].map((name) =>
    Number(given(name)),
  );
  const path = new Path2D();
  if (node.localName === "circle") path.arc(cx, cy, r, 0, 2 * Math.PI);
  else if (node.localName === "rect") path.roundRect(x, y, width, height, rx);
  else if (node.localName === "path") return new Path2D(given("d"));
  else if (given("points")) return new Path2D(`M${given("points")}${node.localName === "polygon" ? "Z" : ""}`);
  else return null;
  return path;
}

/** A browser can make a picture of an SVG only later, and without the page's styles. @param {CanvasRenderingContext2D} context @param {Element} node */
function paintSvg(context, node) {
  const style = getComputedStyle(node);
  if (style.display === "none" || node.localName === "title") return;
  context.save();
  const opacity = (context.globalAlpha *= Number(style.opacity));
  const { a, b, c, d, e, f } = new DOMMatrix(style.transform);
  context.transform(a, b, c, d, e, f);
  const [outline, text] = [outlineOf(node), node.localName === "text" ? node.textContent : ""];
  const [x, y] = [Number(node.getAttribute("x")), Number(node.getAttribute("y"))];
  if (text) {
    context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    context.textAlign = style.textAnchor === "middle" ? "center" : style.textAnchor === "end" ? "end" : "start";
    context.textBaseline = style.dominantBaseline === "auto" ? "alphabetic" : "middle";
  }
  function fill() {
    Object.assign(context, { fillStyle: style.fill, globalAlpha: opacity * Number(style.fillOpacity) });
    if (style.fill !== "none") outline ? context.fill(outline) : context.fillText(text, x, y);
  }
  function stroke() {
    Object.assign(context, { strokeStyle: style.stroke, globalAlpha: opacity * Number(style.strokeOpacity) });
    Object.assign(context, { lineCap: style.strokeLinecap, lineJoin: style.strokeLinejoin });
    context.lineWidth = parseFloat(style.strokeWidth);
    context.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
    if (style.stroke !== "none") outline ? context.stroke(outline) : context.strokeText(text, x, y);
  }
  if (outline || text) (style.paintOrder.startsWith("stroke") ? [stroke, fill] : [fill, stroke]).forEach((it) => it());
  else for (const child of node.children) paintSvg(context, child);
  context.restore();
}

/** As large as fits in the middle of `room`. Call it once a frame has been painted. @param {CanvasRenderingContext2D} context @param {Pair} room */
export function paintStage(context, [across, down]) {
  const stage = $("#stage").getBoundingClientRect();
  const scale = Math.min(across / stage.width, down / stage.height);
  context.save();
  Object.assign(context, { fillStyle: colour("sunken") }).fillRect(0, 0, across, down);
  context.translate((across - scale * stage.width) / 2, (down - scale * stage.height) / 2);
  context.scale(scale, scale);
  context.beginPath();
  context.rect(1, 1, stage.width - 2, stage.height - 2); // Bokeh never clears the outermost half pixel
  context.clip();
  for (const layer of [...viewNow().canvases(), ...$$(LAYERS).filter(isShowing)]) {
    const { left, top, width, height } = layer.getBoundingClientRect();
    if (!(layer instanceof HTMLCanvasElement)) paintSvg(context, layer);
    else if (layer.width && layer.height) context.drawImage(layer, left - stage.left, top - stage.top, width, height);
  }
  context.restore();
}
