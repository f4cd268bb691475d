// The arrows on the board, over whichever view is showing.
import { clamp } from "#dashboard/ui/utilities/clamp.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { colour } from "#dashboard/ui/frame/theme.js";
import { fittingsAmong, innerHinges } from "#dashboard/builder/board/blueprints.js";
import { boxAt } from "#dashboard/builder/board/label-space.js";
import { letterPx, spaceFor } from "#dashboard/builder/board/lettering.js";
import { bench, viewNow } from "#dashboard/builder/board/state.js";
import { arrowOf, boxesAlong, keptWithin, placesBy, setApart } from "#dashboard/builder/forces/layout.js";
import { labelSize, painter, TURNING_PX } from "#dashboard/builder/forces/painting.js";
import { forces } from "#dashboard/builder/forces/state.js";
import { forceLabel, impulse, momentLabel } from "#dashboard/builder/forces/words.js";
import { posesNow } from "#dashboard/builder/instruments/state.js";

/** With more things than this, or with a selection, only what is selected or followed has labels. */
const MOST_LABELLED = 2;
const FADED = 0.55;
/** Times the usual length. */
const LONGEST = 1.6;
/** Under this many px an arrow cannot be seen, and only the chosen thing's is named. */
const SHORTEST_PX = 3;
const LEAST_LETTER_PX = 12;

/** In 3D, a direction on the board is another on the screen. @param {Point} at @param {Point} vector */
function onScreen(at, { x, y }) {
  const size = Math.hypot(x, y) || 1;
  const [tail, tip] = [at, { x: at.x + x / size, y: at.y + y / size }].map((it) => viewNow().toScreen(it));
  return { tail, towards: { x: tip.x - tail.x, y: tip.y - tail.y } };
}

/** Where each arrow and motor is on the screen. @param {Pair} room @param {FreeBody[]} bodies @param {Loads} loads */
function laidOut(room, bodies, loads) {
  const { subject, chosen: selected, zoom } = forces;
  const usualPx = clamp(Math.min(room[0] / 7, room[1] / 5), 56, 130);
  const scale = loads.usual && (zoom * usualPx) / loads.usual;
  /** @param {Point} point */
  const inSight = ({ x, y }) => x >= 0 && x <= room[0] && y >= 0 && y <= room[1];
  /** @param {FreeBody} it */
  const isChosen = ({ body }) => body.id === subject || selected.slice(0, MOST_LABELLED).includes(body.id);
  const isFew = bodies.length <= MOST_LABELLED && !selected.length;
  const ordered = [...bodies.filter(isChosen), ...bodies.filter((it) => !isChosen(it))];

  // Those between the pieces of a cart cancel, and would bury the ones that move it.
  const inner = new Set(innerHinges(bench.things).map(({ id }) => id));
  const fittings = fittingsAmong(bench.things);
  /** What holds a cart up and drives it acts on its wheels. @param {FreeBody} it @param {Acting} force */
  const bearsSubject = ({ body }, { kind, size }) =>
    !selected.length && fittings.get(body.id) === subject && kind !== "weight" && size * scale >= SHORTEST_PX;
  const all = ordered.flatMap((it) =>
    it.forces
      .filter(({ by }) => selected.includes(it.body.id) || !inner.has(by ?? ""))
      .map((force) => ({ force, of: it, chosen: isChosen(it) || bearsSubject(it, force) })),
  );
  const arrows = setApart(
    all.flatMap((it) => {
      const { tail, towards } = onScreen(it.force.at, it.force);
      const arrow = {
        ...it,
        ...keptWithin(arrowOf(tail, towards, it.force.size * scale, LONGEST * usualPx), room),
        at: tail,
      };
      return it.force.size && inSight(tail) && (it.chosen || arrow.length >= SHORTEST_PX) ? arrow : [];
    }),
  );
  const motors = all.flatMap((it) => {
    const centre = it.force.kind === "motor" && viewNow().toScreen(it.force.at);
    return centre && inSight(centre) ? { ...it, centre } : [];
  });
  const labelled = arrows.filter(({ chosen, isCut }) => chosen || isFew || isCut);
  return { arrows, labelled, motors, ordered, scale, usualPx, isFew, isChosen, inSight };
}

/** What names keep off: the arrows, and the best place for each one's label. @param {Pair} room @param {FreeBody[]} bodies */
export function arrowBoxes(room, bodies) {
  if (!forces.loads) return [];
  const { arrows, labelled, motors } = laidOut(room, bodies, forces.loads);
  const labels = labelled.map((it) => {
    const size = labelSize(forceLabel(it.force, it.isCut), letterPx(room[0], LEAST_LETTER_PX));
    return boxAt(placesBy(it, size)[0], ...size);
  });
  const turnings = motors.map(({ centre }) => boxAt(centre, 2 * TURNING_PX, 2 * TURNING_PX));
  return [...arrows.flatMap(boxesAlong), ...labels, ...turnings];
}

/** @param {HTMLCanvasElement} canvas @param {Pair} room @param {FreeBody[]} bodies */
export function paintArrows(canvas, room, bodies) {
  const paint = painter(canvas, room, "board", {
    space: spaceFor("forces", room, posesNow()),
    letter: letterPx(room[0], LEAST_LETTER_PX),
  });
  if (!forces.loads || !bodies.length) return;
  const layout = laidOut(room, bodies, forces.loads);
  const { arrows, labelled, ordered, scale, usualPx, isFew, isChosen, inSight } = layout;
  for (const arrow of arrows.toReversed()) {
    paint.context.globalAlpha = arrow.chosen || isFew ? 1 : FADED;
    if (arrow.length >= SHORTEST_PX) paint.arrow(arrow, arrow.force.kind);
    paint.spot(arrow.at, 3, colour(`force-${arrow.force.kind}`));
  }
  const motors = layout.motors.map((it) => {
    paint.context.globalAlpha = it.chosen || isFew ? 1 : FADED;
    return { ...it, beside: paint.turning(it.centre, it.force.moment, "motor") };
  });
  paint.context.globalAlpha = 1;
  if (scale) paint.key(scale, usualPx * 1.05);
  paint.avoided.push(...arrows.flatMap(boxesAlong));
  for (const it of labelled) paint.label(it, forceLabel(it.force, it.isCut), it.force.kind);
  for (const { force, beside } of motors.filter(({ chosen }) => chosen || isFew)) {
    paint.label(beside, momentLabel(force), "motor");
  }
  const knocked = new Set();
  for (const it of ordered) {
    const { knock } = it;
    // Two things that meet have one knock between them.
    if (!knock || knocked.has(`${knock.t} ${knock.by} ${it.body.id}`)) continue;
    knocked.add(`${knock.t} ${it.body.id} ${knock.by}`);
    const { tail, towards } = onScreen(knock.at, { x: -knock.x, y: -knock.y });
    if (!inSight(tail)) continue;
    paint.context.globalAlpha = Math.min(3 * (1 - knock.age), isChosen(it) || isFew ? 1 : FADED);
    paint.star(tail);
    const words = [_("Knock {impulse}", { impulse: impulse(knock.size) })];
    if (isChosen(it) || isFew) paint.label(arrowOf(tail, towards, 10, 10), words, "knock");
  }
  paint.context.globalAlpha = 1;
}
