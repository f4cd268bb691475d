import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { poseAt, seriesOf } from "../../dashboard/builder/board/samples.js";
import { runReader, unpack } from "../../dashboard/builder/board/unpacking.js";

const { runs } = JSON.parse(readFileSync(process.env.FROM_PYTHON, "utf8"));
const bytesOf = (text) => new Uint8Array(Buffer.from(text, "base64"));

test("a run that is still arriving is the whole run up to its last sample, however it is cut", () => {
  let partial = 0;
  runs.forEach((packed, number) => {
    const [whole, sent] = [unpack(bytesOf(packed.pack).buffer), bytesOf(packed.pack_run)];
    const arriving = new Uint8Array(sent.length);
    const [size, ids] = [
      501 + 997 * number,
      [...whole.tracks, ...whole.angles, ...whole.travel, ...whole.cords].map(({ id }) => id),
    ];
    let [read, run] = [null, null];
    for (let start = 0; start < sent.length; start += size) {
      arriving.set(sent.subarray(start, start + size), start);
      run = (read ??= runReader(arriving.buffer))(Math.min(start + size, sent.length));
      if (!run) continue;
      partial += run.t.length < whole.t.length;
      assert.deepEqual(poseAt(run, run.t.at(-1)), poseAt(whole, run.t.at(-1)));
      for (const id of ids) {
        for (const [name, column] of Object.entries(seriesOf(run, id))) {
          assert.deepEqual(column, seriesOf(whole, id)[name].subarray(0, run.t.length));
        }
      }
    }
    assert.deepEqual([run.t, run.events, run.duration], [whole.t, whole.events, whole.duration]);
  });
  assert.ok(partial > runs.length);
});
