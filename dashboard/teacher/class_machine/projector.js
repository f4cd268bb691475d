// Playing the whole machine. It keeps the sections that it was opened with, so a late hand-in does not disturb it.
import { $, icon, reached, setText } from "#dashboard/ui/utilities/dom.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import { centreOf } from "#dashboard/builder/board/framing.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import { sound } from "#dashboard/builder/sound/speaker.js";
import { hush, paintCelebration, playSounds } from "#dashboard/teacher/class_machine/celebration.js";
import { followAction, viewAt } from "#dashboard/teacher/class_machine/camera.js";
import { createOverlay } from "#dashboard/teacher/class_machine/overlay.js";
import { createPicture } from "#dashboard/teacher/class_machine/picture.js";
import { runOf, wantRuns } from "#dashboard/teacher/class_machine/runs.js";
import { cornersOf, momentAt, sectionStarts, stagesOf } from "#dashboard/teacher/class_machine/timeline.js";
import { createPlayhead } from "#dashboard/teacher/wall/playhead.js";

/** From the section that is playing, in the order of fetching. */
const RUNS_HELD = [0, 1, 2, -1];
const LONGEST_TITLE = 20;
/** Sooner than this after a section has begun, going back goes to the one before. */
const JUST_BEGUN_S = 1;

const dialog = /** @type {HTMLDialogElement} */ ($("#projected-machine"));
const [screen, view] = [$("#machine-screen"), $("#machine-view")];
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
const playhead = createPlayhead(view, draw, () => !isWaiting());

/** @type {ReturnType<typeof machineOf> | null} */
let machine = null;
let size = { width: 0, height: 0 };

/** @param {number} assignment @param {SentSection[]} sections @param {string[]} pupils */
function machineOf(assignment, sections, pupils) {
  const [stages, corners] = [stagesOf(sections), cornersOf(sections, BOARD.WIDTH)];
  /** @type {WeakMap<SectionRun, (watched: number) => Box>} */
  const paths = new WeakMap();
  const [picture, overlay] = [createPicture(sections, corners), createOverlay(sections, corners)];
  return { assignment, sections, pupils, stages, corners, paths, picture, overlay, things: picture.things };
}

function isWaiting() {
  const moment = machine && momentAt(machine.sections, machine.stages, playhead.time);
  return Boolean(machine && moment?.name === "run" && runOf(machine.sections[moment.place].handIn) === undefined);
}

const shapeOfScreen = () => size.width / size.height;

/** A box with the screen's own proportions. @param {Box} box */
function onScreen(box) {
  const [{ x, y }, shape] = [centreOf(box), shapeOfScreen()];
  const half = Math.max(box.right - box.left, (box.bottom - box.top) * shape) / 2;
  return { left: x - half, right: x + half, top: y - half / shape, bottom: y + half / shape };
}

function draw() {
  if (!machine || !size.width || !size.height) return;
  const { assignment, sections, stages, corners, paths, picture, overlay } = machine;
  const moment = momentAt(sections, stages, playhead.time);
  const { place } = moment;
  wantRuns({ assignment, handIns: RUNS_HELD.flatMap((by) => sections[place + by]?.handIn ?? []), arrived: draw });
  const played = runOf(sections[place].handIn);
  if (played && !paths.has(played))
    paths.set(played, followAction(sections[place], picture.things[place], played, BOARD, shapeOfScreen()));
  const about = { sections, corners, board: BOARD, isStill: lessMotion.matches };
  const sight = onScreen(viewAt(moment, about, played ? paths.get(played) : undefined));
  const poses = picture.draw(moment, played?.run, sight, size);
  overlay.draw(moment, sight);
  paintCelebration(picture.context, machine, moment, poses, sight, size.width);
  if (playhead.playing) playSounds(machine, moment);
  else hush();
  say(machine, moment);
}

/** The list follows Hide names, so its words are used; but none that it is hiding until the server has answered. @param {Element | null} node */
const wordsOf = (node) =>
  node?.matches("body:has(#hide-names:checked) [data-named]") ? "" : (node?.textContent.trim() ?? "");

/** @param {string} pupil */
const nameOf = (pupil) => wordsOf($(`#team-${pupil}`));

