// The names and padlocks of the parts in a picture that is to be printed.
import { svg } from "#dashboard/ui/utilities/dom.js";
import { kindOf } from "#dashboard/builder/board/blueprints.js";
import { labelSpace } from "#dashboard/builder/board/label-space.js";
import { PADLOCK } from "#dashboard/builder/board/locks.js";
import { placeName, shortened, usualPlace } from "#dashboard/builder/board/name-places.js";
import { allPieces } from "#dashboard/builder/board/shapes.js";

/** In units of a line of text. */
const [LINES_ACROSS, LETTER, PADLOCK_WIDE] = [30, 0.52, 0.9];
/** Of more parts of one kind than this, such as a row of tiles, only the first and the last are named. */
const MOST_OF_A_KIND = 5;

/**
 * @param {Thing[]} things @param {{id: string, name: string, locked: boolean}[]} names In the same order.
 * @param {Box} box What the picture shows.
 */
export function nameNodes(things, names, box) {
  const line = (box.right - box.left) / LINES_ACROSS;
  const toScreen = (/** @type {Point} */ { x, y }) => ({ x: x - box.left, y: y - box.top });
  const toBoard = (/** @type {Point} */ { x, y }) => ({ x: x + box.left, y: y + box.top });
  const space = labelSpace([box.right - box.left, box.bottom - box.top], { pieces: allPieces(things), toBoard });
  const shown = { things, poses: null, toScreen };
  return things.flatMap((thing, number) => {
    const alike = things.filter(({ type }) => type === thing.type);
    // Pins and sheaves are too small and too many, here as on the board.
    const isNamed = kindOf(thing).labelled || kindOf(thing).pulls;
    if (!isNamed || (alike.length > MOST_OF_A_KIND && alike.slice(1, -1).includes(thing))) return [];
    const { at } = usualPlace(thing, shown);
    if (at.x < box.left || at.x > box.right || at.y < box.top - line || at.y > box.bottom + line) return [];
    const [text, { locked }] = [shortened(names[number].name), names[number]];
    const lock = locked ? PADLOCK_WIDE * line : 0;
    const place = placeName(space, thing, [text.length * LETTER * line + lock, 0.9 * line], shown, { needed: true });
    if (!place) return [];
    const { x, y } = toBoard({ x: place.box.left, y: (place.box.top + place.box.bottom) / 2 });
    const leader = place.leader?.map(toBoard).map((end) => `${end.x} ${end.y}`);
    return svg(
      "g",
      { class: "part-name", "font-size": 0.9 * line, "stroke-width": line / 5 },
      leader && svg("path", { d: `M${leader.join("L")}`, "stroke-width": line / 20 }),
      svg("text", { x: x + lock, y }, text),
      locked &&
        svg("path", {
          class: "padlock",
          d: PADLOCK,
          transform: `translate(${x + 0.4 * line} ${y}) scale(${line / 14})`,
        }),
    );
  });
}
