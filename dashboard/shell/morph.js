// Bringing elements up to date in place, so that focus, typing, scrolling and a press that has begun all go on.

/** @type {WeakMap<Node, Node>} What each node was last made to match. */
const patterns = new WeakMap();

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
    if (child === following) following = child.nextSibling;
    else parent.insertBefore(child, following);
    morph(child, wanted);
  }
}

/** @param {Node} node @param {Node} next */
export function morph(node, next) {
  if (patterns.get(node)?.isEqualNode(next)) return;
  if (node instanceof Element && next instanceof Element) {
    morphAttributes(node, next);
    if (!isOwn(node)) morphChildren(node, next);
  } else node.nodeValue = next.nodeValue;
  patterns.set(node, next);
}
