import { $ } from "#dashboard/ui/utilities/dom.js";

$("#open-lessons").addEventListener("click", () => /** @type {HTMLDialogElement} */ ($("#starters")).close());
