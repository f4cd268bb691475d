// Traces out of the page and into it: CSV, the trace file and the lab report.
import { EXPERIMENTS, lesson, typedText } from "#dashboard/lesson/card.js";
import { csvStyle } from "#dashboard/shell/csv-style.js";
import { $ } from "#dashboard/shell/dom.js";
import { chooseFiles, download, readBase64 } from "#dashboard/shell/files.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask, Refusal } from "#dashboard/shell/server.js";
import { shelf } from "#dashboard/shell/shelf.js";
import { FEW } from "#dashboard/traces/comparison.js";
import { add, askAbout, listed, newRecord, RULES, shown, traces } from "#dashboard/traces/kept.js";

const DRAFT_VERSION = 1;

/** Everything can be exported: what is too much for one file goes into several. */
async function exportAll(records) {
  try {
    download(await askAbout("traces.export", records));
  } catch (refusal) {
    if (refusal.field !== RULES.tooLarge || records.length < 2) throw refusal;
    await exportAll(records.slice(0, records.length >> 1));
    await exportAll(records.slice(records.length >> 1));
  }
}

async function readTraces(file) {
  try {
    return await ask("traces.read", { content: await readBase64(file, RULES.megabytes) });
  } catch (refusal) {
    throw refusal instanceof Refusal ? new Refusal(`${file.name}: ${refusal.message}`) : refusal;
  }
}

/** Either all the files are taken or none is. */
async function importFiles() {
  const answers = [];
  for (const file of await chooseFiles({ accept: ".json,application/json", multiple: true })) {
    answers.push(...(await readTraces(file)));
  }
  const known = new Set(traces.kept.map(({ trace }) => JSON.stringify(trace)));
  const now = Date.now();
  const fresh = answers
    .map((answer, index) => newRecord(answer, now + index / answers.length))
    .filter(({ trace }) => !known.has(JSON.stringify(trace)) && known.add(JSON.stringify(trace)));
  await add(fresh.map((record) => ({ ...record, shown: fresh.length <= FEW })));
  const had = answers.length - fresh.length;
  notify(`Imported ${fresh.length} ${fresh.length === 1 ? "run" : "runs"}.${had ? ` ${had} already here.` : ""}`);
}

/** What was typed for a report is kept for each experiment, so that closing the dialog or the page loses none of it. */
function startReport() {
  const drafts = shelf("reports");
  const typed = new Map();
  const form = $("#report-form");
  const { author, question, conclusion } = form.elements;
  const values = () => ({
    author: typedText(author),
    question: typedText(question),
    conclusion: typedText(conclusion),
  });
  let [id, storable] = ["", false];

  $("#open-report").addEventListener("click", async () => {
    const { experiment } = shown()[0].trace;
    const lent = traces.lent.length > 0;
    id = lent ? "lent" : `experiment ${experiment}`;
    const found = lent ? null : await drafts.get(id).catch(() => null);
    storable = !lent && (!found || found.version === DRAFT_VERSION);
    const draft = typed.get(id) ?? (storable ? found : null);
    author.value = draft?.author ?? author.value;
    question.value = lesson.question || draft?.question || EXPERIMENTS[experiment]?.question || "";
    conclusion.value = draft?.conclusion ?? "";
    $("#report").showModal();
  });
  form.addEventListener("input", () => {
    typed.set(id, values());
    if (storable)
      drafts.put({ id, version: DRAFT_VERSION, ...values() }).catch(({ message }) => traces.set({ problem: message }));
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const file = await askAbout("traces.report", shown(), values());
    $("#report").close();
    download(file);
  });
}

export function startFiles() {
  $("#traces-csv").addEventListener("click", async () => download(await askAbout("traces.csv", shown(), csvStyle())));
  $("#export-traces").addEventListener("click", () => exportAll(listed()));
  $("#import-traces").addEventListener("click", importFiles);
  startReport();
}
