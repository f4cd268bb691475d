// The traces on the page: those that this browser keeps, or those that the server has lent.
import { $, randomId } from "#dashboard/shell/dom.js";
import { ask, onConnect, onTold, Refusal } from "#dashboard/shell/server.js";
import { shelf } from "#dashboard/shell/shelf.js";
import { createStore } from "#dashboard/shell/store.js";

export const RULES = JSON.parse($("#trace-rules").textContent);

const stored = shelf("traces");

/**
 * A kept record is `{id, version, ranAt, shown, outcomes, trace}`, where `trace` is an entry of a trace file of that
 * version. A lent one has its `place` in the server's list, and only the words of its `trace`.
 */
export const traces = createStore({ kept: [], lent: [], baseline: null, problem: "" });

/** Records whose latest state is not known to be stored, so that reading the shelf does not take them away. */
const unsaved = new Map();

export const listed = () => (traces.lent.length ? traces.lent : traces.kept);

/** The ticked records, with the one that the others are set against first. */
export const shown = () =>
  listed()
    .filter((record) => record.shown)
    .sort((one, other) => (other.id === traces.baseline) - (one.id === traces.baseline));

const inOrder = (records) => records.sort((one, other) => one.ranAt - other.ranAt);

/** Records as the requests of feature.py take them. */
export function chosenOf(records) {
  if (records[0]?.place !== undefined) return records.map(({ place }) => place);
  const { format, version, megabytes, tooLarge } = RULES;
  const file = JSON.stringify({ format, version, traces: records.map(({ trace }) => trace) });
  if (file.length > megabytes * 1e6) throw new Refusal(`That is over ${megabytes} MB of runs. Show fewer.`, tooLarge);
  return file;
}

export const askAbout = async (action, records, more = {}) => ask(action, { chosen: chosenOf(records), ...more });

/** Put records on the page at once. The promise rejects with a Refusal if the browser cannot store them as well. */
export async function save(records) {
  traces.set({ kept: inOrder([...new Map([...traces.kept, ...records].map((it) => [it.id, it])).values()]) });
  for (const record of records) unsaved.set(record.id, record);
  for (const record of records) {
    if (unsaved.get(record.id) !== record) continue;
    try {
      await stored.put(record);
    } catch (refusal) {
      traces.set({ problem: refusal.message });
      throw refusal;
    }
    if (unsaved.get(record.id) === record) unsaved.delete(record.id);
  }
  if (unsaved.size === 0) traces.set({ problem: "" });
}

/** A record of what `traces.record` or `traces.read` answered. */
export function newRecord({ file, outcomes }, ranAt) {
  return { id: randomId(), version: RULES.version, ranAt, shown: true, outcomes, trace: JSON.parse(file).traces[0] };
}

export async function add(records) {
  if (traces.kept.length + records.length > RULES.most)
    throw new Refusal(`This browser keeps up to ${RULES.most} runs. Export them, then remove some.`);
  await save(records);
}

/** Change `shown` or `trace` in the records with these ids. */
export function update(ids, change) {
  const changed = (record) => ({ ...record, ...change(record) });
  if (traces.lent.length) traces.set({ lent: traces.lent.map((it) => (ids.includes(it.id) ? changed(it) : it)) });
  // The lasting message under the table reports a failure.
  else save(traces.kept.filter(({ id }) => ids.includes(id)).map(changed)).catch(() => {});
}

/** Take a record away, and return it as it was. */
export async function remove(id) {
  const record = traces.kept.find((it) => it.id === id);
  traces.set({ kept: traces.kept.filter((it) => it !== record) });
  const neverStored = unsaved.delete(id);
  await stored.remove(id).catch((refusal) => neverStored || Promise.reject(refusal));
  return record;
}

/** An older release's record goes through the trace file's migrations. Null if that fails; the shelf still has it. */
async function migrated(record) {
  if (record.version === RULES.version) return record;
  const file = JSON.stringify({ format: RULES.format, version: record.version, traces: [record.trace] });
  try {
    return { ...newRecord(await ask("traces.migrate", { file }), record.ranAt), id: record.id, shown: record.shown };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    traces.set({ problem: `A run kept by an older chainlab is not shown. ${error.message}` });
    return null;
  }
}

async function load({ elsewhere }) {
  let records;
  try {
    records = await stored.all();
  } catch (refusal) {
    traces.set({ problem: refusal.message });
    return;
  }
  const known = records.filter(({ version }) => version <= RULES.version);
  const readable = (await Promise.all(known.map(migrated))).filter(Boolean);
  if (known.length < records.length)
    traces.set({ problem: "Some runs were kept by a newer chainlab. They are left as they are, and not shown." });
  // What is ticked is each tab's own affair.
  const ticked = new Set(traces.kept.filter((record) => record.shown).map(({ id }) => id));
  const own = readable.map((record) => (elsewhere ? { ...record, shown: ticked.has(record.id) } : record));
  traces.set({ kept: inOrder([...own.filter(({ id }) => !unsaved.has(id)), ...unsaved.values()]) });
}

export function startKept() {
  stored.onChangeElsewhere(() => load({ elsewhere: true }));
  onTold("traces.lent", (lent) => {
    const records = lent.map(({ outcomes, ...trace }, place) => ({
      id: `lent-${place}`,
      place,
      shown: true,
      outcomes,
      trace,
    }));
    traces.set({ lent: records });
  });
  onConnect(() => traces.lent.length && traces.set({ lent: [] }));
  return load({ elsewhere: false });
}
