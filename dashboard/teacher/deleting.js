// Asking before anything is deleted.
import { $ } from "#dashboard/shell/dom.js";
import { clearError, onSubmit } from "#dashboard/shell/forms.js";
import { notify } from "#dashboard/shell/notices.js";
import { refresh } from "#dashboard/teacher/state.js";

let deletion = null;

/** `after` is a sentence on what else follows. */
export function confirmDeletion(name, what, run, after = "") {
  deletion = { name, run };
  $("#deleting-title").textContent = `Delete ${name}?`;
  $("#deleting-text").textContent = `This removes ${what} from this computer. It cannot be undone. ${after}`.trim();
  clearError($("#deleting form.stack"));
  $("#deleting").showModal();
}

export function startDeleting() {
  $("#keep-it").addEventListener("click", () => $("#deleting").close());
  onSubmit($("#deleting form.stack"), async () => {
    await deletion.run();
    await refresh();
    $("#deleting").close();
    $($("#managing").open ? "#roll-title" : "#manage-class").focus();
    notify(`Deleted ${deletion.name}.`);
  });
}
