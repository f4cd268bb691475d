// What changed, where the runs part, and their logs side by side.
import { $, el, icon } from "#dashboard/shell/dom.js";
import { fixed } from "#dashboard/shell/format.js";
import { seek } from "#dashboard/board/clock.js";
import { comparison, FEW, titleOf } from "#dashboard/traces/comparison.js";
import { traces } from "#dashboard/traces/kept.js";
import { lineKey } from "#dashboard/traces/key.js";
import { showBoard } from "#dashboard/traces/list.js";

const MOST_LISTED_CHANGES = 4;
const MOST_LOG_ROWS = 200;

function goTo(time, id) {
  if (comparison.entries.length > 2) comparison.set({ picked: id });
  seek(time);
  showBoard();
}

const heading = (tag, entry) => el(tag, { class: "trace-title" }, lineKey(entry), el("span", {}, titleOf(entry)));

function changeList(changes) {
  const list = (some) =>
    el(
      "ul",
      {},
      some.map((text) => el("li", {}, text)),
    );
  const rest = changes.slice(MOST_LISTED_CHANGES);
  return [
    list(changes.slice(0, MOST_LISTED_CHANGES)),
    rest.length > 0 && el("details", {}, el("summary", {}, `${rest.length} more`), list(rest)),
  ];
}

function contrastItem(entry) {
  const { changes, fair, verdict, partingText, parting, ballParting } = entry.contrast;
  const jump = (moment) =>
    moment && el("button", { onclick: () => goTo(moment.t, entry.id) }, `Go to ${fixed(moment.t, 2)} s`);
  return el(
    "li",
    {},
    heading("h4", entry),
    el(
      "div",
      {},
      changeList(changes),
      el("p", { class: fair ? "verdict fair" : "verdict" }, fair && icon("check"), verdict),
    ),
    el("p", {}, partingText),
    el("div", { class: "row" }, jump(parting), jump(ballParting)),
  );
}

function logTable(entry) {
  const row = ({ t, kind, text, speed_before: before, speed_after: after }) =>
    el(
      "tr",
      {},
      el(
        "td",
        {},
        el(
          "button",
          { class: "quiet", "aria-label": `Go to ${fixed(t, 3)} s`, onclick: () => goTo(t, entry.id) },
          fixed(t, 3),
        ),
      ),
      el("td", {}, text),
      el(
        "td",
        {},
        before === null ? "–" : kind === "contact" ? `${fixed(before, 1)} → ${fixed(after, 1)}` : fixed(before, 1),
      ),
    );
  const remark = (text) => el("tr", {}, el("td", { colspan: 3 }, text));
  const { events } = entry.run;
  return el(
    "table",
    { class: "numbers" },
    el("caption", {}, heading("span", entry)),
    el(
      "thead",
      {},
      el(
        "tr",
        {},
        ["Time (s)", "What happened", "Speed (px/s)"].map((text) => el("th", { scope: "col" }, text)),
      ),
    ),
    el(
      "tbody",
      {},
      events.slice(0, MOST_LOG_ROWS).map(row),
      events.length === 0 && remark("Nothing was touched."),
      events.length > MOST_LOG_ROWS && remark(`${events.length - MOST_LOG_ROWS} more are in the CSV.`),
    ),
  );
}

function showLogs() {
  $("#trace-logs .logs").replaceChildren(...($("#trace-logs").open ? comparison.entries.map(logTable) : []));
}

export function startContrasts() {
  const [baseline, logs] = [$("#baseline"), $("#trace-logs")];
  let few = null;
  comparison.watch(["entries"], ({ entries }) => {
    $("#contrasts").hidden = entries.length < 2;
    baseline.replaceChildren(...entries.map((entry) => el("option", { value: entry.id }, titleOf(entry))));
    $("#contrast-list").replaceChildren(...entries.slice(1).map(contrastItem));
    logs.hidden = entries.length === 0;
    if (few !== entries.length <= FEW) logs.open = few = entries.length <= FEW;
    showLogs();
  });
  baseline.addEventListener("change", () => traces.set({ baseline: baseline.value }));
  logs.addEventListener("toggle", showLogs);
}
