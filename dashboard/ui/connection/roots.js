// Panel's widgets and panes. Bokeh draws each in a hidden holder, from which it moves to the element that `place` made.
import { $$ } from "#dashboard/ui/utilities/dom.js";
import { paintFigure } from "#dashboard/ui/plots/plots.js";
import { onTheme } from "#dashboard/ui/frame/theme.js";

/** @type {Embedded | null} */
let session = null;

/** The Bokeh view of what an element holds, once it has been drawn. @param {HTMLElement} place @returns {BokehObject} */
export const rootIn = (place) => session?.rootView(place.dataset.root);

export function placeRoots() {
  for (const place of $$("[data-root]")) {
    const view = rootIn(place);
    if (!view || view.el.parentElement === place) continue;
    place.replaceChildren(view.el);
    paintFigure(view.model);
    place.dispatchEvent(new Event("placed", { bubbles: true }));
  }
}

/** @param {Embedded} embedded @param {HTMLElement} holder */
export function followRoots(embedded, holder) {
  session = embedded;
  new MutationObserver(() => {
    embedded.markAsKnown();
    placeRoots();
  }).observe(holder, { childList: true });
}

onTheme(() => $$(".plot[data-root]").forEach((place) => rootIn(place) && paintFigure(rootIn(place).model)));
