// What has happened up to the playhead. Python wrote every sentence; this only holds them back until their time.
import { $, el, setText } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";
import { _ } from "#dashboard/ui/utilities/language.js";
import { clock } from "#dashboard/builder/board/clock.js";
import { setLayer } from "#dashboard/builder/board/layers.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { INSTANT } from "#dashboard/builder/board/samples.js";
import { bench } from "#dashboard/builder/board/state.js";

const NOT_RUN = [{ text: _("Press Run to see what this design does."), tone: "waiting" }];

/** @type {{text: string}[]} */
let shown = [];

/** @param {string} text */
const withUnitsJoined = (text) => text.replace(/(\d) (s|px|m)\b/g, "$1\u00a0$2");

/** @param {number} time */
function sentencesUpTo(time) {
  const due = bench.story?.sentences.filter(({ t }) => t <= time + INSTANT) ?? [];
  const latest = new Map(due.map((sentence) => [sentence.topic, sentence]));
  return due.filter((sentence) => latest.get(sentence.topic) === sentence);
}

function show() {
  const { run } = bench;
  const ended = run !== null && clock.time >= run.duration - INSTANT;
  const moment = clock.playing ? _("Running") : _("Paused at {time}", { time: `${fixed(clock.time, 2)} s` });
  setText($("#guidance-state"), !run ? _("Not run yet") : ended ? _("What happened") : moment);

  const met = ended && Boolean(bench.story?.challengeMet);
  const sentences = run ? sentencesUpTo(clock.time) : NOT_RUN;
  // A screen reader hears the story once playback stops, not sentence over sentence.
  const story = [...sentences.map(({ text }) => text), met ? _("Challenge met!") : ""].join(" ");
  if (!clock.playing) setText($("#guidance-spoken"), run ? story : "");
  if (sentences.length === shown.length && sentences.every((sentence, index) => sentence === shown[index])) return;
  shown = sentences;
  const list = $("#guidance");
  list.replaceChildren(...sentences.map(({ text, tone }) => el("li", { class: tone }, withUnitsJoined(text))));
  list.scrollTop = list.scrollHeight;
}

/** @param {Story["marks"][number]} mark @returns {Mark} */
function boardMark({ t, text, points: [[x, y], end] }) {
  return { x, y, text, from: t, to: end && { x: end[0], y: end[1] }, kind: "finding" };
}

export function startGuidance() {
  bench.watch(["story"], ({ story }) => {
    setLayer("guidance", { marks: story?.marks.map(boardMark) });
    show();
  });
  followPlayhead(show);
}
