import { $, reached } from "#dashboard/ui/utilities/dom.js";
import "#dashboard/ui/maths.js";

/** Escape puts the value in use back in a box whose text was refused. @param {KeyboardEvent} event */
function takeBack(event) {
  const box = /** @type {HTMLInputElement | undefined} */ (reached(event, "[data-in-use][aria-invalid=true]"));
  if (!box || event.key !== "Escape") return;
  box.value = box.dataset.inUse ?? "";
  for (const type of ["input", "change"]) box.dispatchEvent(new Event(type));
}

/** The lesson grows as its views arrive. Hold a linked section in view until the reader takes over. */
function holdLinkedSection() {
  const section = document.getElementById(location.hash.slice(1).split("?")[0]);
  if (!section?.matches(".lesson-part")) return;
  const growth = new ResizeObserver(() => section.scrollIntoView());
  growth.observe($("#carts"));
  for (const type of ["pointerdown", "keydown", "wheel", "focusin", "resize", "hashchange"]) {
    addEventListener(type, () => growth.disconnect(), { once: true, capture: true, passive: true });
  }
}

addEventListener("keydown", takeBack);
addEventListener("hashchange", holdLinkedSection);
holdLinkedSection();
