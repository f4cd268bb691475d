// One hand-in in full, and opening it in its lab.
import { openDesign } from "#dashboard/builds/opening.js";
import { $, el } from "#dashboard/shell/dom.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask, Refusal } from "#dashboard/shell/server.js";
import { confirmDeletion } from "#dashboard/teacher/deleting.js";
import { listing } from "#dashboard/teacher/hand-ins.js";
import { fetchPicture, picture } from "#dashboard/teacher/pictures.js";

let viewed = null;

/** Name the hand-ins that an export or a comparison had to leave out. */
export function sayUnread(sentences) {
  if (sentences.length) notify([...sentences, "You can delete a hand-in under View."].join(" "), { problem: true });
}

async function view(id) {
  const found = await fetchPicture(id);
  const row = listing.shown.find((shown) => shown.id === id);
  if (!found || !row) throw new Refusal("That work has been deleted.");
  viewed = { ...row, inputs: found.inputs };
  const facts = {
    Experiment: row.title,
    "What changed": row.against ? [`${row.verdict} from ${row.against}`, ...row.changes].join("\n") : row.verdict,
    Prediction: [row.prediction || "–", row.secondGuess].filter(Boolean).join("\n"),
    Outcome: [`${row.ending}: ${row.result}`, ...(found.notes ?? [])].join("\n"),
    Conclusion: row.conclusion || "–",
    [row.source === "file" ? "Imported" : "Sent"]: `${new Date(row.received_at).toLocaleString()}, receipt ${row.id}`,
  };
  $("#viewing-title").textContent = `${row.pupil}: ${row.label}`;
  $("#viewing-picture").replaceChildren(picture(found));
  $("#viewing-facts").replaceChildren(
    ...Object.entries(facts).flatMap(([name, text]) => [el("dt", {}, name), el("dd", {}, text)]),
  );
  $("#open-hand-in").textContent = row.kind === "run" ? "Open in the workbench" : "Open in the cart lab";
  $("#open-hand-in").hidden = Boolean(found.damaged);
  $("#viewing").showModal();
}

export const openOnWorkbench = ({ id }) => openDesign("teacher.open", { hand_in: id });

function openInCartLab({ inputs }) {
  const values = Object.entries(inputs).map(([name, value]) => [name.replace("_", "-"), value]);
  $("#viewing").close();
  history.replaceState(null, "", "#class"); // so that the same link works twice
  location.hash = `what-are-we-trying-to-do?${new URLSearchParams(values)}`;
}

export function startViewing() {
  $("#hand-ins").addEventListener("click", ({ target }) => {
    const id = Number(target.closest("[data-view-hand-in]")?.dataset.viewHandIn);
    return id && view(id);
  });
  $("#delete-hand-in").addEventListener("click", () => {
    const { id, pupil } = viewed;
    confirmDeletion(`hand-in ${id}`, `this hand-in from ${pupil}`, async () => {
      await ask("teacher.delete_hand_in", { hand_in: id });
      $("#viewing").close();
    });
  });
  $("#open-hand-in").addEventListener("click", () => (viewed.kind === "run" ? openOnWorkbench : openInCartLab)(viewed));
}
