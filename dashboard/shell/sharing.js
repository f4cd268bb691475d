import { notify } from "#dashboard/shell/notices.js";

const THIS_COMPUTER = /^(localhost|127(\.\d+){3})$/;
let pupilsAddress;

/** Make links with this address. The teacher's page is at 127.0.0.1, which on a pupil's device is that device. */
export const linkTo = (address) => (pupilsAddress = address);

/** Show a link to the pupils' page, with this fragment, in a read-only field, and copy it. */
export function shareLink(field, fragment) {
  field.value = `${pupilsAddress ?? new URL(".", location)}#${fragment}`;
  field.hidden = false;
  field.select();
  // A classroom's plain-HTTP address has no navigator.clipboard.
  const copied = document.execCommand("copy") ? "The link is copied." : "Copy the link from the box.";
  const local = THIS_COMPUTER.test(new URL(field.value).hostname);
  notify(local ? `${copied} It opens only on this computer.` : copied);
}
