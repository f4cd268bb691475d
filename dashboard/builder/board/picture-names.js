// The names and padlocks of the parts in a picture that is to be printed.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { svg } from "#dashboard/ui/utilities/dom.js";
import { kindOf, planOf } from "#dashboard/builder/board/blueprints.js";
import { PADLOCK } from "#dashboard/builder/board/locks.js";
import { framePoint, middleOf } from "#dashboard/builder/board/shapes.js";

/** In units of a line of text. */
const [LINES_ACROSS, LETTER, PADLOCK_WIDE] = [30, 0.52, 0.9];
const LINES_AWAY = [1, -1, 2, -2, 3, -3];
const LONGEST_NAME = 24;
/** Of more parts of one kind than this, such as a row of tiles, only the first and the last are named. */
const MOST_OF_A_KIND = 5;

/**
 * Each name takes the nearest free line to its part, with a leader if that is not the next one.
 * @param {Thing[]} things @param {{id: string, name: string, locked: boolean}[]} names In the same order.
 * @param {Box} box What the picture shows.
 */
export function nameNodes(things, names, box) {
  const line = (box.right - box.left) / LINES_ACROSS;
  /** @type {(Point & {half: number})[]} */
  const taken = [];
  return things.flatMap((thing, number) => {
    const alike = things.filter(({ type }) => type === thing.type);
    // Pins and sheaves are too small and too many, here as on the board.
    const isNamed = kindOf(thing).labelled || kindOf(thing).pulls;
    if (!isNamed || (alike.length > MOST_OF_A_KIND && alike.slice(1, -1).includes(thing))) return [];
    const { label, label_below: below } = planOf(thing).handles;
    const at = (planOf(thing).route && middleOf(thing, null, things)) || framePoint(thing, label);
    if (at.x < box.left || at.x > box.right || at.y < box.top - line || at.y > box.bottom + line) return [];
    const { name, locked } = names[number];
    const text = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name;
    const lock = locked ? PADLOCK_WIDE * line : 0;
    const half = (text.length * LETTER * line + lock) / 2;
    const place = LINES_AWAY.map((lines) => ({
      x: clamp(at.x, box.left + half, box.right - half),
      y: clamp(at.y + (below ? 0.9 : -0.9) * lines * line, box.top + line / 2, box.bottom - line / 2),
      half,
    })).find(({ x, y }) =>
      taken.every((it) => Math.abs(it.x - x) > it.half + half || Math.abs(it.y - y) > 0.85 * line),
    );
    if (!place) return [];
    taken.push(place);
    const [left, drop] = [place.x - half, place.y - at.y];
    const leader = `M${at.x} ${at.y}V${place.y - (Math.sign(drop) * line) / 2}`;
    return svg(
      "g",
      { class: "part-name", "font-size": 0.9 * line, "stroke-width": line / 5 },
      Math.abs(drop) > 1.5 * line && svg("path", { d: leader, "stroke-width": line / 20 }),
      svg("text", { x: left + lock, y: place.y }, text),
      locked &&
        svg("path", {
          class: "padlock",
          d: PADLOCK,
          transform: `translate(${left + 0.4 * line} ${place.y}) scale(${line / 14})`,
        }),
    );
  });
}
