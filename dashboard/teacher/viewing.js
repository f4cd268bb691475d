// One hand-in in full, and opening it in its lab.
import { openDesign } from "../builds/opening.js";
import { $, el } from "../shell/dom.js";
import { Refusal } from "../shell/server.js";
import { listing } from "./hand-ins.js";
import { fetchPicture, picture } from "./pictures.js";

let viewed = null;

async function view(row) {
  const found = await fetchPicture(row.id);
  if (!found) throw new Refusal("That work has been deleted.");
  viewed = { ...row, inputs: found.inputs };
  const facts = {
    Experiment: row.title,
    "What changed": row.against ? [`${row.verdict} from ${row.against}`, ...row.changes].join("\n") : row.verdict,
    Prediction: row.prediction || "–",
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
    return id && view(listing.shown.find((row) => row.id === id));
  });
  $("#open-hand-in").addEventListener("click", () => (viewed.kind === "run" ? openOnWorkbench : openInCartLab)(viewed));
}
