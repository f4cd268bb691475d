// A `[role=tablist][data-panels=ID]` gets a tab for each `[data-tab="Label"]` child of the element with that id.
// A `button[data-opens=ID]` opens the dialog or the tab with that id.
import { $, $$, el, isShowing, reached } from "#dashboard/ui/utilities/dom.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";

const OPEN_TABS = "chainlab.open-tabs";

/** Show a panel in place of its neighbours. @param {Element} panel */
export function chooseTab(panel) {
  for (const sibling of $$(":scope > [data-tab]", /** @type {HTMLElement} */ (panel.parentElement))) {
    const tab = $(`#${sibling.id}-tab`);
    sibling.hidden = sibling !== panel;
    tab.setAttribute("aria-selected", String(sibling === panel));
    tab.tabIndex = sibling === panel ? 0 : -1;
  }
}

/** Open every tab that an element lies in, and its dialog. @param {HTMLElement} node */
export function reveal(node) {
  for (
    let panel = node.closest("[data-tab]");
    panel?.parentElement;
    panel = panel.parentElement.closest("[data-tab]")
  ) {
    if (getComputedStyle($(`#${panel.id}-tab`)).display !== "none" || !panel.hasAttribute("data-needs"))
      chooseTab(panel);
  }
  const open = $$("[data-tab]:not([hidden])").map(({ id }) => id);
  remember(OPEN_TABS, open.join(), "sessionStorage");
  const dialog = node.closest("dialog");
  if (dialog && !dialog.open) dialog.showModal();
}

/** @param {HTMLElement} list */
function buildTabs(list) {
  const panels = $$(":scope > [data-tab]", $(`#${list.dataset.panels}`));
  panels.forEach((panel, index) => {
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      const offered = panels.filter(({ id }) => isShowing($(`#${id}-tab`)));
      const at = offered.indexOf(panel);
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      reveal(offered[(to + offered.length) % offered.length]);
      $("[aria-selected=true]", list).focus();
    };
    const id = `${panel.id}-tab`;
    const attributes = { id, role: "tab", "aria-controls": panel.id, "aria-selected": index === 0 };
    const events = { onclick: () => reveal(panel), onkeydown };
    const { tab, needs } = panel.dataset;
    list.append(el("button", { ...attributes, tabindex: index ? -1 : 0, "data-needs": needs, ...events }, tab));
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", id);
    panel.hidden = index > 0;
  });
}

/** A link to `#some-id` opens the tab that holds it. What follows a `?` in the fragment is for the server. */
function followLink() {
  const target = document.getElementById(location.hash.slice(1).split("?")[0]);
  if (!target?.closest("[data-tab]") || target.closest("dialog")) return;
  reveal(target);
  target.scrollIntoView();
}

/** How many tabs hold it, itself included. @param {Element | null | undefined} panel @returns {number} */
const depthOf = (panel) => (panel ? 1 + depthOf(panel.parentElement?.closest("[data-tab]")) : 0);

/** A reload shows the tabs that were open. The innermost go first, since opening one opens its holders. */
function reopenTabs() {
  const panels = (recall(OPEN_TABS, "sessionStorage") ?? "")
    .split(",")
    .flatMap((id) => document.getElementById(id) ?? []);
  panels.sort((one, other) => depthOf(other) - depthOf(one)).forEach(reveal);
  return panels.length > 0;
}

export function startTabs() {
  $$("[role=tablist][data-panels]").forEach(buildTabs);
  addEventListener("hashchange", followLink);
  addEventListener("click", (event) => {
    const opened = reached(event, "[data-opens]")?.dataset.opens;
    if (!opened) return;
    reveal($(`#${opened}`));
    if ($(`#${opened}`).matches("dialog")) return;
    $(`#${opened}-tab`).focus({ preventScroll: true });
    $(`#${opened}`).scrollIntoView({ block: "nearest", behavior: "smooth" });
  });
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type !== "reload" || !reopenTabs()) followLink();
}
