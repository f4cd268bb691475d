// The dialogs for joining a class, changing one's name and passing the device on.
import { $, el, randomId } from "../shell/dom.js";
import { clearError, onSubmit } from "../shell/forms.js";
import { notify } from "../shell/notices.js";
import { ask, Refusal } from "../shell/server.js";
import { desk, moveToDesk } from "../shell/shelf.js";
import { deskIsTaken, deskOf, remember } from "./device.js";
import { membership, refresh } from "./membership.js";

const form = $("#join-form");
/** The same for every try, so that a reply lost on the way does not add the pupil twice. */
let newKey = randomId();

export function askToJoin() {
  if ($("#join").open) return;
  $("#join-desk").hidden = $("#join-desk").disabled = !deskIsTaken();
  clearError(form);
  $("#join").showModal();
  (form.elements.code.value ? form.elements.name : form.elements.code).focus();
}

async function join({ code, name, desk: chosen }) {
  const given = await ask("pupil.join", { code: code.value, name: name.value, key: newKey });
  const itsDesk = !$("#join-desk").disabled && chosen.value === "new" ? randomId() : desk;
  const lasting = remember(newKey, itsDesk);
  newKey = randomId();
  if (lasting && itsDesk !== desk) return moveToDesk(itsDesk);
  const twin =
    given !== name.value.trim() && given.endsWith(")") ? " Someone else has that name, so you have a number." : "";
  const warning = lasting ? "" : " This browser cannot remember you, so keep this page open.";
  form.reset();
  await refresh();
  notify(`You have joined as ${given}.${twin}${warning}`);
}

function showWho({ me, others }) {
  if (me === undefined) return;
  $("#pupil-badge").hidden = false;
  $("#pupil-badge span").textContent = me?.name ?? "Join class";
  const carryOn = ({ key, name }) =>
    el("button", { type: "button", onclick: () => moveToDesk(deskOf(key)) }, `Carry on as ${name}`);
  $("#join-known").replaceChildren(...others.map(carryOn));
  $("#join-known").hidden = others.length === 0;
}

function showMember() {
  $("#member-title").textContent = `You are in ${membership.taught.name}`;
  $("#member-form").elements.name.value = membership.me.name;
  clearError($("#member-form"));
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
  onSubmit($("#member-form"), async ({ name }) => {
    await ask("pupil.rename", { key: membership.me.key, name: name.value });
    await refresh();
    $("#member").close();
  });
  $("#pupil-badge").addEventListener("click", () => (membership.me ? showMember() : askToJoin()));
  $("#next-pupil").addEventListener("click", () => {
    if (!deskIsTaken()) throw new Refusal("This browser keeps nothing, so just reload the page.");
    moveToDesk(randomId());
  });
  membership.watch(["me", "others"], showWho);
  // `me` stays null from one refresh to the next, so a pupil who closed the dialog is not asked again.
  membership.watch(["me"], ({ me }) => {
    if (me) $("#join").close();
    if (me !== null) return;
    $("#member").close();
    $("#hand-in").close();
    askToJoin();
  });
}
