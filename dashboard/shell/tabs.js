// A `[role=tablist][data-panels=ID]` gets a tab for each `[data-tab="Label"]` child of the element with that id.
import { $, $$, el } from "#dashboard/shell/dom.js";

/** Open every tab that an element lies in. */
export function reveal(node) {
  for (let panel = node.closest("[data-tab]"); panel; panel = panel.parentElement.closest("[data-tab]")) {
    for (const sibling of $$(":scope > [data-tab]", panel.parentElement)) {
      const tab = $(`#${sibling.id}-tab`);
      sibling.hidden = sibling !== panel;
      tab.setAttribute("aria-selected", sibling === panel);
      tab.tabIndex = sibling === panel ? 0 : -1;
    }
  }
}

function buildTabs(list) {
  const panels = $$(":scope > [data-tab]", $(`#${list.dataset.panels}`));
  panels.forEach((panel, index) => {
    const onkeydown = (event) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      reveal(panels.at(to % panels.length));
      $("[aria-selected=true]", list).focus();
    };
    const id = `${panel.id}-tab`;
    const attributes = { id, role: "tab", "aria-controls": panel.id, "aria-selected": index === 0 };
    list.append(
      el(
        "button",
        { ...attributes, tabindex: index ? -1 : 0, onclick: () => reveal(panel), onkeydown },
        panel.dataset.tab,
      ),
    );
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", id);
    panel.hidden = index > 0;
  });
}

/** A link to `#some-id` opens the tab that holds it. What follows a `?` in the fragment is left to the feature. */
function followLink() {
  const target = document.getElementById(location.hash.slice(1).split("?")[0]);
  if (!target) return;
  reveal(target);
  target.scrollIntoView();
}

export function startTabs() {
  $$("[role=tablist][data-panels]").forEach(buildTabs);
  addEventListener("hashchange", followLink);
  followLink();
}

/** Call `update` whenever a tab's panel opens. The returned function calls it too, but only while the panel is open. */
export function whileOpen(panel, update) {
  const updateIfOpen = () => panel.hidden || update();
  new MutationObserver(updateIfOpen).observe(panel, { attributeFilter: ["hidden"] });
  return updateIfOpen;
}
