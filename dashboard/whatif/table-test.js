// "Would it work on a real table?": the share of misplaced copies that work, their trails, and where they fail.
import { $, el, svg } from "#dashboard/shell/dom.js";
import { withUnit } from "#dashboard/shell/format.js";
import { ask, onTold } from "#dashboard/shell/server.js";
import { bench } from "#dashboard/board/state.js";
import { polyline, thumbnail } from "#dashboard/board/thumbnail.js";
import { sameApartFrom } from "#dashboard/whatif/fields.js";
import { offerJob } from "#dashboard/whatif/job.js";

const AIMS = {
  goal: (count, of, amount) => `${count} of ${of} copies reach the goal, with parts up to ${amount} out of place.`,
  tiles: (count, of, amount) => `${count} of ${of} copies topple every tile, with parts up to ${amount} out of place.`,
  contacts: (count, of, amount) =>
    `${count} of ${of} copies do all that the original does, with parts up to ${amount} out of place.`,
};
const MOST_BREAKS_SHOWN = 8;

let test = null;

const percent = (share) => `${withUnit(100 * share, "", 1)}%`;
const markStale = () => ($("#test-stale").hidden = !test || sameApartFrom(test.design, bench.scene, []));

function begin(about) {
  test = { ...about, fan: svg("g"), badges: svg("g") };
  const picture = thumbnail(about.design.things);
  picture.append(test.fan, test.badges);
  $("#test-picture").replaceChildren(picture);
  $("#test-result").hidden = true;
  markStale();
}

function showBreaks(breaks) {
  const shown = breaks.slice(0, MOST_BREAKS_SHOWN);
  const others = breaks.slice(MOST_BREAKS_SHOWN).reduce((sum, { count }) => sum + count, 0);
  const letter = (index) => String.fromCharCode(65 + index);
  const row = (text, count) => el("tr", {}, el("th", { scope: "row" }, text), el("td", {}, String(count)));
  const rows = shown.map(({ text, place, count }, index) => row(place ? `${letter(index)} · ${text}` : text, count));
  $("#test-breaks tbody").replaceChildren(...rows, others ? row("Other places", others) : "");
  $("#test-breaks").hidden = breaks.length === 0;
  const badge = ([x, y], index) => [svg("circle", { cx: x, cy: y, r: 19 }), svg("text", { x, y }, letter(index))];
  // The commonest is drawn last, so that it is never hidden.
  const badges = shown.map(({ place }, index) => (place ? badge(place, index) : [])).reverse();
  test.badges.replaceChildren(...badges.flat());
}

function show({ copies, successes, interval, breaks, batch }) {
  test.fan.append(...batch.map(({ trail, succeeded }) => polyline(trail, { class: succeeded ? "worked" : "failed" })));
  $("#test-share").replaceChildren(
    el("strong", {}, percent(successes / copies)),
    AIMS[test.aim](successes, copies, withUnit(test.amount, "px")),
  );
  const original = test.works ? "" : " The design itself does not.";
  $("#test-interval").textContent = `95% interval: ${interval.map(percent).join(" to ")}.${original}`;
  $("#test-progress").value = copies;
  showBreaks(breaks);
  if (!$("#test-result").hidden) return;
  $("#test-result").hidden = false;
  $("#test-result").scrollIntoView({ block: "nearest" });
}

export function forgetTest() {
  test = null;
  $("#test-result").hidden = true;
}

export function startTableTest() {
  offerJob("test", {
    start: () => ask("whatif.test_table", { amount: $("#test-amount").value }),
    cancel: "whatif.cancel_test",
    finish: markStale,
  });
  onTold("whatif.test", begin);
  onTold("whatif.copies", show);
  bench.watch(["scene"], markStale);
}
