// A message that floats over the page stands where it covers no control and, if there is such a place, nothing that is being read.
import { $$ } from "#dashboard/ui/utilities/dom.js";

const CONTROLS = "button, a[href], input, select, textarea, summary, label.check, #hint:not(:empty), .notice";
const GAP_PX = 4;
/** How often it looks whether a control has come under it. */
const LOOK_MS = 400;

/** The boxes of those that are in the window. @param {string} selector @param {HTMLElement} message */
const boxesOf = (selector, message) =>
  $$(selector, $$("dialog:modal").at(-1) ?? document)
    .filter((it) => !message.contains(it))
    .map((it) => it.getBoundingClientRect())
    .filter((box) => box.width > 1 && box.bottom > 0 && box.top < innerHeight);

/** @param {number} from @param {number} size @param {number} low @param {number} high */
const shared = (from, size, low, high) => Math.max(0, Math.min(high, from + size) - Math.max(low, from));

/**
 * It stays where it is unless another place is better, of which it takes the highest, in the middle or else at a side.
 * @param {HTMLElement} message
 */
function moveClear(message) {
  const { left, top, width, height } = message.getBoundingClientRect();
  const [controls, watched] = [boxesOf(CONTROLS, message), boxesOf("#stage, .readouts, #asking, #free-body", message)];
  const [right, bottom] = [document.documentElement.clientWidth - width - GAP_PX, innerHeight - height - GAP_PX];
  const heights = [...controls, ...watched].flatMap((box) => [box.top - height - GAP_PX, box.bottom + GAP_PX]);
  const fitting = [...new Set([GAP_PX, ...heights, bottom])].filter((y) => y >= 0 && y <= bottom).sort((a, b) => a - b);
  const places = [[left, top], ...[(right + GAP_PX) / 2, right, GAP_PX].flatMap((x) => fitting.map((y) => [x, y]))];
  const [best] = places
    .map(([x, y]) => {
      const covered = [controls, watched].map((boxes) =>
        boxes.reduce((sum, it) => sum + shared(x, width, it.left, it.right) * shared(y, height, it.top, it.bottom), 0),
      );
      return { x, y, covered: covered.map(Math.round) };
    })
    .sort((one, other) => one.covered[0] - other.covered[0] || one.covered[1] - other.covered[1]);
  const [across = 0, down = 0] = message.style.translate.split(" ").filter(Boolean).map(parseFloat);
  message.style.translate = `${across + best.x - left}px ${down + best.y - top}px`;
}

/** For as long as the message shows. @param {HTMLElement} message */
export function keepClear(message) {
  message.style.translate = "";
  function look() {
    if (!message.isConnected || message.hidden) return;
    moveClear(message);
    setTimeout(look, LOOK_MS);
  }
  requestAnimationFrame(look);
}
