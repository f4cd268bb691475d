// Two carts and their arrows, before and after, in the units of each scene's viewBox.
import { $, $$, setText } from "#dashboard/shell/dom.js";
import { lab } from "#dashboard/carts/state.js";

const APART = { a: 120, b: 360 };
const TOGETHER = { a: 190, b: 290 };
const MIDDLE = 240;
const [ARROW_Y, HEAD, LONGEST] = [21, 16, 210];
const FAST = 5;

/** The speed of a full-length arrow. Below FAST m/s the longest arrow grows with its slider, yet is never tiny. */
const fullScale = (fastest) => Math.max(fastest, Math.sqrt(FAST * fastest)) || FAST;

/** The slowest cart still gets an arrowhead. */
function arrow(centre, direction, share) {
  const length = Math.max(HEAD, LONGEST * share);
  const [tail, neck, tip] = [-length / 2, length / 2 - HEAD, length / 2].map((x) => centre + direction * x);
  return `M${tail} ${ARROW_Y - 4}H${neck}v-8L${tip} ${ARROW_Y}L${neck} ${ARROW_Y + 12}v-8H${tail}z`;
}

function drawScene(scene, carts, stuck, scale) {
  scene.classList.toggle("stuck", stuck);
  for (const [who, { direction, speed, words }] of Object.entries(carts)) {
    const cart = $(`[data-cart=${who}]`, scene);
    const x = (stuck ? TOGETHER : APART)[who];
    cart.setAttribute("transform", `translate(${x})`);
    // Stuck carts share one arrow, over the pair.
    const hasArrow = direction !== 0 && !(stuck && who === "b");
    $(".arrow", cart).setAttribute("d", hasArrow ? arrow(stuck ? MIDDLE - x : 0, direction, speed / scale) : "");
    setText($(".still", cart), direction === 0 ? "stopped" : "");
    setText($(`[data-words=${who}]`, scene), words);
  }
}

export function startSchematic() {
  lab.watch(["view"], ({ view }) => {
    if (!view) return;
    const speeds = Object.values(view.motion).flatMap(({ a, b }) => [a.speed, b.speed]);
    for (const scene of $$("#cart-lab .cart-scene")) {
      const { moment } = scene.dataset;
      drawScene(scene, view.motion[moment], view.stuck && moment === "after", fullScale(Math.max(...speeds)));
    }
    setText($("#cart-lab .cart-scene[data-moment=after] h3"), view.collides ? "After" : "After: no change");
  });
}
