// The helping hand: an open palm that comes from the left, lifts what has stopped, and sets it down in the goal.
import { svg } from "#dashboard/ui/utilities/dom.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import { along, eased } from "#dashboard/teacher/class_machine/timeline.js";

/** Shares of its time at which it has come, has crossed, and has gone. */
const [COME, CROSSED] = [0.25, 0.8];
const [APPROACH, LIFT_PX] = [{ x: -130, y: -50 }, 90];

/** Its palm cups the point 0, 0. */
export const handNode = () =>
  svg(
    "g",
    { class: "helping-hand" },
    svg("path", { class: "skin", d: "M-30 12C-26 -2 -22 -12 -15 -17C-8 -21 -3 -14 -6 -8C-9 -2 -10 6 -8 14Z" }),
    svg("path", {
      class: "skin",
      d: "M-62 6C-48 4 -40 2 -30 6C-20 11 -10 15 2 15C14 15 24 9 34 -2C39 -7 46 -3 43 4C48 0 54 5 50 11C40 27 26 38 4 39C-16 40 -34 33 -62 34Z",
    }),
    svg("path", { class: "crease", d: "M43 4C37 14 29 21 19 25" }),
    svg("rect", { class: "cuff", x: -86, y: 0, width: 28, height: 41, rx: 8 }),
    svg("path", { class: "heart", d: "M-72 27C-82 20 -79 12 -74 14L-72 16L-70 14C-65 12 -62 20 -72 27Z" }),
  );

/**
 * Where the hand and its load are on a section's board, and how solid the hand is.
 * @param {SentSection} section @param {number} share
 */
export function helpAt({ end, goal }, share) {
  const across = eased(share, COME, CROSSED);
  const { x, y } = along(end, goal, across);
  const load = { x, y: y - LIFT_PX * Math.sin(Math.PI * across) };
  const away = 1 - eased(share, 0, COME) + eased(share, CROSSED, 1);
  return { load, hand: { x: load.x + APPROACH.x * away, y: load.y + APPROACH.y * away }, opacity: 1 - away };
}

/** Where what should reach the goal has been taken since its run ended. @param {SentSection[]} sections @param {MachineMoment} moment */
export function loadAt(sections, { name, place, share }) {
  const { end, goal, reached } = sections[place];
  if (name === "help") return helpAt(sections[place], share).load;
  if (name === "pass") return along(goal, { x: BOARD.WIDTH + sections[place + 1].start.x, y: goal.y }, eased(share));
  if (name === "goal") return reached ? along(end, goal, 1 - (1 - share) ** 6) : goal;
  return name === "finish" ? goal : null;
}
