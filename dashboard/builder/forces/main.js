import { $, $$, el, setText } from "#dashboard/ui/utilities/dom.js";
import { withUnit } from "#dashboard/ui/utilities/format.js";
import { oncePerFrame } from "#dashboard/ui/utilities/frames.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import { onTheme } from "#dashboard/ui/frame/theme.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { kindOf } from "#dashboard/builder/board/blueprints.js";
import { lettered } from "#dashboard/builder/board/lettering.js";
import { charting } from "#dashboard/builder/board/quantities.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { INSTANT } from "#dashboard/builder/board/samples.js";
import { bench, isChanging } from "#dashboard/builder/board/state.js";
import { freeBodyAt, together, withOneWeight } from "#dashboard/builder/forces/acting.js";
import { arrowBoxes, paintArrows } from "#dashboard/builder/forces/arrows.js";
import { startCharted } from "#dashboard/builder/forces/charted.js";
import { paintDiagram } from "#dashboard/builder/forces/diagram.js";
import { forces, joinedToSubject, startAsking } from "#dashboard/builder/forces/state.js";
import { fillTable } from "#dashboard/builder/forces/table.js";
import { nameOf } from "#dashboard/builder/forces/words.js";
import { instruments, showReading } from "#dashboard/builder/instruments/state.js";

const ZOOMS = { "¼": 0.25, "½": 0.5, 1: 1, 2: 2, 4: 4, 10: 10 };
/** Of the stage's height, under the floor, for the weight of what stands on it. */
const ROOM_FOR_WEIGHTS = 0.14;

const [overlay, diagram] = /** @type {HTMLCanvasElement[]} */ ([$("#force-arrows"), $("#free-body-diagram")]);
const [card, sides, zoom] = [
  $("#free-body"),
  $$("#free-body-sides button"),
  /** @type {HTMLSelectElement} */ ($("#force-zoom")),
];
/** Kept, since asking in a frame would lay the page out. @type {Map<Element, Pair>} */
const rooms = new Map();

const isPastEnd = () => clock.time > (forces.loads?.until ?? Infinity) + INSTANT;

/** Before a run the playhead may still move, along a compared one. @param {LoadedBody} body */
const now = (body) => freeBodyAt(/** @type {Loads} */ (forces.loads), body, bench.run ? clock.time : 0);

const bodiesShown = () => (instruments.forces && !isPastEnd() && forces.loads?.bodies) || [];

function subjectBody() {
  const own = bodiesShown().filter(({ id }) => id === forces.subject);
  return own.find(({ counterweight }) => counterweight === forces.counterweight) ?? own[0];
}

/** The subject with what is joined to it, if all their forces are here and none has a pivot of its own. */
function wholeBody() {
  const [things, subject] = [joinedToSubject(), subjectBody()];
  const ids = things.map(({ id }) => id);
  const others = bodiesShown().filter((it) => it !== subject && ids.includes(it.id));
  if (!subject || others.length + 1 !== things.filter((it) => kindOf(it).loaded).length) return null;
  return [subject, ...others].some(({ turns }) => turns) ? null : together([subject, ...others].map(now), ids);
}

function diagramBody() {
  const body = subjectBody();
  return (forces.whole && wholeBody()) || (body && now(body));
}

/** @param {ReturnType<typeof diagramBody>} body */
function boardBodies(body) {
  const bodies = bodiesShown().map(now);
  return body?.members[1] ? withOneWeight(bodies, body) : bodies;
}

/** Has the names placed again, round the arrows as they will then be. */
function moveNames() {
  const room = rooms.get(overlay);
  lettered.set({ arrows: () => (room && instruments.forces ? arrowBoxes(room, boardBodies(diagramBody())) : []) });
}

function paint() {
  const [onBoard, beside, body] = [rooms.get(overlay), rooms.get(diagram), diagramBody()];
  if (onBoard && bench.view) paintArrows(overlay, onBoard, boardBodies(body));
  if (beside?.[0] && body) paintDiagram(diagram, beside, body);
}

function noticeNow() {
  const { loads, whyNot } = forces;
  if (whyNot) return whyNot;
  if (loads?.until && isPastEnd()) {
    return _("This run has too many forces to follow past {time}.", { time: withUnit(loads.until, "s") });
  }
  return subjectBody() ? "" : isChanging() ? _("The design is changing…") : _("Working out the forces…");
}

