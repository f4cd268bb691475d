// The module of every Component. Panel loads it apart from the page's own, so it hands its model over with an event.

/** @param {{model: Model, el: HTMLElement}} component */
export function render({ model, el }) {
  el.dispatchEvent(new CustomEvent("chainlab:component", { detail: model, bubbles: true, composed: true }));
}
