// Hiding names and signing out. Both hold for every tab of this browser, since one may be on the projector.
import { $, $$, randomId } from "#dashboard/shell/dom.js";
import { recall, remember } from "#dashboard/shell/preferences.js";
import { HIDE_NAMES, room } from "#dashboard/teacher/state.js";

const SIGNED_OUT = "chainlab.signed-out";
const lastSignOut = recall(SIGNED_OUT);

/** What was written once, and does not follow the switch. */
function putNamesAway() {
  for (const dialog of $$("#viewing, #deleting, #renaming, #importing")) dialog.close();
  const written = "#viewing-title, #deleting-title, #deleting-text, #renaming-title, #import-rows, #known-pupils";
  for (const node of $$(`${written}, #notices`)) node.replaceChildren();
}

function followOtherTabs() {
  if (recall(SIGNED_OUT) !== lastSignOut) {
    document.body.hidden = true;
    location.replace("./");
  }
  const hidden = recall(HIDE_NAMES);
  if (hidden !== null) room.set({ hideNames: hidden === "true" });
}

export function startPrivacy() {
  $("#hide-names").addEventListener("change", ({ target }) => {
    room.set({ hideNames: target.checked });
    remember(HIDE_NAMES, target.checked); // a reload in front of the class must not bring the names back
  });
  room.watch(["hideNames"], ({ hideNames }) => {
    $("#hide-names").checked = hideNames;
    if (hideNames) putNamesAway();
  });
  $("#sign-out").addEventListener("submit", () => remember(SIGNED_OUT, randomId()));
  for (const type of ["storage", "pageshow"]) addEventListener(type, followOtherTabs);
  // The pupils' page then never offers the first desk, where hand-ins have been opened, as nameless work.
  remember("chainlab.teachers-device", true);
}