function nameBoards() {
  machine?.overlay.titles.forEach((title, place) => {
    const letters = [...nameOf(machine?.pupils[place] ?? "")];
    setText(title, letters.slice(0, LONGEST_TITLE).join("") + (letters[LONGEST_TITLE] ? "…" : ""));
  });
  draw();
}

/** @param {ProjectedMachine} shown @param {MachineMoment} moment */
function say({ sections, pupils }, moment) {
  const { name, place, steps } = moment;
  const isWhole = name === "opening" || name === "finish";
  if (screen.dataset.stage !== name) screen.dataset.stage = name;
  setText(
    $("#machine-turn"),
    isWhole ? "" : _("Section {number} of {total}", { number: place + 1, total: sections.length }),
  );
  setText($("#machine-builder"), isWhole ? _("The class machine") : nameOf(pupils[place]));
  const [counter, count] = [$("#machine-steps"), plural("{count} step", "{count} steps", { count: steps })];
  if (playhead.playing && !lessMotion.matches && counter.textContent !== count)
    counter.animate({ scale: [1.25, 1] }, 300);
  setText(counter, count);
  const [headline, detail = ""] = newsOf(moment, wordsOf($(`#reasons-${sections[place].handIn}`)));
  setText($("#machine-news b"), headline);
  setText($("#machine-news p"), detail);
}

/** @param {MachineMoment} moment @param {string} findings */
function newsOf({ name, speed, steps, hands }, findings) {
  if (name === "stopped") return [_("It stopped here."), findings];
  if (name === "help") return [_("Here comes a helping hand!")];
  if (name === "run") return [isWaiting() ? _("Fetching this section…") : speed > 1.01 ? _("Fast forward") : ""];
  if (name !== "finish") return [""];
  return [
    plural("Our machine has {count} step!", "Our machine has {count} steps!", { count: steps }),
    hands
      ? plural("It had {count} helping hand.", "It had {count} helping hands.", { count: hands })
      : _("It went all the way with no helping hand."),
  ];
}

/** @param {number} time */
function playFrom(time) {
  playhead.seek(time);
  playhead.setPlaying(true);
}

/** @param {number} assignment @param {SentSection[]} sections @param {string[]} pupils Whose each is. */
export function project(assignment, sections, pupils) {
  machine = machineOf(assignment, sections, pupils);
  view.replaceChildren(machine.picture.canvas, machine.overlay.node);
  dialog.showModal();
  // Where that is refused, the dialog still fills the window.
  screen.requestFullscreen?.().catch(() => {});
  playhead.load(machine.stages[machine.stages.length - 1].to);
  playhead.button.focus();
  nameBoards();
}

export function startProjector() {
  const starts = () => sectionStarts(machine?.stages ?? []);
  $("#machine-back").after(playhead.button);
  $("#machine-skip").after(playhead.scrubber);
  $("#machine-again").addEventListener("click", () => playFrom(0));
  $("#machine-back").addEventListener("click", () =>
    playFrom(starts().findLast((it) => it < playhead.time - JUST_BEGUN_S) ?? 0),
  );
  $("#machine-skip").addEventListener("click", () => {
    const next = starts().find((it) => it > playhead.time) ?? machine?.stages.at(-1)?.from ?? 0;
    playhead.seek(Math.max(next, playhead.time));
  });
  // The space bar goes on playing and pausing after a click on the picture.
  screen.addEventListener("mousedown", (event) => reached(event, "#machine-controls") || event.preventDefault());
  dialog.addEventListener("close", async () => {
    machine = null;
    hush();
    playhead.load(0);
    view.replaceChildren();
    wantRuns({ assignment: 0, handIns: [], arrived() {} });
    if (document.fullscreenElement === screen) await document.exitFullscreen();
    $("#project-machine")?.focus(); // It was out of reach when the dialog closed.
  });
  $("#class-machine").addEventListener("painted", nameBoards);
  new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    draw();
  }).observe(view);
  $("#machine-mute").addEventListener("click", () => $("#mute").click());
  const showMuting = () => {
    $("#machine-mute").setAttribute("aria-pressed", String(sound.muted));
    $("#machine-mute").replaceChildren(icon(sound.muted ? "muted" : "speaker"));
  };
  sound.watch(["muted"], showMuting);
  showMuting();
}
