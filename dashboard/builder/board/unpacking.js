// Reading what builder/workbench/packing.py packs. Pure.
import { clamp } from "#dashboard/ui/utilities/clamp.js";

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => ArrayLike<number>>} */
const ARRAYS = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int8: Int8Array,
  uint8: Uint8Array,
};

/** @param {Record<string, {numbers?: Float64Array, texts?: Uint8Array, places?: Uint32Array}>} columns Of a `Rows`. */
function rowsOf(columns) {
  /** @type {Record<string, unknown>[]} */
  const rows = [];
  for (const [name, { numbers, texts, places }] of Object.entries(columns)) {
    const words = texts && JSON.parse(new TextDecoder().decode(texts));
    (numbers ?? places)?.forEach((value, row) => {
      (rows[row] ??= {})[name] = words ? words[value] : Number.isNaN(value) ? null : value;
    });
  }
  return rows;
}

/** Null for no bytes. @param {ArrayBuffer} buffer @returns {any} */
export function unpack(buffer) {
  if (!buffer?.byteLength) return null;
  const end = buffer.byteLength - 4;
  const start = new DataView(buffer).getUint32(end, true);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, start, end - start)), (_, value) => {
    if (value?.$rows?.constructor === Object) return rowsOf(value.$rows);
    if (!Array.isArray(value?.$array)) return value;
    const [type, offset, length] = value.$array;
    return new ARRAYS[type](buffer, offset, length);
  });
}

/** @param {any} entry @returns {string[]} */
const columnsOf = (entry) => Object.keys(entry).filter((name) => entry[name] instanceof Float64Array);

/**
 * Reads what `pack_run` makes, while it arrives. The function returns one run each time, whose columns have grown to
 * hold the samples that have come; or null until there are some.
 * @param {ArrayBuffer} buffer
 * @returns {(received: number) => Run | null}
 */
export function runReader(buffer) {
  const headEnd = 8 + new DataView(buffer).getUint32(0, true);
  const numbers = new Float64Array(buffer);
  let [place, samples] = [Math.ceil(headEnd / 8), 0];
  /** @type {ReturnType<typeof begin> | undefined} */
  let begun;

  function begin() {
    const run = unpack(buffer.slice(8, headEnd));
    const tables = [...run.tracks, ...run.angles, ...run.travel, ...run.cords].map((entry) => {
      const names = columnsOf(entry);
      return { entry, names, columns: names.map((name) => new Float64Array(entry.count).fill(entry[name][0])) };
    });
    return { run, times: run.t, tables };
  }

  return (received) => {
    if (received < headEnd) return null;
    const { run, times, tables } = (begun ??= begin());
    /** How many of an entry's rows come before a sample. @param {any} entry @param {number} sample */
    const rows = ({ first, count }, sample) => clamp(sample - first, 0, count);
    const before = samples;
    while (samples < times.length) {
      const next = Math.min(samples + run.block, times.length);
      const sizes = tables.map(({ entry, names }) => names.length * (rows(entry, next) - rows(entry, samples)));
      if (8 * sizes.reduce((sum, size) => sum + size, place) > received) break;
      for (const { entry, columns } of tables) {
        const [from, to] = [rows(entry, samples), rows(entry, next)];
        for (const column of columns) column.set(numbers.subarray(place, (place += to - from)), from);
      }
      samples = next;
    }
    if (samples > before) {
      run.t = times.subarray(0, samples);
      for (const { entry, names, columns } of tables) {
        names.forEach((name, at) => (entry[name] = columns[at].subarray(0, Math.max(rows(entry, samples), 1))));
      }
    }
    return samples ? run : null;
  };
}
