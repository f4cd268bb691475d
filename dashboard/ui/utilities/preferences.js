// Small settings of a device or a tab, as text. Where storage is blocked they are not kept.

/** @typedef {"localStorage" | "sessionStorage"} Where */

/** @param {string} key @param {Where} storage */
export function recall(key, storage = "localStorage") {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value @param {Where} storage */
export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(key, value);
  } catch {
    // Not remembered.
  }
}
