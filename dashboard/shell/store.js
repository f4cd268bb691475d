/** Observable values: read `store.name`, change with `store.set({...})`, follow with `store.watch([...], fn)`. */
export function createStore(initial) {
  const watchers = [];
  const store = {
    ...initial,
    set(changes) {
      const changed = Object.keys(changes).filter((name) => store[name] !== changes[name]);
      Object.assign(store, changes);
      for (const { names, react } of watchers) {
        if (names.some((name) => changed.includes(name))) react(store);
      }
    },
    /** Call `react` now, and once for each `set` that changes any of the named values. */
    watch(names, react) {
      watchers.push({ names, react });
      react(store);
    },
  };
  return store;
}
