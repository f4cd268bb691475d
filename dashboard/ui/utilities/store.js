/**
 * @template Values
 * @typedef {Readonly<Values> & {
 *   set(changes: Partial<Values>): void,
 *   watch(names: (keyof Values)[], react: (now: Values) => unknown): void,
 * }} Store
 */

/**
 * Observable values. `watch` calls `react` now, and once for each `set` that changes any of the named values.
 * @template {object} Values
 * @param {Values} initial
 * @returns {Store<Values>}
 */
export function createStore(initial) {
  /** @type {{names: (keyof Values)[], react: (now: Values) => unknown}[]} */
  const watchers = [];
  /** @type {Store<Values>} */
  const store = {
    ...initial,
    set(changes) {
      const given = /** @type {(keyof Values)[]} */ (Object.keys(changes));
      const changed = given.filter((name) => !Object.is(store[name], changes[name]));
      Object.assign(store, changes);
      for (const { names, react } of watchers) {
        if (names.some((name) => changed.includes(name))) react(store);
      }
    },
    watch(names, react) {
      watchers.push({ names, react });
      react(store);
    },
  };
  return store;
}
