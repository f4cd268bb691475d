// Small pictures of hand-ins: a board as the run left it, with its trail; or two carts, before and after.
import { el, svg } from "#dashboard/shell/dom.js";
import { ask } from "#dashboard/shell/server.js";
import { BOARD } from "#dashboard/board/state.js";
import { polyline, thumbnail } from "#dashboard/board/thumbnail.js";

function boardPicture({ things, trail, poses }) {
  const board = thumbnail(things, new Map(poses));
  board.append(polyline(trail, { class: "hand-in-trail" }));
  return board;
}

function cartsPicture({ inputs, before, after }) {
  const fastest = Math.max(...[...before, ...after].map(Math.abs));
  const cart = (name, x, y, velocity, mass) => {
    const reach = Math.sign(velocity) * (30 + (150 * Math.abs(velocity)) / fastest);
    const head = -Math.sign(velocity) * 22;
    return svg(
      "g",
      { class: `cart-${name.toLowerCase()}`, transform: `translate(${x} ${y})` },
      svg("rect", { x: -150, width: 300, height: 100, rx: 16 }),
      svg("text", { y: 68 }, `${name}  ${Number(mass.toPrecision(3))} kg`),
      velocity !== 0 && svg("path", { d: `M0 -42h${reach}m${head} -18l${-head} 18l${head} 18` }),
    );
  };
  const row = (title, y, [a, b]) => [
    svg("text", { class: "moment", x: 30, y: y + 66 }, title),
    cart("A", 420, y, a, inputs.mass_a),
    cart("B", 790, y, b, inputs.mass_b),
  ];
  const frame = {
    class: "thumbnail carts-picture",
    viewBox: `0 0 ${BOARD.WIDTH} ${BOARD.HEIGHT}`,
    "aria-hidden": true,
  };
  return svg("svg", frame, row("Before", 140, before), row("After", 420, after));
}

export function picture(found) {
  if (found.damaged) return el("span", { class: "damaged" }, "This hand-in cannot be read.");
  return (found.things ? boardPicture : cartsPicture)(found);
}

let batch = null;

/** What `picture` takes, for a hand-in; undefined if it was deleted. Those asked for together share a request. */
export async function fetchPicture(id) {
  if (!batch) {
    const ids = [];
    const found = Promise.resolve().then(() => {
      batch = null;
      return ask("teacher.pictures", { ids });
    });
    batch = { ids, found };
  }
  batch.ids.push(id);
  return (await batch.found).find((found) => found.id === id);
}
