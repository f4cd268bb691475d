// Switching between the views. The design, run, playhead and selection belong to neither, so they stay.
import { $ } from "#dashboard/ui/utilities/dom.js";
import { loadLibraries, NOT_LOADED } from "#dashboard/ui/utilities/libraries.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { notify } from "#dashboard/ui/frame/notices.js";
import { unpack } from "#dashboard/builder/board/unpacking.js";
import { isAway, onScreen } from "#dashboard/builder/board/screen.js";
import { bench, viewNow } from "#dashboard/builder/board/state.js";
import { createBoard3d } from "#dashboard/builder/view3d/board3d.js";

const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;

const button = $("#view-3d");
let [flat, spatial] = /** @type {(View | null)[]} */ ([null, null]);

/** @param {View} view */
function show(view) {
  viewNow().node.hidden = true;
  view.node.hidden = false;
  button.setAttribute("aria-pressed", String(view !== flat));
  bench.set({ view });
}

/** The name of what draws WebGL here, or null if nothing does. */
function webGlRenderer() {
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) return null;
  const info = context.getExtension("WEBGL_debug_renderer_info");
  const name = context.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
  context.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}

function lose() {
  spatial = null;
  if (!flat || bench.view === flat) return;
  show(flat);
  notify(_("The 3D view stopped working, so this is the 2D view. Nothing is lost."), { problem: true });
}

const fetchSolids = async () => unpack(await (await fetch("assets/solids.bin")).arrayBuffer());

async function open3d() {
  const renderer = webGlRenderer();
  if (renderer === null)
    return notify(_("This browser cannot show 3D (it has no WebGL). Everything works in 2D."), { problem: true });
  button.setAttribute("aria-busy", "true");
  try {
    const [solids] = await Promise.all([fetchSolids(), loadLibraries("vtk")]).catch(() => []);
    if (!solids) return notify(NOT_LOADED, { problem: true });
    // The camera needs the size of a stage that is showing.
    if ($("#builder").hidden || isAway("3d")) return;
    $("#board-3d").hidden = false;
    spatial = createBoard3d(solids, $("#board-3d"), { software: SOFTWARE.test(renderer), onLost: lose });
    show(spatial);
  } finally {
    button.removeAttribute("aria-busy");
    $("#board-3d").hidden = bench.view === flat;
  }
}

button.addEventListener("click", () => {
  flat ??= bench.view;
  if (!flat || button.hasAttribute("aria-busy")) return;
  return bench.view !== flat ? show(flat) : spatial ? show(spatial) : open3d();
});

let wasPutAway = false;
onScreen(() => {
  if (!flat || !spatial) return;
  if (isAway("3d")) wasPutAway ||= bench.view === spatial;
  if (wasPutAway) show(isAway("3d") ? flat : spatial);
  wasPutAway &&= isAway("3d");
});
