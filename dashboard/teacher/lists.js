// Lists that change while the teacher is using them: what has not changed is left alone, with its focus.
import { el } from "#dashboard/shell/dom.js";

const drawnFrom = new WeakMap();

/** Give a parent one child an item, in order. `draw` is called only for an item that is new or differs. */
export function showKeyed(parent, items, draw) {
  const present = new Map([...parent.children].map((child) => [drawnFrom.get(child), child]));
  const children = items.map((item) => {
    const key = JSON.stringify(item);
    const child = present.get(key) ?? draw(item);
    present.delete(key);
    drawnFrom.set(child, key);
    return child;
  });
  for (const stale of present.values()) stale.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** `options` are `[value, text]`. */
export function setOptions(select, options, chosen) {
  showKeyed(select, options, ([value, text]) => el("option", { value }, text));
  if (select.value !== String(chosen)) select.value = chosen;
}
