import { $ } from "#dashboard/shell/dom.js";
import { ask, Refusal } from "#dashboard/shell/server.js";

/**
 * A long request behind the form `#NAME-form`, with its `#NAME-cancel`, `#NAME-progress` and `#NAME-error`.
 * `start` makes the request, and `finish` is called when the latest one has ended.
 * Returns a function that does the same with another request in place of `start`.
 */
export function offerJob(name, { start, cancel, finish }) {
  let latest = null;
  const showBusy = (busy) => ($(`#${name}-cancel`).hidden = $(`#${name}-progress`).hidden = !busy);
  $(`#${name}-cancel`).addEventListener("click", () => {
    $(`#${name}-form .primary`).focus();
    return ask(cancel);
  });
  async function follow(request) {
    $(`#${name}-error`).textContent = "";
    $(`#${name}-progress`).value = 0;
    showBusy(true);
    const job = request();
    const earlier = latest;
    latest = job;
    try {
      await job;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      $(`#${name}-error`).textContent = error.message;
      // A refused job has replaced nothing, so the one before may still be going.
      await earlier?.catch(() => {});
    }
    if (latest !== job) return;
    showBusy(false);
    finish();
  }
  $(`#${name}-form`).addEventListener("submit", (event) => {
    event.preventDefault();
    return follow(start);
  });
  return follow;
}
