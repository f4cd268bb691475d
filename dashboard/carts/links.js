// A link carries the inputs after its fragment: #what-are-we-trying-to-do?mass-a=1&velocity-b=-2
import { $ } from "#dashboard/shell/dom.js";
import { notify } from "#dashboard/shell/notices.js";
import { shareLink } from "#dashboard/shell/sharing.js";
import { enter, goodInputs } from "#dashboard/carts/inputs.js";
import { settled, START } from "#dashboard/carts/state.js";

const dashed = (name) => name.replace("_", "-");

function followLink() {
  const [, section, query] = location.hash.match(/^#([^?]*)\?(.+)/) ?? [];
  if (!query || !document.getElementById(section)?.closest("#carts")) return;
  const typed = { ...START };
  const seen = new Set();
  for (const [key, text] of new URLSearchParams(query)) {
    const name = key.replace("-", "_");
    if (!Object.hasOwn(START, name) || seen.has(name)) {
      const known = Object.keys(START).map(dashed).join(", ");
      const cause = seen.has(name) ? "twice" : `but the lab has only ${known}`;
      return notify(`The link's values were not used: it gives "${key.slice(0, 40)}" ${cause}.`, { problem: true });
    }
    seen.add(name);
    typed[name] = text.slice(0, 100);
  }
  enter(typed);
}

async function copyLink() {
  await settled();
  const inputs = goodInputs();
  if (!inputs) return;
  const query = new URLSearchParams(Object.entries(inputs).map(([name, text]) => [dashed(name), text]));
  shareLink($("#cart-link-text"), `what-are-we-trying-to-do?${query}`);
}

/** The lesson grows as its formulas and trials arrive. Hold a linked section in view until the reader takes over. */
function holdLinkedSection() {
  const section = document.getElementById(location.hash.slice(1).split("?")[0]);
  if (!section?.matches(".lesson-part")) return;
  const growth = new ResizeObserver(() => section.scrollIntoView());
  growth.observe($("#carts"));
  for (const type of ["pointerdown", "keydown", "wheel", "focusin", "resize", "hashchange"]) {
    addEventListener(type, () => growth.disconnect(), { once: true, capture: true, passive: true });
  }
}

export function startLinks() {
  addEventListener("hashchange", holdLinkedSection);
  holdLinkedSection();
  addEventListener("hashchange", followLink);
  followLink();
  $("#cart-link").addEventListener("click", copyLink);
}
