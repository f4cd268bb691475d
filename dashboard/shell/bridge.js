// Panel loads this file apart from the page's own modules, so it hands its model over with an event.
export function render({ model, el }) {
  el.dispatchEvent(new CustomEvent("chainlab:bridge", { detail: { model }, bubbles: true, composed: true }));
}
