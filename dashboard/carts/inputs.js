import { $, $$, setText } from "#dashboard/shell/dom.js";
import { change, isWaiting, lab, START } from "#dashboard/carts/state.js";

const rows = new Map($$("#cart-lab [data-input]").map((row) => [row.dataset.input, row]));
const boxOf = (name) => $("[type=text]", rows.get(name));
const halfTyped = new Set();

/** Put text into some of the boxes, as if it had been typed there. */
export function enter(typed) {
  for (const [name, text] of Object.entries(typed)) {
    boxOf(name).value = text;
    halfTyped.delete(name);
  }
  change(typed);
}

/** The lab's inputs once they are all good. Otherwise this goes to the first wrong one and returns null. */
export function goodInputs() {
  const [wrong] = Object.keys(lab.errors);
  if (wrong) boxOf(wrong).focus();
  return wrong || lab.stale ? null : lab.view.inputs;
}

function startRow(row, name) {
  const [slider, box] = $$("input", row);
  slider.addEventListener("input", () => enter({ [name]: slider.value }));
  // Not at each key: on the way to 0.5 a mass is 0, and on the way to a wrong 15 it is a good 1.
  box.addEventListener("input", () => halfTyped.add(name));
  const commit = () => halfTyped.has(name) && enter({ [name]: box.value });
  box.addEventListener("change", commit);
  box.addEventListener("blur", commit);
  box.addEventListener("keydown", ({ key }) => {
    if (key === "Enter") commit();
    if (key === "Escape") enter({ [name]: (lab.view?.inputs ?? START)[name] });
  });

  lab.watch(["view", "errors"], ({ view, errors }) => {
    const error = errors[name];
    setText($(".error", row), error ? `${error} The lab still uses ${(view?.inputs ?? START)[name]}.` : "");
    box.setAttribute("aria-invalid", Boolean(error));
    if (!view || isWaiting(name)) return;
    const text = view.inputs[name];
    // The slider goes to its nearest step; the value in use is the one that was typed.
    slider.value = text;
    slider.setAttribute("aria-valuetext", `${text} ${row.dataset.unit}`.trim());
    if (!error && !halfTyped.has(name) && box.value !== text) box.value = text;
  });
}

export function startInputs() {
  rows.forEach(startRow);
  $("#cart-reset").addEventListener("click", () => enter(START));
  for (const button of $$("#carts [data-case]")) {
    const typed = JSON.parse(button.dataset.case);
    button.addEventListener("click", () => enter(typed));
    lab.watch(["view"], ({ view }) => {
      const inUse = Object.entries(typed).every(([name, text]) => view?.inputs[name] === text);
      button.setAttribute("aria-pressed", inUse);
    });
  }
}
