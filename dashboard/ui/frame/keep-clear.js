// A message that floats over the page stands where it covers no control and, if there is such a place, nothing that is being read.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { $$ } from "#dashboard/ui/utilities/dom.js";
import { topDialog } from "#dashboard/ui/frame/top-dialog.js";

const CONTROLS = "button, a[href], input, select, textarea, summary, label.check, #hint:not(:empty), .notice";
const GAP_PX = 4;
/** How often it looks whether a control has come under it. */
const LOOK_MS = 400;
const AFTER_SCROLL_MS = 120;

/** The boxes of those that are in the window. @param {string} selector @param {HTMLElement} message */
const boxesOf = (selector, message) =>
  $$(selector, topDialog() ?? document)
    .filter((it) => !message.contains(it))
    .map((it) => it.getBoundingClientRect())
    .filter((box) => box.width > 1 && box.bottom > 0 && box.top < innerHeight);

/** @param {number} from @param {number} size @param {number} low @param {number} high */
const shared = (from, size, low, high) => Math.max(0, Math.min(high, from + size) - Math.max(low, from));

/**
 * It stays where it is unless another place is better, of which it takes the highest, in the middle or else at a side.
 * @param {Pick<DOMRect, "left" | "top" | "width" | "height">} message
 * @param {Pair} room The window, which may have shrunk or been turned since it was placed.
 * @param {Box[]} controls @param {Box[]} watched
 */
export function clearPlace({ left, top, width, height }, room, controls, watched) {
  const [right, bottom] = [room[0] - width - GAP_PX, room[1] - height - GAP_PX].map((it) => Math.max(it, GAP_PX));
  const heights = [...controls, ...watched].flatMap((box) => [box.top - height - GAP_PX, box.bottom + GAP_PX]);
  const fitting = [...new Set([GAP_PX, ...heights, bottom])].filter((y) => y >= 0 && y <= bottom).sort((a, b) => a - b);
  const others = [(right + GAP_PX) / 2, right, GAP_PX].flatMap((x) => fitting.map((y) => [x, y]));
  const [best] = [[clamp(left, 0, right), clamp(top, 0, bottom)], ...others]
    .map(([x, y]) => {
      const covered = [controls, watched].map((boxes) =>
        boxes.reduce((sum, it) => sum + shared(x, width, it.left, it.right) * shared(y, height, it.top, it.bottom), 0),
      );
      return { x, y, covered: covered.map(Math.round) };
    })
    .sort((one, other) => one.covered[0] - other.covered[0] || one.covered[1] - other.covered[1]);
  return { x: best.x, y: best.y };
}

/** @param {HTMLElement} message */
function moveClear(message) {
  const box = message.getBoundingClientRect();
  const [controls, watched] = [boxesOf(CONTROLS, message), boxesOf("#stage, .readouts, #asking, #free-body", message)];
  const { x, y } = clearPlace(box, [document.documentElement.clientWidth, innerHeight], controls, watched);
  const [across = 0, down = 0] = message.style.translate.split(" ").filter(Boolean).map(parseFloat);
  message.style.translate = `${across + x - box.left}px ${down + y - box.top}px`;
}

/** For as long as the message shows. It waits while the page scrolls or its button is aimed at. @param {HTMLElement} message */
export function keepClear(message) {
  message.style.translate = "";
  let timer = 0;
  /** @param {number} ms */
  function lookIn(ms) {
    clearTimeout(timer);
    timer = setTimeout(look, ms);
  }
  const scrolled = () => lookIn(AFTER_SCROLL_MS);
  function look() {
    if (!message.isConnected || message.hidden) return removeEventListener("scroll", scrolled);
    if (!timer || !message.matches(":hover")) moveClear(message);
    lookIn(LOOK_MS);
  }
  requestAnimationFrame(() => {
    addEventListener("scroll", scrolled);
    look();
  });
}
