// Who is at this device, as far as the class being taught goes.
import { sitter, standUp, whenInDoubt } from "#dashboard/shell/desk.js";
import { ask, onConnect, onTold } from "#dashboard/shell/server.js";
import { createStore } from "#dashboard/shell/store.js";
import { learnNames, people, STORED } from "#dashboard/pupil/device.js";

export const membership = createStore({
  /** Whether the page knows who is using it, joined or not. */
  seated: sitter() !== null,
  /** `{key, desk, name}`; null for anyone who is not in the class; undefined until the server has said. */
  me: undefined,
  /** All members of the class who have worked on this device. */
  members: [],
  /** `{name, question, start}` of the class. */
  taught: null,
});

let standing = null;

/** Call this when someone has sat down or stood up. */
export function settle() {
  const members = people().filter(({ key }) => standing?.members.includes(key));
  const me = standing ? (members.find(({ key }) => key === sitter()?.key) ?? null) : undefined;
  membership.set({ seated: sitter() !== null, me, members, taught: me ? standing.taught : null });
}

export async function refresh() {
  const keys = people().flatMap(({ key }) => key ?? []);
  standing = await ask("pupil.standing", { keys });
  learnNames(standing.known);
  // Another class has begun, or this pupil was deleted: the device may be in other hands by now.
  const key = sitter()?.key;
  if (keys.includes(key) && !standing.members.includes(key)) standUp();
  settle();
}

export function followMembership() {
  onConnect(refresh);
  onTold("pupil.changed", refresh);
  whenInDoubt(settle);
  addEventListener("storage", ({ key }) => key === STORED && refresh());
}
