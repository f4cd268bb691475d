// Fetching the rest of what transfer.py has begun to send.
import { remembered } from "#dashboard/builder/board/shapes.js";
import { unpack } from "#dashboard/builder/board/unpacking.js";
import { onCue } from "#dashboard/ui/connection/components.js";
import { sendAside } from "#dashboard/ui/connection/outbox.js";

/** @typedef {{id: string, buffer: ArrayBuffer, received: number, askedFrom?: number}} Transfer */

const unpacked = remembered(unpack);
/** @type {Map<string, Transfer>} By the name of a Param, its latest. */
const transfers = new Map();

/** @param {Transfer} transfer */
export const isWhole = ({ buffer, received }) => received === buffer.byteLength;

/** @param {Transfer} transfer @param {Uint8Array} piece */
function append(transfer, piece) {
  new Uint8Array(transfer.buffer).set(piece, transfer.received);
  transfer.received += piece.length;
}

/**
 * What has come of a Param, or null if it is empty. This asks for the next piece, so what nobody looks at stops coming.
 * @param {Model} board @param {string} name
 */
export function transferOf(board, name) {
  const offered = unpacked(board[name]);
  if (!offered) return null;
  const known = transfers.get(name);
  const { id, size, first } = offered;
  /** @type {Transfer} */
  const transfer = known && known.id === id ? known : { id, buffer: new ArrayBuffer(size), received: 0 };
  transfers.set(name, transfer);
  if (!transfer.received) append(transfer, first);
  const start = transfer.received;
  if (!isWhole(transfer) && transfer.askedFrom !== start) {
    transfer.askedFrom = start;
    sendAside("board", { do: "piece", of: name, id, start }).then(() => {
      if (transfer.askedFrom === start) transfer.askedFrom = undefined;
    });
  }
  return transfer;
}

/** @param {() => void} react */
export function onPiece(react) {
  onCue("piece", ({ of, id, start }, frame) => {
    const transfer = transfers.get(of);
    if (!transfer || transfer.id !== id || transfer.received !== start) return;
    append(transfer, new Uint8Array(frame.file));
    react();
  });
}