function readingNow() {
  const { loads } = forces;
  if (!loads || !subjectBody()) return forces.whyNot;
  if (!loads.everything) return _("So much moves here that only what you select has arrows.");
  if (!loads.attempt) return _("These are the forces at the start. Press Run to see them change.");
  const isAlone = loads.bodies.every(({ id }) => id === forces.subject);
  return isAlone || forces.chosen.length ? "" : _("Select another thing to read the forces on it.");
}

/** The card only grows while it is about one thing, or all that is under it would jump about during a run. */
let keptFor = "";

function keepHeight() {
  const about = [bench.scene.board, forces.subject, forces.whyNot, bench.units, card.offsetWidth].join();
  if (about !== keptFor) card.style.minHeight = "";
  keptFor = about;
  card.style.minHeight = `${card.offsetHeight}px`;
}

function showCard() {
  if (!instruments.forces) return;
  const [body, { subject }] = [diagramBody(), forces];
  const title = body?.members[1]
    ? plural("Forces on {count} part", "Forces on {count} parts", { count: body.members.length })
    : _("Forces on {thing}", { thing: nameOf(subject ?? "") });
  setText($("#free-body-title"), subject ? title : _("Forces"));
  setText($("#free-body-notice"), noticeNow());
  showReading("forces", readingNow());
  $("#free-body-shown").hidden = !body;
  zoom.hidden = Boolean(forces.whyNot);
  $("#free-body-sides").hidden = !bodiesShown().some((it) => it.id === subject && it.counterweight);
  $("#free-body-extent").hidden = !wholeBody();
  if (body) fillTable(body);
}

const repaint = oncePerFrame(paint);
const follow = () => instruments.forces && repaint();
const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) rooms.set(target, [contentRect.width, contentRect.height]);
  moveNames();
  repaint();
});
sizes.observe(overlay);
sizes.observe(diagram);
const fitCard = oncePerFrame(keepHeight);
new ResizeObserver(fitCard).observe($("#free-body-shown"));
forces.watch(["subject", "whyNot"], () => instruments.forces && fitCard());

/** A wide, low window has room to spare beside the board, and none above the charts. A projector has its own. */
const wide = matchMedia("(min-width: 1240px) and (min-height: 600px) and (min-aspect-ratio: 8/5)");
const column = /** @type {HTMLElement} */ (card.parentElement);
const placeCard = () => (wide.matches && bench.magnified === 1 ? $("#free-body-dock") : column).prepend(card);
wide.addEventListener("change", placeCard);
bench.watch(["magnified"], placeCard);

function showWanted() {
  card.hidden = !instruments.forces;
  bench.set({ roomBelow: instruments.forces ? ROOM_FOR_WEIGHTS : 0 });
  // The server works the forces out while this shows.
  overlay.hidden = !instruments.forces && !charting.forces;
  forces.set({ wanted: !overlay.hidden });
  showReading("forces", "");
  showCard();
  moveNames();
  repaint();
}

for (const [name, value] of Object.entries(ZOOMS).sort(([, one], [, other]) => one - other)) {
  zoom.append(el("option", { value }, _("Arrows {times}×", { times: name })));
}
zoom.value = String(forces.zoom);
zoom.addEventListener("change", () => forces.set({ zoom: Number(zoom.value) }));
sides.forEach((button, place) => {
  button.addEventListener("click", () => forces.set({ counterweight: place === 0 }));
  forces.watch(["counterweight"], (it) => button.setAttribute("aria-pressed", String(it.counterweight === !place)));
});
$$("#free-body-extent button").forEach((button, place) => {
  button.addEventListener("click", () => forces.set({ whole: place === 0 }));
  forces.watch(["whole"], (it) => button.setAttribute("aria-pressed", String(it.whole === !place)));
});

startAsking();
startCharted();
instruments.watch(["forces"], showWanted);
lettered.watch(["names", "tags"], follow);
charting.watch(["forces"], showWanted);
forces.watch(["loads", "whyNot", "subject", "chosen", "counterweight", "whole", "zoom"], () => {
  showCard();
  moveNames();
  follow();
});
bench.watch(["units"], moveNames);
bench.watch(["view", "camera", "units", "selection"], follow);
clock.watch(["time", "playing"], follow);
onTheme(follow);
followPlayhead(showCard);
