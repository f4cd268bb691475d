// "Check a real collision".
import { $, $$, el } from "../shell/dom.js";
import { ask, Refusal } from "../shell/server.js";

const form = $("#cart-real form");
const [findings, result] = [$("#cart-real-findings"), $("#cart-real-result")];
const list = (texts) =>
  el(
    "ul",
    {},
    texts.map((text) => el("li", {}, text)),
  );

function show({ rows, problems, causes, verdict }) {
  findings.replaceChildren();
  if (problems.length > 0) {
    const parts = [el("h4", {}, "Something does not fit"), list(problems), el("h4", {}, "Likely causes"), list(causes)];
    findings.append(el("div", { class: "finding wrong" }, parts));
  }
  if (verdict) findings.append(el("p", { class: problems.length > 0 ? "muted" : "finding" }, verdict));
  $("tbody", result).replaceChildren(
    ...rows.map(([name, ...cells]) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, name),
        cells.map((text) => el("td", {}, text)),
      ),
    ),
  );
  result.hidden = false;
}

function showError(refusal) {
  $("#cart-real-error").textContent = refusal?.message ?? "";
  for (const box of $$("input", form)) box.setAttribute("aria-invalid", box.name === refusal?.field);
  if (refusal?.field) form.elements[refusal.field].focus();
}

export function startReal() {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      show(await ask("carts.check_real", { typed: Object.fromEntries(new FormData(form)) }));
      showError(null);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      showError(error);
    }
  });
  // A verdict must not seem to be about numbers that it has not seen.
  form.addEventListener("input", () => {
    if (result.hidden) return;
    findings.replaceChildren(el("p", { class: "muted" }, "The table is for your earlier numbers. Check again."));
  });
}
