import { notify } from "./notices.js";

/** Show a link to the pupils' page, with this fragment, in a read-only field, and copy it. */
export function shareLink(field, fragment) {
  field.value = `${new URL(".", location)}#${fragment}`;
  field.hidden = false;
  field.select();
  // A classroom's plain-HTTP address has no navigator.clipboard.
  notify(document.execCommand("copy") ? "The link is copied." : "Copy the link from the box.");
}
