// Files in and out: pupils' exported traces and trials, and CSV.
import { csvStyle } from "#dashboard/shell/csv-style.js";
import { $, el, setText } from "#dashboard/shell/dom.js";
import { chooseFiles, download, readBase64 } from "#dashboard/shell/files.js";
import { clearError, onPress, onSubmit } from "#dashboard/shell/forms.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask, Refusal } from "#dashboard/shell/server.js";
import { listing } from "#dashboard/teacher/hand-ins.js";
import { counted, room, taught, WORDS } from "#dashboard/teacher/state.js";
import { sayUnread } from "#dashboard/teacher/viewing.js";

const form = $("#importing form.stack");
let target = null;
let waiting = [];

function fileRow(file, index) {
  const name = el("input", {
    maxlength: $("#import-rows").dataset.longestName,
    required: true,
    list: "known-pupils",
    placeholder: "Pupil's name",
  });
  const problem = el("span", { class: "file-problem" });
  const title = room.hideNames ? `File ${index + 1}` : file.name; // pupils name files after themselves
  return { file, title, name, problem, row: el("label", { class: "entry" }, title, name, problem) };
}

async function chooseImport() {
  waiting = (await chooseFiles({ accept: ".json,application/json", multiple: true })).map(fileRow);
  target = room.classes.find(({ id }) => id === room.shownClass) ?? taught();
  const known = [...room.pupils.values()].filter((pupil) => pupil.class_id === target.id && !room.hideNames);
  $("#known-pupils").replaceChildren(...known.map(({ name }) => el("option", { value: name })));
  $("#import-rows").replaceChildren(...waiting.map(({ row }) => row));
  $("button.primary", form).textContent = `Import into ${target.name}`;
  clearError(form);
  $("#importing").showModal();
  waiting[0].name.focus();
}

/** Each file goes in whole or not at all. Those that fail stay in the dialog, with the reason. */
async function importFiles() {
  const total = { added: 0, known: 0 };
  for (const entry of waiting) {
    try {
      const content = await readBase64(entry.file, WORDS.largestFile);
      const { added, known } = await ask("teacher.import_file", {
        class_id: target.id,
        name: entry.name.value,
        content,
      });
      Object.assign(total, { added: total.added + added, known: total.known + known });
      entry.row.remove();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      entry.problem.textContent = error.message.replaceAll(entry.file.name, entry.title);
    }
  }
  waiting = waiting.filter(({ row }) => row.isConnected);
  const summary = `Imported ${counted(total.added, "hand-in")}.${total.known ? ` Already here: ${total.known}.` : ""}`;
  if (waiting.length) throw new Refusal(`${summary} ${counted(waiting.length, "file")} did not go in.`);
  $("#importing").close();
  notify(summary);
}

const toExport = () => (listing.ticked.length ? listing.ticked : listing.shown);

async function exportCsv() {
  const ids = toExport().map(({ id }) => id);
  const { unread, ...file } = await ask("teacher.csv", { ids, named: !room.hideNames, ...csvStyle() });
  download(file);
  sayUnread(unread);
}

export function startTransfer() {
  $("#import-files").addEventListener("click", chooseImport);
  onSubmit(form, importFiles);
  onPress($("#export-hand-ins"), exportCsv);
  listing.watch(["ticked"], ({ ticked, shown }) => {
    const what = ticked.length ? `${ticked.length} ticked` : `all ${shown.length || ""}`.trim();
    $("#export-hand-ins").disabled = shown.length === 0;
    setText($("#export-hand-ins span"), `Export ${what} as CSV${room.hideNames ? ", without names" : ""}`);
  });
}
