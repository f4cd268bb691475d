// The "My builds" dialog: named saves, recent work, files and links.
import { $, el, icon } from "#dashboard/shell/dom.js";
import { chooseFiles, download, readBase64 } from "#dashboard/shell/files.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask } from "#dashboard/shell/server.js";
import { shareLink } from "#dashboard/shell/sharing.js";
import { shelf } from "#dashboard/shell/shelf.js";
import { bench } from "#dashboard/board/state.js";
import { thumbnail } from "#dashboard/board/thumbnail.js";
import { continueDraft, drafts, recordOf, saved } from "#dashboard/builds/autosave.js";
import { openDesign } from "#dashboard/builds/opening.js";

const LARGEST_FILE_MB = 1;
const saves = shelf("saves");

function entry(record, home) {
  const name = record.name || "Unnamed machine";
  const when = new Date(record.savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  async function open() {
    await openDesign("builds.open_saved", { build: record.build, starter: record.starter });
    await saved();
    if (home === drafts) continueDraft(record);
  }
  async function remove(event) {
    const buttons = event.currentTarget.parentElement;
    await home.remove(record.id);
    // The page behind a dialog cannot be pressed, so the way back stands in the list itself.
    const restore = () => home.update(record.id, (taken) => taken ?? record).then(list);
    const undo = el("button", { onclick: restore }, "Undo");
    buttons.replaceChildren(el("span", { class: "open" }, `Removed ${name}`), undo);
    undo.focus();
  }
  return el(
    "li",
    {},
    el(
      "button",
      { class: "quiet open", onclick: open },
      thumbnail(record.things),
      el("span", {}, name, el("span", { class: "muted" }, when)),
    ),
    el("button", { class: "quiet square", "aria-label": `Remove ${name}`, onclick: remove }, icon("remove")),
  );
}

async function list() {
  $("#builds").setAttribute("aria-busy", true);
  try {
    await fillLists();
  } finally {
    $("#builds").removeAttribute("aria-busy");
  }
}

async function fillLists() {
  await saved();
  for (const [home, node] of [
    [saves, $("#saved-builds")],
    [drafts, $("#recent-builds")],
  ]) {
    const records = (await home.all()).sort((one, other) => other.savedAt - one.savedAt);
    node.replaceChildren(...records.map((record) => entry(record, home)));
  }
}

async function save({ replace }) {
  const name = $("#save-name").value.trim() || "Unnamed machine";
  const stored = await saves.get(name);
  $("#save-clash").hidden = replace || !stored;
  if (stored && !replace) return $("#save-rename").focus();
  await ask("builds.rename", { name });
  const record = { ...recordOf(bench.scene), id: name };
  // Another tab may have taken the name since it was looked up.
  const kept = await saves.update(name, (taken) => (taken && !replace ? taken : record));
  if (kept !== record) return save({ replace });
  notify(`Saved ${name}`);
  await list();
}

const share = async () => shareLink($("#build-link"), new URLSearchParams(await ask("builds.link")));

export function startLibrary() {
  $("#open-builds").addEventListener("click", () => {
    $("#save-name").value = bench.scene?.name ?? "";
    $("#save-clash").hidden = $("#build-link").hidden = true;
    $("#builds").showModal();
    return list();
  });
  $("#save-form").addEventListener("submit", (event) => {
    event.preventDefault();
    return save({ replace: false });
  });
  $("#save-name").addEventListener("input", () => ($("#save-clash").hidden = true));
  $("#save-replace").addEventListener("click", () => save({ replace: true }));
  $("#save-rename").addEventListener("click", () => {
    $("#save-clash").hidden = true;
    $("#save-name").select();
  });
  $("#export-build").addEventListener("click", async () => download(await ask("builds.export")));
  $("#import-build").addEventListener("click", async () => {
    const [file] = await chooseFiles({ accept: ".json,.txt,application/json" });
    await openDesign("builds.open_file", { content: await readBase64(file, LARGEST_FILE_MB) });
  });
  $("#share-build").addEventListener("click", share);
  for (const home of [saves, drafts]) home.onChangeElsewhere(() => $("#builds").open && list());
}
