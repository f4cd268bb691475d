export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") ? value != null : value != null && value !== false) {
      node.setAttribute(name, value);
    }
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

/** Make an element. Strings among the children become text, never markup. */
export const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `assets/shell/icons.svg#${name}` }));

/** Set text only when it differs, so that a frame which changes nothing costs no layout. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Call `start` once, when the element is first laid out: hidden tabs cost nothing until they are opened. */
export function whenShown(node, start) {
  const observer = new ResizeObserver(() => {
    if (node.offsetWidth === 0) return;
    observer.disconnect();
    requestAnimationFrame(() => start());
  });
  observer.observe(node);
}

/** A random id. `crypto.randomUUID` is missing on a classroom's plain-HTTP address. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
