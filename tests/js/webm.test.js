import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { withDuration } from "../../dashboard/builder/show/webm.js";

const mended = (hex, seconds) => Buffer.from(withDuration(Buffer.from(hex, "hex"), seconds)).toString("hex");
/** A header, and the start of a segment of unknown size. */
const START = "1a45dfa3874282847765626d" + "1853806701ffffffffffffff";
const [MILLISECONDS, TRACKS] = ["2ad7b1830f4240", "1654ae6b80"];
/** 2048 as a double. */
const DURATION = "44898840a0000000000000";

test("a length of 0, as Firefox writes it, is filled in", () => {
  const file = (duration) =>
    `${START}114d9b7401000000000000001549a9660100000000000012${MILLISECONDS}${duration}${TRACKS}`;
  assert.equal(mended(file("4489880000000000000000"), 2.048), file(DURATION));
  assert.equal(mended(file(DURATION), 9), file(DURATION));
});

test("a missing length is added", () => {
  assert.equal(
    mended(`${START}1549a96687${MILLISECONDS}${TRACKS}`, 2.048),
    `${START}1549a9664012${MILLISECONDS}${DURATION}${TRACKS}`,
  );
});

test("any other file is left as it is", () => {
  for (const hex of ["", "00", "ff", "000000246674797069736f6d", START, `${START}1549a966ff`])
    assert.equal(mended(hex, 1), hex);
});
