// Bringing elements up to date in place, so that focus, typing, scrolling and a press that has begun all go on.

/** @type {WeakMap<Node, Node>} What each node was last made to match. */
const patterns = new WeakMap();
/** @type {Map<Node, {holds: number, next?: Node}>} Those left as they are for now, and what each has to match then. */
const held = new Map();

/** @param {Node} node */
const keyOf = (node) =>
  `${node.nodeName} ${node instanceof Element ? node.id || (node.getAttribute("data-key") ?? "") : ""}`;

/** The browser fills these itself. @param {Element} node */
const isOwn = (node) => node.localName.includes("-") || node.matches("[data-own], [data-root], textarea");

/** Only what differs from last time is touched, so what the browser has set stays. @param {Element} node @param {Element} next */
function morphAttributes(node, next) {
  const last = /** @type {Element | undefined} */ (patterns.get(node));
  for (const { name } of last?.attributes ?? []) if (!next.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of next.attributes) {
    if ((last ?? node).getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

/** Children are paired by tag and by `id` or `data-key`, and otherwise in order. @param {Element} parent @param {Element} next */
function morphChildren(parent, next) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of [...parent.childNodes].reverse()) {
    if (child instanceof Element && child.hasAttribute("data-floats")) continue; // top-dialog.js put it there.
    const key = keyOf(child);
    if (!spare.get(key)?.push(child)) spare.set(key, [child]);
  }
  const pairs = [...next.childNodes].map((wanted) => [
    spare.get(keyOf(wanted))?.pop() ?? document.importNode(wanted),
    wanted,
  ]);
  for (const stale of [...spare.values()].flat()) stale.remove();
  let following = parent.firstChild;
  for (const [child, wanted] of pairs) {
    // Moving an element takes the focus from it, so the text in its way is moved instead.
    while (child instanceof Element && following instanceof Text) following = following.nextSibling;
    if (child === following) following = child.nextSibling;
    else parent.insertBefore(child, following);
    morph(child, wanted);
  }
}

/** @param {Node} node @param {Node} next */
export function morph(node, next) {
  const waiting = held.get(node);
  if (waiting) return void (waiting.next = next);
  if (patterns.get(node)?.isEqualNode(next)) return;
  if (node instanceof Element && next instanceof Element) {
    morphAttributes(node, next);
    if (!isOwn(node)) morphChildren(node, next);
  } else node.nodeValue = next.nodeValue;
  patterns.set(node, next);
}

/** Leave an element as it is until each hold has had its `release`. @param {Element} node */
export function hold(node) {
  const { holds = 0, next } = held.get(node) ?? {};
  held.set(node, { holds: holds + 1, next });
}

/** @param {Element} node @returns {boolean} Whether it has now caught up with a change. */
export function release(node) {
  const waiting = held.get(node);
  if (!waiting || --waiting.holds > 0) return false;
  held.delete(node);
  if (waiting.next) morph(node, waiting.next);
  return Boolean(waiting.next);
}

/** @param {Node} node */
export const isHeld = (node) => [...held.keys()].some((it) => it.contains(node));
