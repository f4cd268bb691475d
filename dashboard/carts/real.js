// "Check a real collision".
import { $, $$, el } from "#dashboard/shell/dom.js";
import { ask, Refusal } from "#dashboard/shell/server.js";

const form = $("#cart-real form");
const [findings, result] = [$("#cart-real-findings"), $("#cart-real-result")];
const list = (texts) =>
  el(
    "ul",
    {},
    texts.map((text) => el("li", {}, text)),
  );

const section = (title, texts) => (texts.length > 0 ? [el("h4", {}, title), list(texts)] : []);
const finding = (tone, parts) => el("div", { class: `finding ${tone}` }, parts);

/** Momentum comes first. Unless it is wrong itself, whatever else is wrong has a box of its own. */
function show({ momentum, problems, causes, model, rows }) {
  const first = [el("h4", {}, momentum.verdict), el("p", {}, momentum.reason)];
  const wrong = [...section("Something else does not fit", problems), ...section("Likely causes", causes)];
  if (momentum.kept === false) findings.replaceChildren(finding("wrong", [...first, ...wrong]));
  else {
    findings.replaceChildren(finding(momentum.kept ? "kept" : "unsure", first));
    if (wrong.length > 0) findings.append(finding("wrong", wrong));
  }
  findings.append(el("p", { class: "muted" }, model));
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
