// Fullscreen: for a projector, with the question and a chart beside the board, or for building, with the tools.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $, $$, isShowing } from "#dashboard/ui/utilities/dom.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";
import { createStore } from "#dashboard/ui/utilities/store.js";
import { chooseTab } from "#dashboard/ui/frame/tabs.js";
import { isAway, onScreen } from "#dashboard/builder/board/screen.js";
import { bench } from "#dashboard/builder/board/state.js";
import { instruments } from "#dashboard/builder/instruments/state.js";

const WITH_TOOLS = "chainlab.fullscreen-tools";
/** The window in which words have their usual size. */
const USUAL = { width: 1060, height: 600 };
const [LEAST_MAGNIFIED, MOST_MAGNIFIED] = [1.15, 3.6];

const [builder, viewer] = [$("#builder"), $("#viewer")];
/** Room for something beside the board. */
const roomy = matchMedia("(min-width: 900px) and (min-height: 540px) and (orientation: landscape)");
/** `beside` is the one of the side's buttons that was chosen. */
const screen = createStore({ isFilled: false, withTools: recall(WITH_TOOLS) === "true", beside: "" });
/** These are taken from the toolbar while it is away. Each has a marker there. */
const borrowed = $$("#view-3d, #follow").map((button) => ({ button, marker: new Comment() }));
/** The drawer's tab that was open before the energy was shown. @type {Element | undefined} */
let ownTab;

export const isFilled = () => screen.isFilled;

/**
 * The viewer fills the window by CSS, which works on every phone; where it can, the window fills the screen too.
 * @param {boolean} filled
 */
export function fillScreen(filled) {
  if (filled === screen.isFilled) return;
  screen.set({ isFilled: filled });
  if (filled) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  $("#stage").focus({ preventScroll: true });
}

/** The choice, or else the first that this step has. @param {boolean} isProjected */
function showBeside(isProjected) {
  const buttons = $$("#beside-board button");
  $("[data-shows=results]").hidden = !bench.scene.screen.practical;
  $("[data-shows=forces]").hidden = !instruments.forces;
  const offered = buttons.filter(({ hidden, dataset }) => !hidden && !isAway(dataset.needs ?? ""));
  const chosen = offered.find(({ dataset }) => dataset.shows === screen.beside) ?? offered[0];
  for (const button of buttons) button.setAttribute("aria-pressed", String(button === chosen));
  $("#beside-board").hidden = offered.length < 2;
  builder.dataset.beside = (isProjected && chosen?.dataset.shows) || "";
  const isEnergy = builder.dataset.beside === "energy";
  if (isEnergy) ownTab ??= $("#drawer > [data-tab]:not([hidden])");
  if (ownTab) chooseTab(isEnergy ? $("#energy") : ownTab);
  if (!isEnergy) ownTab = undefined;
}

function layOut() {
  const isProjected = screen.isFilled && roomy.matches && !screen.withTools;
  viewer.classList.toggle("filled", screen.isFilled);
  $("#fullscreen").setAttribute("aria-pressed", String(screen.isFilled));
  $("#with-tools").hidden = !roomy.matches;
  $("#with-tools").setAttribute("aria-pressed", String(screen.withTools));
  if (isProjected !== builder.classList.contains("projected")) {
    builder.classList.toggle("projected", isProjected);
    if (isProjected) bench.set({ editor: "" });
    for (const { button, marker } of borrowed) {
      (isProjected ? button : marker).replaceWith(isProjected ? marker : button);
      if (isProjected) $("#with-tools").before(button);
    }
  }
  showBeside(isProjected);
  const fits = Math.min(innerWidth / USUAL.width, innerHeight / USUAL.height);
  const magnified = isProjected ? clamp(fits, LEAST_MAGNIFIED, MOST_MAGNIFIED) : 1;
  if (magnified !== bench.magnified) document.documentElement.style.setProperty("--magnified", String(magnified));
  bench.set({ magnified });
}

export function startFullscreen() {
  screen.watch(["isFilled", "withTools", "beside"], layOut);
  onScreen(layOut);
  instruments.watch(["forces"], layOut);
  addEventListener("resize", layOut);
  $("#fullscreen").addEventListener("click", () => fillScreen(!screen.isFilled));
  $("#leave-fullscreen").addEventListener("click", () => fillScreen(false));
  $("#with-tools").addEventListener("click", () => {
    screen.set({ withTools: !screen.withTools });
    remember(WITH_TOOLS, String(screen.withTools));
  });
  for (const button of $$("#beside-board button"))
    button.addEventListener("click", () => screen.set({ beside: button.dataset.shows }));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || fillScreen(false));
  // A step with no board, or in the cart lab, would leave no way out.
  new ResizeObserver(() => isShowing(viewer) || requestAnimationFrame(() => fillScreen(false))).observe(viewer);
}
