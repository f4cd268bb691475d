const MARGIN_PX = 6;

/** Let a popup be dragged by its handle, and keep it inside its parent whatever the size of either. */
export function makeMovable(popup, handle) {
  const parent = popup.parentElement;
  let wanted = { x: 0, y: 0 };
  let grip = null;

  function place() {
    const held = (value, room) => `${Math.max(Math.min(value, room - MARGIN_PX), MARGIN_PX)}px`;
    popup.style.left = held(wanted.x, parent.clientWidth - popup.offsetWidth);
    popup.style.top = held(wanted.y, parent.clientHeight - popup.offsetHeight);
  }

  handle.addEventListener("pointerdown", (event) => {
    if (event.target.closest("button")) return;
    handle.setPointerCapture(event.pointerId);
    grip = { x: event.clientX - popup.offsetLeft, y: event.clientY - popup.offsetTop };
  });
  handle.addEventListener("pointermove", (event) => {
    if (!grip) return;
    wanted = { x: event.clientX - grip.x, y: event.clientY - grip.y };
    place();
  });
  handle.addEventListener("lostpointercapture", () => (grip = null));
  const sizes = new ResizeObserver(place);
  sizes.observe(parent);
  sizes.observe(popup);

  return {
    /** Go to the side of the parent that leaves this point in sight. */
    openAwayFrom(point) {
      wanted = { x: point?.x > parent.clientWidth / 2 ? 0 : Infinity, y: 0 };
      place();
    },
  };
}
