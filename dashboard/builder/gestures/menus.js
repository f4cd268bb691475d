// A `.menu` holds a button and the list of buttons that it unfolds. Older tablets have no `popover`.
import { $$, isShowing, reached } from "#dashboard/ui/utilities/dom.js";

/** @param {HTMLElement} menu */
function startMenu(menu) {
  const [opener, list] = $$(":scope > *", menu);
  /** @param {boolean} isOpen */
  function show(isOpen) {
    if (!isOpen && list.contains(document.activeElement)) opener.focus({ preventScroll: true });
    list.hidden = !isOpen;
    opener.setAttribute("aria-expanded", String(isOpen));
  }
  opener.addEventListener("click", () => show(Boolean(list.hidden)));
  // Before the button acts, so that a dialog which it opens gives the focus back to the opener.
  list.addEventListener("click", (event) => reached(event, "button, label") && show(false), true);
  for (const type of ["pointerdown", "focusin"])
    addEventListener(type, (event) => list.hidden || event.composedPath().includes(menu) || show(false));
  menu.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    const buttons = $$("button:enabled", list).filter(isShowing);
    const at = buttons.findIndex((button) => button === event.target);
    const to = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (to !== undefined) buttons.at(to % buttons.length)?.focus();
    else if (event.key === "Escape") show(false);
    else return;
    event.preventDefault();
  });
}

export const startMenus = () => $$(".menu").forEach(startMenu);
