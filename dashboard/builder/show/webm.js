// A recorded WebM file often lacks its length, without which a player cannot seek in it. Pure.

/** The ids of elements, from RFC 9559. */
const [SEGMENT, INFO, DURATION, TIMESTAMP_SCALE] = [0x18538067, 0x1549a966, 0x4489, 0x2ad7b1];
const USUAL_TICK_NS = 1e6;
/** The length is said within this many bytes of the start. */
export const HEAD_BYTES = 1024;

/** @param {Uint8Array} bytes */
const numberIn = (bytes) => bytes.reduce((sum, byte) => 256 * sum + byte, 0);

/** Each element from `start`, with where it and its content lie. It goes into a segment. @param {Uint8Array} bytes */
function* elementsIn(bytes, start = 0, last = bytes.length) {
  // The leading zeros of an id or a size tell how many more bytes it has.
  const lengthAt = (/** @type {number} */ at) => Math.clz32(bytes[at]) - 23;
  while (start < last) {
    const sizeAt = start + lengthAt(start);
    const [id, from] = [numberIn(bytes.subarray(start, sizeAt)), sizeAt + lengthAt(sizeAt)];
    const size = numberIn(
      Uint8Array.of(bytes[sizeAt] & (0xff >> (from - sizeAt)), ...bytes.subarray(sizeAt + 1, from)),
    );
    yield { id, sizeAt, from, to: from + size };
    start = id === SEGMENT ? from : from + size;
  }
}

/**
 * The start of a file, with its length. Firefox writes 0, and older Chromium nothing; neither has an index to upset.
 * Any other file is left as it is.
 * @param {Uint8Array<ArrayBuffer>} head @param {number} seconds
 */
export function withDuration(head, seconds) {
  const info = [...elementsIn(head)].find(({ id }) => id === INFO);
  if (!info || info.to > head.length) return head;
  const facts = [...elementsIn(head, info.from, info.to)];
  const [given, scale] = [DURATION, TIMESTAMP_SCALE].map((wanted) => facts.find(({ id }) => id === wanted));
  const ticks = new DataView(new ArrayBuffer(8));
  ticks.setFloat64(0, (seconds * 1e9) / (scale ? numberIn(head.subarray(scale.from, scale.to)) : USUAL_TICK_NS));
  const duration = new Uint8Array(ticks.buffer);
  if (given) {
    const isBlank = given.to - given.from === 8 && numberIn(head.subarray(given.from, given.to)) === 0;
    return isBlank ? Uint8Array.of(...head.subarray(0, given.from), ...duration, ...head.subarray(given.to)) : head;
  }
  const content = [...head.subarray(info.from, info.to), DURATION >> 8, DURATION & 0xff, 0x88, ...duration];
  const size = [0x40 | (content.length >> 8), content.length & 0xff];
  return Uint8Array.of(...head.subarray(0, info.sizeAt), ...size, ...content, ...head.subarray(info.to));
}
