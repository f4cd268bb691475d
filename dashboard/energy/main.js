import { $, el, setText, whenShown } from "../shell/dom.js";
import { fixed } from "../shell/format.js";
import { ask, askOnce } from "../shell/server.js";
import { whileOpen } from "../shell/tabs.js";
import { lineKey } from "../traces/key.js";
import { createChart } from "../workbench/charts.js";
import { clock } from "../workbench/clock.js";
import { downloadCsvOn } from "../workbench/export.js";
import { followPlayhead } from "../workbench/readouts.js";
import { sampleAt } from "../workbench/samples.js";
import { bench } from "../workbench/state.js";

const [DASHED, DOTTED] = [
  [7, 4],
  [2, 3],
];
const LINES = {
  ball_kinetic: { label: "Ball: kinetic", colour: "ball" },
  ball_potential: { label: "Ball: potential", colour: "ball", dash: DASHED },
  pendulum_kinetic: { label: "Pendulums: kinetic", colour: "pendulum" },
  pendulum_potential: { label: "Pendulums: potential", colour: "pendulum", dash: DASHED },
  domino_kinetic: { label: "Dominoes: kinetic", colour: "domino" },
  domino_potential: { label: "Dominoes: potential", colour: "domino", dash: DASHED },
  motor_work: { label: "Put in by motors", colour: "wheel" },
  impact_loss: { label: "Lost in impacts", colour: "goal" },
  friction_loss: { label: "Lost to friction", colour: "goal", dash: DASHED },
  damping_loss: { label: "Lost to damping", colour: "goal", dash: DOTTED },
  remainder: { label: "Remainder", colour: "text", dash: DOTTED },
};

whenShown($("#energy"), async () => {
  const showLines = await createChart((await askOnce("workbench.figures")).chart, $("#energy-chart"), "");
  let [accounted, rows] = [null, []];

  function showValues() {
    for (const { t, values, cell } of rows) setText(cell, fixed(values[sampleAt(t, clock.time)], 0));
  }

  function show(account) {
    rows = Object.entries(account ? LINES : {})
      .map(([name, line]) => ({ ...line, name, t: account.t, values: account.columns[name], cell: el("td") }))
      .filter(({ name, values }) => name === "remainder" || values.some((value) => value !== 0));
    const row = ({ label, colour, dash = [], cell }) =>
      el("tr", {}, el("th", { scope: "row" }, lineKey({ token: colour, style: { dash } }), label), cell);
    $("#energy-table tbody").replaceChildren(...rows.map(row));
    $("#energy-empty").hidden = rows.length > 0;
    showLines(rows);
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
