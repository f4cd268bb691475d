// The "Hand in" dialog. A receipt is shown only if the server lists it, and it lists only what is on its disk.
import { $, $$, el, icon } from "#dashboard/shell/dom.js";
import { clearError, onSubmit } from "#dashboard/shell/forms.js";
import { ask, Refusal } from "#dashboard/shell/server.js";
import { askToJoin } from "#dashboard/pupil/joining.js";
import { membership } from "#dashboard/pupil/membership.js";
import { workToOffer } from "#dashboard/pupil/work.js";

const form = $("#hand-in-form");
const OLDER = "An older chainlab ran this. It will be run again for your teacher, and may end differently.";
let items = [];
let receipts = [];

const clockTime = (at) => new Date(at).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
const receiptOf = (item) => receipts.find(({ number }) => number === item.number);

function itemRow(item) {
  const receipt = receiptOf(item);
  const onchange = (event) => (item.ticked = event.target.checked);
  return el(
    "label",
    { class: "check hand-in-item" },
    el("input", { type: "checkbox", checked: item.ticked, onchange }),
    el(
      "span",
      {},
      el("strong", {}, item.title),
      el("span", { class: "muted" }, item.prediction ? `You predicted: ${item.prediction}` : "No prediction"),
      item.older && !receipt && el("span", { class: "muted older" }, OLDER),
    ),
    receipt && el("span", { class: "receipt" }, icon("check"), `Receipt ${receipt.number}`),
  );
}

function draw() {
  $("#hand-in-items").replaceChildren(...items.map(itemRow));
  $("#hand-in-nothing").hidden = items.length > 0;
  $("#hand-in-send span").textContent = `Hand in as ${membership.me?.name ?? ""}`;
  $("#not-me").textContent = `I am not ${membership.me?.name ?? ""}`;
  $("#receipts").hidden = receipts.length === 0;
  $("#receipts summary").textContent = `Your receipts (${receipts.length})`;
  const line = ({ number, at, label, conclusion }) =>
    el(
      "li",
      {},
      `Receipt ${number}, ${clockTime(at)}: ${label}`,
      conclusion && el("p", { class: "muted" }, conclusion),
    );
  $("#receipts ul").replaceChildren(...receipts.toReversed().map(line));
}

async function open(kind) {
  if (!membership.me) return askToJoin();
  const { key } = membership.me;
  [receipts, items] = await Promise.all([ask("pupil.receipts", { key }), workToOffer(key)]);
  if (membership.me?.key !== key) return;
  for (const item of items) item.ticked = item.kind === kind && !receiptOf(item);
  items.sort((a, b) => (b.kind === kind) - (a.kind === kind));
  $("#hand-in-question").textContent = membership.taught.question;
  $("#hand-in-question").hidden = !membership.taught.question;
  $("#hand-in-done").textContent = "";
  clearError(form);
  draw();
  $("#hand-in").showModal();
}

async function send() {
  const chosen = items.filter(({ ticked }) => ticked);
  const common = { key: membership.me.key, conclusion: $("#hand-in-conclusion").value };
  $("#hand-in-done").textContent = "";
  if (chosen.length === 0) throw new Refusal("Tick at least one thing to hand in.");
  for (const item of chosen) {
    const receipt = await ask(`pupil.hand_in_${item.kind}`, { ...common, ...item.sent }).catch((refusal) => {
      throw new Refusal(`No receipt for “${item.title}”. ${refusal.message} It is safe to send it again.`);
    });
    receipts = [...receipts.filter(({ number }) => number !== receipt.number), receipt];
    Object.assign(item, { number: receipt.number, ticked: false });
    draw();
  }
  // The conclusion belongs to that work now, and must not slip into the next.
  if ($("#hand-in-conclusion").value === common.conclusion) $("#hand-in-conclusion").value = "";
  $("#hand-in-done").textContent =
    `Your teacher has ${{ 1: "it", 2: "both" }[chosen.length] ?? `all ${chosen.length}`}.`;
}

export function startHandingIn() {
  for (const button of $$("[data-hand-in]")) button.addEventListener("click", () => open(button.dataset.handIn));
  onSubmit(form, send);
}
