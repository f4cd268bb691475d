// Panel's widgets and panes. Bokeh draws each in a hidden holder, from which it moves to the element that `place` made.
import { $$ } from "#dashboard/ui/utilities/dom.js";
import { markAsKnown } from "#dashboard/ui/internals.js";
import { paintFigure } from "#dashboard/ui/plots/plots.js";
import { onTheme } from "#dashboard/ui/frame/theme.js";

/** @type {BokehObject} */
let views = null;

/** The Bokeh view of what an element holds, once it has been drawn. @param {HTMLElement} place @returns {BokehObject} */
export const rootIn = (place) =>
  views?.roots.find((/** @type {BokehObject} */ it) => it.model.id === place.dataset.root);

export function placeRoots() {
  for (const place of $$("[data-root]")) {
    const view = rootIn(place);
    if (!view || view.el.parentElement === place) continue;
    place.replaceChildren(view.el);
    paintFigure(view.model);
    place.dispatchEvent(new Event("placed", { bubbles: true }));
  }
}

/** @param {BokehObject} sessionViews @param {HTMLElement} holder */
export function followRoots(sessionViews, holder) {
  views = sessionViews;
  const shared = sessionViews.roots[0].model.document;
  new MutationObserver(() => {
    markAsKnown(shared);
    placeRoots();
  }).observe(holder, { childList: true });
}

onTheme(() => $$(".plot[data-root]").forEach((place) => rootIn(place) && paintFigure(rootIn(place).model)));
