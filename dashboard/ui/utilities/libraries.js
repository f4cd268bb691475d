import { dataIn, el } from "#dashboard/ui/utilities/dom.js";
import { _ } from "#dashboard/ui/utilities/language.js";

export const NOT_LOADED = _("Part of the page could not be loaded. Check the connection and try again.");

/** @type {Record<string, string>} */
const paths = dataIn("#page-settings").libraries;
/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** @param {string} name */
function load(name) {
  const path = paths[name];
  return new Promise((onload, reject) => {
    const onerror = () => {
      loading.delete(name);
      reject(new Error(NOT_LOADED));
    };
    // Stylesheets go first, so that the page's own rules win.
    if (path.endsWith(".css")) document.head.prepend(el("link", { rel: "stylesheet", href: path, onload, onerror }));
    else document.head.append(el("script", { src: path, onload, onerror }));
  });
}

/** Load entries of `LIBRARIES` in internals.py, each once. @param {string[]} names */
export const loadLibraries = (...names) =>
  Promise.all(names.map((name) => loading.get(name) ?? loading.set(name, load(name)).get(name)));
