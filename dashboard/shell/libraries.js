import { $, el } from "#dashboard/shell/dom.js";
import { Refusal } from "#dashboard/shell/server.js";

const paths = JSON.parse($("#libraries").textContent);
const loading = new Map();

function load(name) {
  const path = paths[name];
  return new Promise((onload, reject) => {
    const onerror = () => {
      loading.delete(name);
      reject(new Refusal("Part of the page could not be loaded. Check the connection and try again."));
    };
    // Stylesheets go first, so that the page's own rules win.
    if (path.endsWith(".css")) document.head.prepend(el("link", { rel: "stylesheet", href: path, onload, onerror }));
    else document.head.append(el("script", { src: path, onload, onerror }));
  });
}

/** Load entries of `LIBRARIES` in page.py, each once. */
export const loadLibraries = (...names) =>
  Promise.all(names.map((name) => loading.get(name) ?? loading.set(name, load(name)).get(name)));
