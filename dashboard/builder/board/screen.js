// What a lesson's step shows. An element with `data-needs="NAME"` goes while that is put away.
import { el } from "#dashboard/ui/utilities/dom.js";
import { bench } from "#dashboard/builder/board/state.js";

/** @param {string} name */
export const isAway = (name) => bench.scene.screen.away.includes(name);

/**
 * Call `react` now, and whenever another board or another screen is shown, with a text that tells them apart.
 * @param {(screen: Scene["screen"], key: string) => unknown} react
 */
export function onScreen(react) {
  let shown = "";
  bench.watch(["scene"], ({ scene }) => {
    const key = JSON.stringify([scene.board, scene.screen]);
    if (key !== shown) react(scene.screen, (shown = key));
  });
}

/** Call `fit` now, and whenever the frame changes. @param {() => unknown} fit */
export function onFrame(fit) {
  let shown = "";
  onScreen(({ frame }) => {
    if (shown !== JSON.stringify(frame)) fit();
    shown = JSON.stringify(frame);
  });
}

// A rule, so that it also holds for what a view draws later.
const rule = document.head.appendChild(el("style"));
onScreen(({ away }) => {
  rule.textContent = away.map((name) => `[data-needs="${name}"] { display: none !important; }`).join("");
});

// There are many ways into the editor, and it must stay shut to all.
bench.watch(["editor", "scene"], ({ editor }) => {
  if (editor && isAway(editor === "design" ? "gravity" : "values")) bench.set({ editor: "" });
});
