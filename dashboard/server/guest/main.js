import { $ } from "#dashboard/ui/utilities/dom.js";

// A guest who has chosen a language signs in in it.
/** @type {HTMLAnchorElement} */ ($("#guest a")).search = location.search;
