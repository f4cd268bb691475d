// Dragging a section to another place. A finger drags by its number, so that the list can still be scrolled.
import { hold, release } from "#dashboard/ui/connection/morph.js";
import { act } from "#dashboard/ui/controls.js";
import { $, $$, reached } from "#dashboard/ui/utilities/dom.js";

const LEAST_DRAG_PX = 6;
const [EDGE_PX, SCROLL_PX] = [48, 14];

/** @param {PointerEvent} down */
export function dragSection(down) {
  const card = reached(down, "#sections > li");
  if (!card || down.button || !reached(down, down.pointerType === "mouse" ? ".board, .turn" : ".turn")) return;
  const [list, cards, listening] = [$("#sections"), $$("#sections > li"), new AbortController()];
  const [assignment, origin] = [Number($("#section-list").dataset.assignment), card.getBoundingClientRect()];
  const grasp = { x: down.clientX - origin.left, y: down.clientY - origin.top };
  let target = card;
  down.preventDefault();
  card.setPointerCapture(down.pointerId);
  hold(list);

  /** @param {PointerEvent} event */
  const move = ({ clientX: x, clientY: y }) => {
    if (!card.style.translate && Math.hypot(x - down.clientX, y - down.clientY) < LEAST_DRAG_PX) return;
    if (y < EDGE_PX || y > innerHeight - EDGE_PX) scrollBy(0, y < EDGE_PX ? -SCROLL_PX : SCROLL_PX);
    card.style.translate = "";
    const boxes = cards.map((it) => it.getBoundingClientRect());
    const distances = boxes.map((box) => Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y));
    const [from, to] = [cards.indexOf(card), distances.indexOf(Math.min(...distances))];
    card.style.translate = `${x - grasp.x - boxes[from].x}px ${y - grasp.y - boxes[from].y}px`;
    delete target.dataset.drop;
    target = cards[to];
    if (to !== from) target.dataset.drop = to < from ? "before" : "after";
  };
  /** @param {boolean} isDropped */
  const end = (isDropped) => {
    listening.abort();
    delete target.dataset.drop;
    card.style.translate = "";
    if (release(list)) list.dispatchEvent(new Event("painted", { bubbles: true }));
    const by = cards.indexOf(target) - cards.indexOf(card);
    if (isDropped && by) act("machine-player", { do: "drop", assignment, pupil: Number(card.dataset.key), by });
  };
  const { signal } = listening;
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", () => end(true), { signal });
  addEventListener("pointercancel", () => end(false), { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && end(false), { signal });
}
