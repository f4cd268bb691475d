// A hand-in in words, as a row of the table and as a tile of the wall.
import { el, icon } from "#dashboard/shell/dom.js";
import { fetchPicture, picture } from "#dashboard/teacher/pictures.js";
import { classOf, EVERY, labelOf, nameOf, room, WORDS } from "#dashboard/teacher/state.js";

export const isFair = ({ changes }) => changes.length === 1;

function verdictOf({ against, changes }) {
  if (!against) return "First try";
  return ["No change", "One change"][changes.length] ?? `${changes.length} changes`;
}

function whenText(at) {
  const time = new Date(at);
  const today = time.toDateString() === new Date().toDateString();
  return time.toLocaleString([], today ? { hour: "numeric", minute: "2-digit" } : { day: "numeric", month: "short" });
}

/** Only what is shown: while names are hidden, none reaches the page's elements. */
export const described = (handIn) => ({
  ...handIn,
  pupil: nameOf(handIn.pupil),
  className: room.shownClass === EVERY ? classOf(handIn.pupil).name : "",
  label: labelOf(handIn),
  title: WORDS.experiments[handIn.experiment],
  ending: WORDS.outcomes[handIn.outcome],
  verdict: verdictOf(handIn),
  secondGuess: handIn.second_guess_of && `Changed after the result of hand-in ${handIn.second_guess_of}`,
  when: whenText(handIn.received_at),
});

const tick = ({ id, pupil, label }) =>
  el("input", { type: "checkbox", "data-tick": id, "aria-label": `Tick ${pupil}, ${label}` });
const small = (text) => text && el("span", { class: "muted clamped" }, text);
const words = (text) => el("span", { class: text ? "clamped" : "muted" }, text || "–");
const secondGuess = (row) => row.secondGuess && el("span", { class: "second-guess" }, row.secondGuess);
const ending = (row) => el("strong", { class: row.outcome === "goal" ? "good" : null }, row.ending);
const verdict = (row, text = row.verdict) =>
  el(
    "span",
    { class: isFair(row) ? "fairness fair" : "fairness" },
    isFair(row) && icon("check"),
    el("span", { class: "clamped" }, text),
  );

/** `order` gives what a column is sorted by. */
export const COLUMNS = [
  {
    title: "Pupil",
    order: (row) => [row.pupil, row.id],
    cell: (row) => [el("strong", {}, row.pupil), small(row.className)],
  },
  {
    title: "Experiment",
    order: (row) => [row.title, row.className, row.pupil],
    cell: (row) => [row.title, row.label !== row.title && small(row.label)],
  },
  {
    title: "What changed",
    order: (row) => [isFair(row) ? 0 : row.changes.length || 1000, row.changes[0] ?? ""],
    cell: (row) => [verdict(row), small(row.changes.join(" · "))],
  },
  { title: "Prediction", order: (row) => [row.prediction], cell: (row) => [words(row.prediction), secondGuess(row)] },
  {
    title: "Outcome",
    order: (row) => [Object.keys(WORDS.outcomes).indexOf(row.outcome), row.goal_time ?? 0, row.result],
    cell: (row) => [ending(row), small(row.result)],
  },
  { title: "Conclusion", order: (row) => [row.conclusion], cell: (row) => words(row.conclusion) },
  { title: "Sent", order: (row) => [row.id], cell: (row) => el("span", { class: "muted" }, row.when) },
];

const viewButton = ({ id, pupil, label }, kind, face) =>
  el(
    "button",
    { class: kind, "data-view-hand-in": id },
    face,
    el("span", { class: "visually-hidden" }, ` ${pupil}, ${label}`),
  );

export const tableRow = (row) =>
  el(
    "tr",
    {},
    el("td", {}, el("label", { class: "check" }, tick(row))),
    COLUMNS.map(({ title, cell }) => el("td", { "data-title": title }, cell(row))),
    el("td", {}, viewButton(row, "quiet", "View")),
  );

/** A tile's picture is fetched when it comes near the screen. */
const nearScreen = new IntersectionObserver(
  (entries) =>
    entries.forEach(async ({ target, isIntersecting }) => {
      if (!isIntersecting) return;
      const found = await fetchPicture(Number(target.dataset.viewHandIn)).catch(() => null);
      if (!found) return;
      nearScreen.unobserve(target);
      target.append(picture(found));
    }),
  { rootMargin: "400px" },
);

export function wallTile(row) {
  const frame = viewButton(row, "frame", el("span", { class: "visually-hidden" }, "View"));
  nearScreen.observe(frame);
  return el(
    "li",
    {},
    frame,
    el("label", { class: "check" }, tick(row), el("strong", {}, row.pupil)),
    verdict(row, isFair(row) ? row.changes[0] : row.verdict),
    row.prediction && el("span", { class: "clamped" }, `“${row.prediction}”`),
    secondGuess(row),
    el("span", {}, ending(row), " ", el("span", { class: "muted" }, row.result)),
  );
}
