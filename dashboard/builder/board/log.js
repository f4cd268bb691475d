// The log: what has happened up to the playhead. A row jumps to its moment.
import { $, el, reached } from "#dashboard/ui/utilities/dom.js";
import { fixed } from "#dashboard/ui/utilities/format.js";
import { _, filled } from "#dashboard/ui/utilities/language.js";
import { isHeld, morph } from "#dashboard/ui/connection/morph.js";
import { keepingFocus } from "#dashboard/ui/connection/views.js";
import { clock, goTo } from "#dashboard/builder/board/clock.js";
import { followPlayhead } from "#dashboard/builder/board/readouts.js";
import { eventsUpTo } from "#dashboard/builder/board/samples.js";
import { bench, findThing } from "#dashboard/builder/board/state.js";
import { digits, reading, unitOf } from "#dashboard/builder/board/units.js";

/** A log can have thousands of rows. This many of the latest are drawn, and as many more each time its top is near. */
const ROWS_AT_A_TIME = 100;
const NEAR_TOP_PX = 400;

function headings() {
  // Without a word joiner, Firefox breaks a line at the slash.
  const unit = unitOf("px/s").replace("/", "/\u2060");
  return el(
    "tr",
    {},
    [`${_("Time")} (s)`, _("What happened")].map((title) => el("th", { scope: "col" }, title)),
    [_("Speed before"), _("Speed after")].map((title) =>
      el("th", { scope: "col", class: "number" }, `${title} (${unit})`),
    ),
  );
}

/** @param {RunEvent} event @param {number} place */
function row({ t, text, by, target, speed_before, speed_after }, place) {
  return el(
    "tr",
    { "data-key": place },
    el("td", {}, el("button", { "aria-label": _("Go to {time}", { time: reading(t, "s", 3) }) }, fixed(t, 3))),
    el("td", {}, filled(text, { by: findThing(by)?.label ?? "", target: findThing(target)?.label ?? "" })),
    [speed_before, speed_after].map((speed) => el("td", { class: "number" }, digits(speed, "px/s", 1))),
  );
}

export function startLog() {
  const [log, table] = [$("#log"), $("#log table")];
  let [shown, first, units, inSight] = [/** @type {RunEvent[]} */ ([]), 0, bench.units, false];
  const scrollToEnd = () => (log.scrollTop = log.scrollHeight);

  function draw() {
    const rows = shown.slice(first).map((event, place) => row(event, first + place));
    if (!rows.length) rows.push(el("tr", {}, el("td", { colspan: 4 }, _("Nothing has happened yet."))));
    keepingFocus(() => morph(table, el("table", {}, el("thead", {}, headings()), el("tbody", {}, rows))));
  }

  function show() {
    // Adding rows costs more than drawing the board, so a log that nobody can see waits for the pause.
    if (clock.playing && !inSight) return;
    const events = eventsUpTo(bench.run, clock.time);
    if (events.length === shown.length && events[0] === shown[0] && units === bench.units) return;
    [shown, first, units] = [events, Math.max(events.length - ROWS_AT_A_TIME, 0), bench.units];
    draw();
    scrollToEnd();
  }

  function showEarlier() {
    if (first === 0 || log.scrollTop > NEAR_TOP_PX) return;
    // A swipe begins with a press, under which the rows are left as they are.
    if (isHeld(table)) return void requestAnimationFrame(showEarlier);
    const fromEnd = log.scrollHeight - log.scrollTop;
    first = Math.max(first - ROWS_AT_A_TIME, 0);
    draw();
    log.scrollTop = log.scrollHeight - fromEnd;
  }

  log.addEventListener("painted", scrollToEnd); // with the rows that a press held back
  log.addEventListener("scroll", showEarlier);
  log.addEventListener("click", (click) => {
    const event = shown[Number(reached(click, "tr[data-key]")?.dataset.key)];
    if (event) goTo(event.t, event);
  });
  bench.watch(["scene"], draw); // A part may have a new name.
  followPlayhead(show);
  new IntersectionObserver((changes) => {
    inSight = changes[changes.length - 1].isIntersecting;
    show();
  }).observe(log);
}
