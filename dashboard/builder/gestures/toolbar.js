import { $, $$ } from "#dashboard/ui/utilities/dom.js";
import { reveal } from "#dashboard/ui/frame/tabs.js";
import { isAway, onScreen } from "#dashboard/builder/board/screen.js";
import { bench, select } from "#dashboard/builder/board/state.js";
import { tools } from "#dashboard/builder/gestures/state.js";
import { retrace } from "#dashboard/builder/board/component.js";

/** @param {HTMLElement} button @param {string} state @param {boolean} holds */
const say = (button, state, holds) => button.setAttribute(`aria-${state}`, String(holds));

/** The person's own tool and Snap come back as soon as a step allows them. */
function followStep() {
  let own = { tool: tools.tool, snap: tools.snap };
  let isRestricted = false;
  onScreen(({ away }) => {
    if (!isRestricted) own = { tool: tools.tool, snap: tools.snap };
    isRestricted = $$(".tools [data-needs]").some(({ dataset }) => away.includes(dataset.needs ?? ""));
    const tool = [own.tool, "transform", "move", "rotate", "scale", "select"].find((it) => !isAway(it)) ?? "";
    tools.set({ tool, snap: own.snap && !isAway("snap"), ...(isAway("add") && { placing: null }) });
    $(".menu:has(#transform)").hidden = $$("#transform-menu button").every(({ dataset }) =>
      isAway(dataset.needs ?? ""),
    );
  });
}

export function startToolbar() {
  followStep();
  /** @param {Bench["editor"]} editor */
  const toggleEditor = (editor) => bench.set({ editor: bench.editor === editor ? "" : editor });
  for (const button of $$("[data-tool]")) {
    button.addEventListener("click", () => tools.set({ tool: button.dataset.tool, placing: null }));
    tools.watch(["tool"], ({ tool }) => say(button, "pressed", tool === button.dataset.tool));
  }
  // The folded control shows the tool that is in use.
  tools.watch(["tool"], ({ tool }) =>
    $("#transform").replaceChildren(...$(`#tool-${tool || "transform"}`).cloneNode(true).childNodes),
  );
  $("#values").addEventListener("click", () => {
    if (!bench.selected && !bench.editor) select([bench.selection[0] ?? bench.followed ?? []].flat());
    toggleEditor("selection");
  });
  $("#gravity").addEventListener("click", () => toggleEditor("design"));
  $("#undo").addEventListener("click", () => retrace("undo"));
  $("#redo").addEventListener("click", () => retrace("redo"));
  $("#snap").addEventListener("click", () => tools.set({ snap: !tools.snap }));
  $("#fit").addEventListener("click", () => bench.view?.fit());
  $("#keys").addEventListener("click", () => reveal($("#shortcuts")));

  tools.watch(["snap"], ({ snap }) => say($("#snap"), "pressed", snap));
  bench.watch(["editor"], ({ editor }) => {
    say($("#values"), "expanded", editor === "selection");
    say($("#gravity"), "expanded", editor === "design");
  });
  // Not `disabled`, which would drop the focus of someone who undoes to the start by keyboard.
  bench.watch(["scene"], ({ scene }) => {
    say($("#undo"), "disabled", !scene.canUndo);
    say($("#redo"), "disabled", !scene.canRedo);
    if (scene.canUndo || scene.canRedo) $(".tools").classList.remove("before-first-edit");
  });
}
