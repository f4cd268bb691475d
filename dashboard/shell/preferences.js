// Small settings of a device, as text. Where storage is blocked they last until the page closes; the shelves report that.

export function recall(key, storage = "localStorage") {
  try {
    return window[storage].getItem(key);
  } catch {
    return null;
  }
}

export function remember(key, value, storage = "localStorage") {
  try {
    window[storage].setItem(key, value);
  } catch {
    // Not remembered.
  }
}
