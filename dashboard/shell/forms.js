import { $, $$ } from "#dashboard/shell/dom.js";
import { Refusal } from "#dashboard/shell/server.js";

/** Run `send(form.elements)` on submit, once at a time. A Refusal goes into the form's `.error`, and its field gets focus. */
export function onSubmit(form, send) {
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    clearError(form);
    form.ariaBusy = "true";
    try {
      await send(form.elements);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      $(".error", form).textContent = error.message;
      const input = error.field && form.elements.namedItem(error.field);
      input?.setAttribute("aria-invalid", true);
      input?.focus();
    } finally {
      form.ariaBusy = "false";
    }
  });
}

export function clearError(form) {
  $(".error", form).textContent = "";
  for (const input of $$("[aria-invalid]", form)) input.removeAttribute("aria-invalid");
}

/** Run `work` on a click, once at a time. The button is marked busy meanwhile, and keeps the focus. */
export function onPress(button, work) {
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", true);
    try {
      await work();
    } finally {
      button.removeAttribute("aria-busy");
    }
  });
}
