// The question and the prediction.
import { $ } from "#dashboard/shell/dom.js";
import { createStore } from "#dashboard/shell/store.js";
import { bench } from "#dashboard/board/state.js";
import { runOrPause } from "#dashboard/board/transport.js";

export const EXPERIMENTS = JSON.parse($("#experiments").textContent);

const field = $("#prediction");
const FREE = { question: $("#question").textContent, prompt: field.placeholder };

/** `question` is one that was set from outside, such as by a teacher. */
export const lesson = createStore({ question: null });

/** Ask this in place of the starter's question, or that again with null. */
export const setQuestion = (question) => lesson.set({ question });

/** A field's text without the invisible control characters that pasting can bring. */
export const typedText = (input) => input.value.replace(/[^\P{Cc}\n]|\p{Cs}/gu, " ").trim();

function showExperiment() {
  const experiment = EXPERIMENTS[bench.scene?.starter];
  const own = lesson.question ? undefined : experiment;
  $("#question").textContent = lesson.question || (own ?? FREE).question;
  field.placeholder = bench.run ? "No prediction for this run" : (own ?? FREE).prompt;
  $("#method").hidden = $("#challenge").hidden = !own;
  $("#change-to-try").textContent = own?.change ?? "";
  $("#evidence-to-watch").textContent = own?.evidence ?? "";
  $("#challenge-text").textContent = own?.challenge ?? "";
}

export function startCard() {
  let predictedMachine = null;
  bench.watch(["scene", "run"], ({ scene, run }) => {
    // A prediction that has had its run is about that design, and must not be carried to the next.
    if (predictedMachine && predictedMachine !== scene.machine) [field.value, predictedMachine] = ["", null];
    if (run) [run.prediction, predictedMachine] = [typedText(field), scene.machine];
    field.readOnly = run !== null;
    field.title = run?.prediction ?? "";
    $("#prediction-state").textContent = run ? "(fixed for this run)" : "(if you like)";
    showExperiment();
  });
  lesson.watch(["question"], showExperiment);
  field.addEventListener("input", () => (predictedMachine = null));
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing && !bench.run) runOrPause();
  });
}
