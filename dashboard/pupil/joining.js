// Asking who is here, joining a class, and passing the device on.
import { desk, isTaken, leaveDesk, sitter, takeDesk } from "#dashboard/shell/desk.js";
import { $, $$, el, randomId } from "#dashboard/shell/dom.js";
import { clearError, onSubmit } from "#dashboard/shell/forms.js";
import { notify } from "#dashboard/shell/notices.js";
import { ask, Refusal } from "#dashboard/shell/server.js";
import { holdsWork } from "#dashboard/shell/shelf.js";
import { add, canRemember, nameless, namesakes } from "#dashboard/pupil/device.js";
import { membership, refresh, settle } from "#dashboard/pupil/membership.js";

const dialog = $("#join");
const form = $("#join-form");
/** The same for every try, so that a reply lost on the way does not add the pupil twice. */
let newKey = randomId();
/** Whose work the pupil who is joining may say is theirs: `{desk, key, text}`. */
let claims = [];

const newDesk = () => (isTaken() ? randomId() : desk);

function sitAt(person) {
  if (!takeDesk(person.desk, person.key)) return;
  settle();
  dialog.close();
}

function goOnWithoutJoining() {
  if (sitter()) return dialog.close();
  const guest = { key: null, desk: newDesk(), since: Date.now() };
  add(guest);
  sitAt(guest);
}

/** Only work that is on the screen, or that was done under the name now typed, is ever offered. */
function showClaims() {
  const found = namesakes(form.elements.name.value).map(({ desk, key, name, className }) => ({
    desk,
    key,
    text: className ? `Yes, as ${name} in ${className}` : `Yes, as ${name}`,
  }));
  if (sitter()) found.push({ desk, key: null, text: "Yes, the work on the screen just now is mine" });
  if (JSON.stringify(found) === JSON.stringify(claims)) return;
  claims = found;
  const choice = (text, value) =>
    el("label", { class: "check" }, el("input", { type: "radio", name: "claim", value, required: true }), text);
  $("#join-desk div").replaceChildren(...claims.map(({ text }, n) => choice(text, n)), choice("No, start afresh", -1));
  $("#join-desk").hidden = $("#join-desk").disabled = claims.length === 0;
}

async function showNameless() {
  const desks = nameless();
  const used = await Promise.all(desks.map((left) => left.desk === desk || holdsWork(left.desk)));
  const when = (since) => new Date(since).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const button = ({ desk, since }) =>
    el(
      "button",
      { onclick: () => sitAt({ desk, key: null }) },
      since ? `I began mine on ${when(since)}` : "Mine is older work",
    );
  const buttons = desks.filter((_, n) => used[n]).map(button);
  $("#nameless div").replaceChildren(...buttons.reverse());
  $("#nameless").hidden = buttons.length === 0 || sitter() !== null;
}

function showKnown() {
  const { members } = membership;
  const carryOn = (member) => el("button", { onclick: () => sitAt(member) }, `Carry on as ${member.name}`);
  $("#join-known .row").replaceChildren(...members.map(carryOn));
  $("#join-known").hidden = members.length === 0;
  $("#join-title").textContent = members.length ? "Who is here?" : "Join your class";
  showClaims();
  // Until the server has said, a release's pupils have no names.
  if (membership.me !== undefined) showNameless();
}

export function askToJoin() {
  showKnown();
  if (dialog.open) return;
  for (const other of $$("dialog[open]")) other.close();
  document.documentElement.toggleAttribute("data-covered", isTaken());
  clearError(form);
  dialog.showModal();
  (form.elements.code.value ? form.elements.name : form.elements.code).focus();
}

function closed() {
  if (dialog.open) return;
  // Escape may not uncover somebody's work.
  if (!sitter()) return isTaken() ? askToJoin() : goOnWithoutJoining();
  document.documentElement.removeAttribute("data-covered");
  form.reset();
  $("#nameless").open = false;
}

async function join({ code, name, claim }) {
  const claimed = claims[claim?.value];
  const member = membership.members.find(({ key }) => key === claimed?.key);
  if (member) return sitAt(member);
  const itsDesk = claimed?.desk ?? newDesk();
  if (itsDesk !== desk && !canRemember()) throw new Refusal("This browser cannot remember you. Reload the page first.");
  const typed = name.value.trim();
  const given = await ask("pupil.join", { code: code.value, name: typed, key: newKey });
  const person = { key: newKey, desk: itsDesk, name: given };
  const lasting = add(person);
  newKey = randomId();
  if (!takeDesk(person.desk, person.key)) return;
  await refresh().finally(() => dialog.close());
  const twin = given !== typed && given.endsWith(")") ? " Someone else has that name, so you have a number." : "";
  const warning = lasting ? "" : " This browser cannot remember you, so keep this page open.";
  notify(`You have joined as ${given}.${twin}${warning}`);
}

function showMember() {
  $("#member-title").textContent = `You are ${membership.me.name}`;
  $("#member-class").textContent = `Your class is ${membership.taught.name}. Your teacher can change your name.`;
  $("#member").showModal();
}

/** The QR code's link carries the class code. It is taken out of the address, so that a bookmark holds no old code. */
function takeCodeFromLink() {
  const code = new URLSearchParams(location.search).get("code");
  if (code === null) return;
  form.elements.code.value = code.slice(0, 20);
  history.replaceState(null, "", location.pathname + location.hash);
}

export function startJoining() {
  takeCodeFromLink();
  onSubmit(form, join);
  form.elements.name.addEventListener("input", showClaims);
  dialog.addEventListener("close", closed);
  $("#not-now").addEventListener("click", goOnWithoutJoining);
  $("#pupil-badge").addEventListener("click", () => (membership.me ? showMember() : askToJoin()));
  for (const button of $$("[data-leave]")) button.addEventListener("click", leaveDesk);
  membership.watch(["me"], ({ me }) => {
    $("#pupil-badge").hidden = me === undefined;
    $("#pupil-badge span").textContent = me?.name ?? "Join class";
  });
  membership.watch(["seated", "members"], ({ seated }) => (seated ? dialog.open && showKnown() : askToJoin()));
}
