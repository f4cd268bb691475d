// Reading what builder/workbench/packing.py packs. Pure.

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
