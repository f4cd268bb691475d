// Choosing, adding, renaming and deleting classes, and the list of a class's pupils.
import { $, el, icon } from "#dashboard/shell/dom.js";
import { clearError, onSubmit } from "#dashboard/shell/forms.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask } from "#dashboard/shell/server.js";
import { confirmDeletion } from "#dashboard/teacher/deleting.js";
import { setOptions, showKeyed } from "#dashboard/teacher/lists.js";
import { counted, nameOf, refresh, room, showClass, taught } from "#dashboard/teacher/state.js";

/** The class that the dialog is about: it does not change under an open dialog. */
let managed = null;
let renamed = null;

const pupilsOf = ({ id }) => [...room.pupils.values()].filter((pupil) => pupil.class_id === id);
const workOf = (pupils) => room.handIns.filter(({ pupil }) => pupils.includes(pupil)).length;

function askForName({ id, name }) {
  renamed = id;
  $("#renaming-title").textContent = `Rename ${name}`;
  $("#renaming form.stack").elements.name.value = room.hideNames ? "" : name;
  clearError($("#renaming form.stack"));
  $("#renaming").showModal();
}

function rollRow({ id, name, work }) {
  const onclick = () =>
    confirmDeletion(name, `the name and ${counted(work, "hand-in")}`, () =>
      ask("teacher.delete_pupil", { pupil_id: id }),
    );
  return el(
    "li",
    {},
    el("span", {}, name),
    el("span", { class: "muted" }, work ? counted(work, "hand-in") : "nothing yet"),
    el("button", { class: "quiet", "aria-label": `Rename ${name}`, onclick: () => askForName({ id, name }) }, "Rename"),
    el("button", { class: "quiet square", "aria-label": `Delete ${name}`, title: "Delete", onclick }, icon("remove")),
  );
}

function showRoll() {
  if (!managed) return;
  const rows = pupilsOf(managed).map((pupil) => ({ id: pupil.id, name: nameOf(pupil), work: workOf([pupil]) }));
  rows.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  $("#roll-title").textContent = counted(rows.length, "pupil");
  showKeyed($("#roll"), rows, rollRow);
}

/** It is about the class whose hand-ins are showing, so an old class can be tidied without closing the present one. */
function manage() {
  managed = room.classes.find(({ id }) => id === room.shownClass) ?? taught();
  $("#managing form.stack").elements.name.value = managed.name;
  clearError($("#managing form.stack"));
  showRoll();
  $("#managing").showModal();
}

function startManaging() {
  $("#manage-class").addEventListener("click", manage);
  room.watch(["pupils", "hideNames"], showRoll);
  onSubmit($("#managing form.stack"), async ({ name }) => {
    await ask("teacher.rename_class", { class_id: managed.id, name: name.value });
    managed = { ...managed, name: name.value.trim() };
    notify(`The class is called ${managed.name} now.`);
  });
  $("#renew-code").addEventListener("click", async () => {
    await ask("teacher.renew_code", { class_id: managed.id });
    notify("The old code no longer works. Pupils who have joined stay in.");
  });
  $("#delete-class").addEventListener("click", () => {
    const pupils = pupilsOf(managed);
    const what = `the class, its ${counted(pupils.length, "pupil")} and ${counted(workOf(pupils), "hand-in")}`;
    const remove = async () => {
      await ask("teacher.delete_class", { class_id: managed.id });
      $("#managing").close();
    };
    const after = managed.id === taught().id ? "A new, empty class takes its place." : "";
    confirmDeletion(managed.name, what, remove, after);
  });
  onSubmit($("#renaming form.stack"), async ({ name }) => {
    await ask("teacher.rename_pupil", { pupil_id: renamed, name: name.value });
    await refresh();
    $("#renaming").close();
    $("#roll-title").focus();
  });
}

export function startClasses() {
  const showTaught = () =>
    setOptions(
      $("#teaching"),
      room.classes.toSorted((a, b) => a.id - b.id).map(({ id, name }) => [id, name]),
      taught()?.id,
    );
  room.watch(["classes"], showTaught);
  $("#teaching").addEventListener("change", async ({ target }) => {
    await ask("teacher.teach", { class_id: Number(target.value) })
      .then(() => showClass(null))
      .finally(showTaught);
    notify(`${taught().name} can join and hand in now. Other classes cannot.`);
  });
  $("#new-class").addEventListener("click", () => {
    $("#adding-class form.stack").reset();
    clearError($("#adding-class form.stack"));
    $("#adding-class").showModal();
  });
  onSubmit($("#adding-class form.stack"), async ({ name }) => {
    await ask("teacher.add_class", { name: name.value });
    await showClass(null);
    $("#adding-class").close();
  });
  startManaging();
}
