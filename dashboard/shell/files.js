import { el } from "#dashboard/shell/dom.js";
import { notify } from "#dashboard/shell/notices.js";
import { Refusal } from "#dashboard/shell/server.js";

/** Save `{name, content}` (text or bytes) to the user's downloads, and say so. */
export function download({ name, content }) {
  const url = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
  notify(`Downloaded ${name}`);
}

/** Ask the user for files. The promise stays open if they choose none. */
export function chooseFiles({ accept, multiple = false }) {
  return new Promise((resolve) => {
    const input = el("input", { type: "file", accept, multiple, onchange: () => resolve([...input.files]) });
    input.click();
  });
}

/**
 * A file's bytes as base64, for Python to decode. Too much would drop the socket, so a large file is cut one byte
 * past the limit: Python can then say what it seems to be, or that it is too large.
 */
export function readBase64(file, largestMegabytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal("The file could not be read."));
    reader.readAsDataURL(file.slice(0, largestMegabytes * 1e6 + 1));
  });
}
