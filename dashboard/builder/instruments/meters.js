// Masses and newton meters, as tags on a canvas that follows the playhead.
import { $ } from "#dashboard/ui/utilities/dom.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { colour, onTheme } from "#dashboard/ui/frame/theme.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { centreOf } from "#dashboard/builder/board/framing.js";
import { around, beyond } from "#dashboard/builder/board/label-space.js";
import { lettered, letterPx, spaceFor } from "#dashboard/builder/board/lettering.js";
import { isHidden } from "#dashboard/builder/board/locks.js";
import { boxAround, colourOf, outlineOf, piecesOf } from "#dashboard/builder/board/shapes.js";
import { bench, shownThings, viewNow } from "#dashboard/builder/board/state.js";
import { FORCE, setting, significant, unitOf } from "#dashboard/builder/board/units.js";
import { cleared } from "#dashboard/builder/instruments/drawing.js";
import { instruments, measuredRun, posesNow, showReading } from "#dashboard/builder/instruments/state.js";
import { massesOf, tensionsOf } from "#dashboard/builder/instruments/tags.js";

/** @typedef {{thing: Thing, key: string, text: string, around: Box, own: Piece[], form?: Look["form"]}} Tag On the screen. It may lie on its `own`. */

const PADDING_PX = 4;
const GAP_PX = 2;
/** The ways from a round thing's middle, best first. */
const EIGHTHS = [2, -2, 0, 4, 1, 3, -1, -3].map((it) => (it * Math.PI) / 4);
/** Of more tags than this, one that has no clear place is left out. */
const MOST_NEEDED = 6;

/** @type {HTMLCanvasElement} */
const canvas = $("#meters");

/** @param {Poses | null} poses @returns {Tag[]} */
const massTags = (poses) =>
  massesOf(shownThings(), poses).map(({ thing, field, piece }) => ({
    thing,
    text: isHidden(thing.id, field) ? `? ${unitOf("balls")}` : setting(thing[field], "balls"),
    around: boxAround(outlineOf(piece).map(viewNow().toScreen)),
    key: `${thing.id}.${field}`,
    own: piecesOf(thing, poses, shownThings()).filter((it) => it.counterweight === piece.counterweight),
    form: piece.look.form,
  }));

/** @param {Run} run @param {Poses | null} poses @returns {Tag[]} */
const forceTags = (run, poses) =>
  tensionsOf(shownThings(), poses, run, clock.time).map(({ thing, at, tension }) => ({
    thing,
    text: significant(tension, FORCE),
    around: boxAround([viewNow().toScreen(at)]),
    key: thing.id,
    own: piecesOf(thing, poses, shownThings()),
  }));

/** On its thing if it fits there, and otherwise round it. @param {Tag} tag @param {Pair} size */
function placesFor({ around: box, form }, size) {
  const [middle, wide, tall, [width, height]] = [centreOf(box), box.right - box.left, box.bottom - box.top, size];
  // The middle of a wheel or gear has its pin or motor.
  const hasHub = form === "drum" || form === "gear";
  const fits = !form || (wide >= width + GAP_PX && tall >= height + GAP_PX && (!hasHub || wide > 2 * width));
  const step = hasHub ? tall / 4 : form ? (tall - height) / 2 - GAP_PX : 1.2 * height;
  const inside = [...(hasHub ? [] : [0]), 1, -1].map((steps) => ({ x: middle.x, y: middle.y + steps * step }));
  const beside = (/** @type {number} */ gap) =>
    hasHub || form === "sphere"
      ? EIGHTHS.map((turn) => beyond(middle, turn, size, wide / 2 + gap))
      : around(middle, Math.PI / 2, [width + wide, height + tall], gap);
  return [...(fits ? inside : []), ...beside(GAP_PX), ...beside(height)];
}

/** The selected things' come first. @param {Tag[]} tags @param {Poses | null} poses */
function drawTags(tags, poses) {
  const [context, { clientWidth, clientHeight }] = [cleared(canvas), canvas];
  const [size, space] = [letterPx(clientWidth, 10), spaceFor("tags", [clientWidth, clientHeight], poses)];
  const [height, card, ink] = [size + PADDING_PX + 1, colour("card"), colour("text")];
  const font = `700 ${size}px system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "middle", lineWidth: 1.5 });
  /** @param {Tag} tag */
  const isChosen = ({ thing }) => Number(bench.selection.includes(thing.id));
  const inSight = tags.filter(
    ({ around: it }) => it.right >= 0 && it.bottom >= 0 && it.left <= clientWidth && it.top <= clientHeight,
  );
  return inSight
    .sort((one, other) => isChosen(other) - isChosen(one))
    .flatMap((tag) => {
      const width = context.measureText(tag.text).width + 2 * PADDING_PX;
      const needed = inSight.length <= MOST_NEEDED || Boolean(isChosen(tag));
      const box = space.place(placesFor(tag, [width, height]), [width, height], { ...tag, needed });
      if (!box) return [];
      context.beginPath();
      context.roundRect(box.left, box.top, width, height, 5);
      Object.assign(context, { fillStyle: card, strokeStyle: colour(colourOf(tag.thing)) }).fill();
      context.stroke();
      Object.assign(context, { fillStyle: ink }).fillText(tag.text, box.left + width / 2, box.top + height / 2 + 1);
      return box;
    });
}

/** Those of the selected thing, since a canvas cannot be read aloud. @param {Tag[]} tags */
const inWords = (tags) =>
  tags.flatMap(({ thing, text }) => (thing.id === bench.selected ? `${thing.label}: ${text}` : [])).join(" · ");

/** @param {Tag[]} tags */
function massWords(tags) {
  if (tags.length === 0) return _("Nothing on this board has a mass that can be set.");
  return inWords(tags) || _("Each thing shows its mass where there is room. Zoom in to see more.");
}

/** @param {Tag[]} tags */
function meterWords(tags) {
  if (!measuredRun()) return _("Press Run to read the pull of each rope and coil.");
  if (tags.length === 0) return _("A newton meter needs a rope, a coil or a pulley.");
  if (bench.scene.hidden.length) return _("This step hides a value, so the newton meters show no reading.");
  return (!clock.playing && inWords(tags)) || _("Each rope and coil shows its pull. Below 0, a coil is pushing.");
}

function paint() {
  canvas.hidden = !bench.view || !(instruments.masses || instruments.meters);
  const [run, poses] = canvas.hidden ? [null, null] : [measuredRun(), posesNow()];
  const masses = !canvas.hidden && instruments.masses ? massTags(poses) : [];
  const forces = run && instruments.meters ? forceTags(run, poses) : [];
  showReading("masses", massWords(masses));
  showReading("meters", meterWords(forces));
  lettered.set({ tags: canvas.hidden ? [] : drawTags([...forces, ...masses], poses) });
}

export function startMeters() {
  const repaint = oncePerFrame(paint);
  const follow = () => (instruments.masses || instruments.meters) && repaint();
  instruments.watch(["masses", "meters"], repaint);
  bench.watch(["scene", "run", "things", "preview", "selection", "units", "view", "camera"], follow);
  clock.watch(["time", "playing"], follow);
  lettered.watch(["names"], follow);
  onTheme(follow);
}
