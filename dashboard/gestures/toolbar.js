import { $, $$ } from "#dashboard/shell/dom.js";
import { bench, select } from "#dashboard/board/state.js";
import { tools } from "#dashboard/gestures/state.js";
import { retrace } from "#dashboard/board/component.js";

/** The viewer fills the window by CSS, which works on every phone; where it can, the window fills the screen too. */
export function fillScreen(filled) {
  $("#viewer").classList.toggle("filled", filled);
  $("#fullscreen").setAttribute("aria-pressed", filled);
  if (filled) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function startToolbar() {
  const toggleEditor = (editor) => bench.set({ editor: bench.editor === editor ? "" : editor });
  for (const button of $$("[data-tool]")) {
    button.addEventListener("click", () => tools.set({ tool: button.dataset.tool, placing: null, paletteOpen: false }));
    tools.watch(["tool"], ({ tool }) => button.setAttribute("aria-pressed", tool === button.dataset.tool));
  }
  $("#values").addEventListener("click", () => {
    if (!bench.selected && !bench.editor) select([bench.selection[0] ?? bench.followed].filter(Boolean));
    toggleEditor("selection");
  });
  $("#gravity").addEventListener("click", () => toggleEditor("design"));
  $("#undo").addEventListener("click", () => retrace("undo"));
  $("#redo").addEventListener("click", () => retrace("redo"));
  $("#snap").addEventListener("click", () => tools.set({ snap: !tools.snap }));
  $("#fit").addEventListener("click", () => bench.view?.fit());
  $("#fullscreen").addEventListener("click", () => fillScreen(!$("#viewer").classList.contains("filled")));
  $("#keys").addEventListener("click", () => $("#shortcuts").showModal());
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || fillScreen(false));

  tools.watch(["snap"], ({ snap }) => $("#snap").setAttribute("aria-pressed", snap));
  bench.watch(["editor"], ({ editor }) => {
    $("#values").setAttribute("aria-expanded", editor === "selection");
    $("#gravity").setAttribute("aria-expanded", editor === "design");
  });
  // Not `disabled`, which would drop the focus of someone who undoes to the start by keyboard.
  bench.watch(["scene"], ({ scene }) => {
    $("#undo").setAttribute("aria-disabled", !scene?.canUndo);
    $("#redo").setAttribute("aria-disabled", !scene?.canRedo);
  });
}
