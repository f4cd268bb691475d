// Panel's widgets and panes. Bokeh draws each in a hidden holder, from which it moves to the element that `place` made.
import { onNews } from "#dashboard/shell/components.js";
import { $$ } from "#dashboard/shell/dom.js";
import { markAsKnown, mendTableRoles } from "#dashboard/shell/internals.js";
import { paintFigure } from "#dashboard/shell/plots.js";
import { onTheme } from "#dashboard/shell/theme.js";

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
    mendTableRoles(view);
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

/** @returns {BokehObject[]} */
const figures = () => $$(".plot[data-root]").flatMap((place) => rootIn(place)?.model ?? []);
/** Each figure's list of renderers, once it has been painted. A figure that gets new glyphs has a new list. */
const painted = new WeakSet();

onTheme(() => figures().forEach(paintFigure));
onNews(() => {
  for (const figure of figures().filter(({ renderers }) => !painted.has(renderers))) {
    painted.add(figure.renderers);
    paintFigure(figure);
  }
});
