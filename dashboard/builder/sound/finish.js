// Confetti and fireworks, as places at so many seconds after an arrival. They are no part of the run. Pure.
import { scatter } from "#dashboard/builder/sound/scatter.js";

/** All is over this long after the arrival. */
export const FINISH_S = 2.5;
export const SPARK_S = 1.3;
const CONFETTI = 56;
const SPARKS = 26;
const MOST_SHELLS = 10;
const [FIRST_BURST_S, LAST_BURST_S] = [0.45, FINISH_S - SPARK_S];

/**
 * A goal's tick lies inside its corner, since names are written all round it.
 * @param {Pick<Piece, "x" | "y" | "length" | "width">} zone @param {number} scale Screen pixels for each of the board's.
 */
export function tickIn({ x, y, length, width }, scale) {
  const radius = Math.min(Math.max(12, 7 / scale), length / 2, width / 2);
  return { x: x + length / 2 - radius, y: y - width / 2 + radius, radius };
}

/** When each shell bursts. @param {string[]} shells */
export function burstDelays(shells) {
  const count = Math.min(shells.length, MOST_SHELLS);
  // Out of turn, so that neighbours do not burst together.
  const order = Array.from({ length: count }, (_, at) => at).sort((one, other) => scatter(one, 9) - scatter(other, 9));
  return order.map((turn) => FIRST_BURST_S + ((LAST_BURST_S - FIRST_BURST_S) * turn) / count);
}

/**
 * Of a speck that is thrown, slowed by the air within about `slowing` seconds, and then sinks.
 * @param {Point} from @param {number} direction @param {number} reach @param {number} slowing @param {number} sinking
 * @returns {(age: number) => Point}
 */
const thrown = (from, direction, reach, slowing, sinking) => (age) => {
  const gone = 1 - Math.exp(-age / slowing);
  return {
    x: from.x + reach * gone * Math.cos(direction),
    y: from.y + reach * gone * Math.sin(direction) + sinking * (age - slowing * gone),
  };
};

/** @param {Point} from @param {number} age */
export const confettiAt = (from, age) =>
  Array.from({ length: CONFETTI }, (_, at) => {
    const [direction, reach] = [-Math.PI / 2 + 2.4 * (scatter(at, 1) - 0.5), 60 + 170 * scatter(at, 2)];
    const { x, y } = thrown(from, direction, reach, 0.22, 50 + 40 * scatter(at, 3))(age);
    const turn = 7 * scatter(at, 4) + age * (3 + 4 * scatter(at, 5));
    return { x: x + 5 * Math.min(age, 1) * Math.sin(turn), y, turn };
  });

/** Each spark's path from a burst. @param {Point} from */
export const sparksFrom = (from) =>
  Array.from({ length: SPARKS }, (_, at) =>
    thrown(from, (2 * Math.PI * at) / SPARKS, (at % 2 ? 46 : 78) + 14 * scatter(at, 6), 0.3, 30),
  );

/**
 * Where shells burst: spread out from their middle, as far as there is room.
 * @param {Point[]} shells @param {{WIDTH: number, FLOOR: number}} board @returns {Point[]}
 */
export function burstPlaces(shells, { WIDTH, FLOOR }) {
  const [across, down, margin] = [160, 100, 75];
  /** @param {"x" | "y"} axis */
  const mean = (axis) => shells.reduce((sum, it) => sum + it[axis], 0) / shells.length;
  /** @param {number} middle @param {number} half @param {number} size */
  const within = (middle, half, size) => Math.min(Math.max(middle, half + margin), size - half - margin);
  const [x, y] = [mean("x"), mean("y")];
  return shells.map((shell) => {
    const direction = Math.atan2(shell.y - y, shell.x - x);
    return {
      x: within(x, across, WIDTH) + across * Math.cos(direction),
      y: within(y, down, FLOOR) + down * Math.sin(direction),
    };
  });
}
