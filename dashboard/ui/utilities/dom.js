/**
 * @typedef {Record<string, any>} Attributes
 * @typedef {Node | string | null | undefined | false | Child[]} Child
 */

/**
 * An element that is known to be there.
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const $ = (selector, within = document) => /** @type {Kind} */ (within.querySelector(selector));

/**
 * @template {Element} [Kind=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} within
 */
export const $$ = (selector, within = document) => /** @type {Kind[]} */ ([...within.querySelectorAll(selector)]);

/** The data in a `<script type="application/json">`. @param {string} selector @param {ParentNode} within */
export const dataIn = (selector, within = document) => JSON.parse($(selector, within).textContent);

/** The nearest match at or above an event's target, across shadow roots. @param {Event} event @param {string} selector */
export const reached = (event, selector) =>
  /** @type {HTMLElement | undefined} */ (
    event.composedPath().find((node) => node instanceof Element && node.matches(selector))
  );

/** @template {Element} Kind @param {Kind} node @param {Attributes} attributes @param {Child[]} children */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") ? value != null : value != null && value !== false) {
      node.setAttribute(name, value);
    }
  }
  const flat = /** @type {(Node | string)[]} */ (children.flat(2));
  node.append(...flat.filter((child) => child || child === ""));
  return node;
}

/**
 * Make an element. Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const el = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", "aria-hidden": true },
    svg("use", { href: `${$("[data-icons]").dataset.icons}#${name}` }),
  );

/** Only when it differs, so that a frame which changes nothing costs no layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Element} node */
export const isShowing = (node) => node.getClientRects().length > 0;

/** Call `start` once, when the element is first laid out. @param {HTMLElement} node @param {() => unknown} start */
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
