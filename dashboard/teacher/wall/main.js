// The tiles that `LiveWall` sends. Each has a board and a caption, which change apart.
import { onCue } from "#dashboard/ui/connection/components.js";
import { $, $$, el } from "#dashboard/ui/utilities/dom.js";
import { morph } from "#dashboard/ui/connection/morph.js";
import "#dashboard/teacher/wall/player.js";

/** Those that stay are not moved, so they keep the focus and a press that has begun. @param {number[]} order */
function arrange(order) {
  const ids = order.map((pupil) => `tile-${pupil}`);
  for (const tile of $$("#tiles > li")) if (!ids.includes(tile.id)) tile.remove();
  let following = $("#tiles").firstElementChild;
  for (const id of ids) {
    if (following?.id === id) following = following.nextElementSibling;
    else $("#tiles").insertBefore(el("li", { id }, el("div", { class: "board" }), el("div")), following);
  }
}

/** @param {Record<string, string>} markups By pupil. @param {number} place */
function fill(markups, place) {
  for (const [pupil, markup] of Object.entries(markups)) {
    const next = new DOMParser().parseFromString(`<div>${markup}</div>`, "text/html").body.children[0];
    morph($(`#tile-${pupil}`).children[place], next);
  }
}

onCue("tiles", ({ order, boards, captions }) => {
  if (order) arrange(order);
  fill(boards, 0);
  fill(captions, 1);
});
