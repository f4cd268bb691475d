import { $, $$, el, setText, whenShown } from "#dashboard/shell/dom.js";
import { fixed } from "#dashboard/shell/format.js";
import { ask, askOnce } from "#dashboard/shell/server.js";
import { whileOpen } from "#dashboard/shell/tabs.js";
import { lineKey } from "#dashboard/traces/key.js";
import { createChart } from "#dashboard/board/charts.js";
import { clock } from "#dashboard/board/clock.js";
import { downloadCsvOn } from "#dashboard/board/export.js";
import { followPlayhead } from "#dashboard/board/readouts.js";
import { sampleAt } from "#dashboard/board/samples.js";
import { bench } from "#dashboard/board/state.js";

const FORMS = ["kinetic", "potential"];

const keyOf = ({ colour, dash }) => lineKey({ token: colour, style: { dash } });

whenShown($("#energy"), async () => {
  const showLines = await createChart((await askOnce("workbench.figures")).chart, $("#energy-chart"), "");
  let [accounted, lines] = [null, []];

  function showValues() {
    for (const { t, values, cell } of lines) setText(cell, fixed(values[sampleAt(t, clock.time)], 0));
  }

  /** Pressing a row charts its lines alone, at their own scale, and pressing it again brings the rest back. */
  function row(name, own, cells) {
    function onclick() {
      const alone = button.getAttribute("aria-pressed") === "false";
      for (const other of $$("#energy-table button")) other.setAttribute("aria-pressed", alone && other === button);
      showLines(alone ? own : lines);
    }
    const button = el("button", { class: "quiet", "aria-pressed": false, onclick }, keyOf(own[0]), name);
    return el("tr", {}, el("th", { scope: "row" }, button), cells);
  }

  function storeRow(kind) {
    const own = lines.filter((line) => line.kind === kind);
    const cells = FORMS.map((form) => own.find((line) => line.form === form)?.cell ?? el("td", {}, "0"));
    return row(kind, own, cells);
  }

  function show(account) {
    const cellFor = ({ kind }) => el("td", { colspan: kind ? null : FORMS.length });
    lines = account?.lines.map((line) => ({ ...line, t: account.t, cell: cellFor(line) })) ?? [];
    const kinds = new Set(lines.map(({ kind }) => kind).filter(Boolean));
    $("#energy-stores").replaceChildren(...[...kinds].map(storeRow));
    const flows = lines.filter(({ kind }) => !kind);
    $("#energy-flows").replaceChildren(...flows.map((line) => row(line.label, [line], [line.cell])));
    $("#energy-table").hidden = $("#energy-hint").hidden = !account;
    $("#energy-empty").hidden = Boolean(account);
    showLines(lines);
    showValues();
  }

  const update = whileOpen($("#energy"), async () => {
    const { run } = bench;
    if (run === accounted) return;
    accounted = run;
    show(null);
    const account = run && (await ask("energy.account"));
    if (run === accounted) show(account);
  });
  bench.watch(["run"], update);
  followPlayhead(showValues);
});

downloadCsvOn($("#energy-csv"), { energy: true });
