// Playing the whole machine. It keeps the sections that it was opened with, so a late hand-in does not disturb it.
import { $, reached, setText } from "#dashboard/ui/utilities/dom.js";
import { _, plural } from "#dashboard/ui/utilities/language.js";
import { lessMotion } from "#dashboard/ui/utilities/motion.js";
import { BOARD } from "#dashboard/builder/board/state.js";
import { shaped } from "#dashboard/builder/show/path.js";
import { startMuteButton } from "#dashboard/builder/sound/mute.js";
import { createSoundtrack } from "#dashboard/builder/sound/soundtrack.js";
import { paintCelebration } from "#dashboard/teacher/class_machine/celebration.js";
import { followAction, viewAt } from "#dashboard/teacher/class_machine/camera.js";
import { asListed, wordsOf } from "#dashboard/teacher/class_machine/listed.js";
import { createOverlay } from "#dashboard/teacher/class_machine/overlay.js";
import { createPicture } from "#dashboard/teacher/class_machine/picture.js";
import { runOf, wantRuns } from "#dashboard/teacher/class_machine/runs.js";
import { playSounds } from "#dashboard/teacher/class_machine/sounds.js";
import { cornersOf, momentAt, sectionStarts, stagesOf, timeAmong } from "#dashboard/teacher/class_machine/timeline.js";
import { createPlayhead } from "#dashboard/teacher/wall/playhead.js";

/** @import {Team} from "#dashboard/teacher/class_machine/listed.js" */

/** From the section that is playing, in the order of fetching. */
const RUNS_HELD = [0, 1, 2, -1];
const LONGEST_TITLE = 20;
/** Sooner than this after a section has begun, going back goes to the one before. */
const JUST_BEGUN_S = 1;

const dialog = /** @type {HTMLDialogElement} */ ($("#projected-machine"));
const [screen, view] = [$("#machine-screen"), $("#machine-view")];
const playhead = createPlayhead(view, draw, () => !isWaiting());
const soundtrack = createSoundtrack();

/** @type {ReturnType<typeof machineOf> | null} */
let machine = null;
let size = { width: 0, height: 0 };

/** @param {number} assignment @param {Team[]} teams */
function machineOf(assignment, teams) {
  const sections = teams.map(({ section }) => section);
  const [stages, corners] = [stagesOf(sections), cornersOf(sections, BOARD.WIDTH)];
  /** @type {WeakMap<SectionRun, (watched: number) => Box>} */
  const paths = new WeakMap();
  const picture = createPicture(sections, corners);
  const overlay = createOverlay(sections, corners, picture.piecesAtEnd);
  return { assignment, teams, sections, stages, corners, paths, picture, overlay, things: picture.things };
}

function isWaiting() {
  const moment = machine && momentAt(machine.sections, machine.stages, playhead.time);
  return Boolean(machine && moment?.name === "run" && runOf(machine.sections[moment.place].handIn) === undefined);
}

const shapeOfScreen = () => size.width / size.height;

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
  const sight = shaped(viewAt(moment, about, played ? paths.get(played) : undefined), shapeOfScreen());
  const poses = picture.draw(moment, played?.run, sight, size);
  overlay.draw(moment, sight);
  paintCelebration(picture.context, machine, moment, poses, sight, size.width);
  if (playhead.playing) playSounds(soundtrack, moment, played?.run);
  else soundtrack.hush();
  say(machine.teams, moment);
}

/** @param {number} assignment @param {Team[]} teams */
function load(assignment, teams) {
  machine = machineOf(assignment, teams);
  view.replaceChildren(machine.picture.canvas, machine.overlay.node);
  playhead.load(machine.stages[machine.stages.length - 1].to);
}

/** A section whose hand-in is deleted leaves the screen at once. */
function followList() {
  if (!machine || $("#section-list").dataset.assignment !== String(machine.assignment)) return;
  const [{ assignment, sections }, teams] = [machine, machine.teams.flatMap(asListed)];
  if (!teams.length) return dialog.close();
  if (teams.length < sections.length) {
    const { time, playing } = playhead;
    load(assignment, teams);
    playhead.seek(timeAmong(sections, machine.sections, time));
    playhead.setPlaying(playing);
  }
  machine.teams = teams;
  machine.overlay.titles.forEach((title, place) => {
    const letters = [...wordsOf(teams[place].name)];
    setText(title, letters.slice(0, LONGEST_TITLE).join("") + (letters[LONGEST_TITLE] ? "…" : ""));
  });
  draw();
}

/** @param {Team[]} teams @param {MachineMoment} moment */
function say(teams, moment) {
  const { name, place, steps } = moment;
  const isWhole = name === "opening" || name === "finish";
  if (screen.dataset.stage !== name) screen.dataset.stage = name;
  setText(
    $("#machine-turn"),
    isWhole ? "" : _("Section {number} of {total}", { number: place + 1, total: teams.length }),
  );
  setText($("#machine-builder"), isWhole ? _("The class machine") : wordsOf(teams[place].name));
  const [counter, count] = [$("#machine-steps"), plural("{count} step", "{count} steps", { count: steps })];
  if (playhead.playing && !lessMotion.matches && counter.textContent !== count)
    counter.animate({ scale: [1.25, 1] }, 300);
  setText(counter, count);
  const [headline, detail = ""] = newsOf(moment, wordsOf(teams[place].reasons));
  setText($("#machine-news b"), headline);
  setText($("#machine-news p"), detail);
}

/** @param {MachineMoment} moment @param {string} findings */
function newsOf({ name, isFastForward, steps, hands }, findings) {
  if (name === "stopped") return [_("It stopped here."), findings];
  if (name === "help") return [_("Here comes a helping hand!")];
  if (name === "run") return [isWaiting() ? _("Loading this section…") : isFastForward ? _("Fast forward") : ""];
  if (name !== "finish") return [""];
  return [
    plural("Our machine has {count} step!", "Our machine has {count} steps!", { count: steps }),
    hands
      ? plural("It needed {count} helping hand.", "It needed {count} helping hands.", { count: hands })
      : _("It went all the way with no helping hand."),
  ];
}

/** @param {number} time */
function playFrom(time) {
  playhead.seek(time);
  playhead.setPlaying(true);
}

/** @param {number} assignment @param {Team[]} teams */
export function project(assignment, teams) {
  load(assignment, teams);
  dialog.showModal();
  // Where that is refused, the dialog still fills the window.
  screen.requestFullscreen?.().catch(() => {});
  playhead.button.focus();
  followList();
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
    soundtrack.hush();
    playhead.load(0);
    view.replaceChildren();
    wantRuns({ assignment: 0, handIns: [], arrived() {} });
    if (document.fullscreenElement === screen) await document.exitFullscreen();
    $("#project-machine")?.focus(); // It was out of reach when the dialog closed.
  });
  $("#class-machine").addEventListener("painted", followList);
  new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    draw();
  }).observe(view);
  startMuteButton($("#machine-mute"));
}
