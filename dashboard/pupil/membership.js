// Who is at this device, as far as the class being taught goes.
import { ask, onConnect, onTold } from "../shell/server.js";
import { desk } from "../shell/shelf.js";
import { createStore } from "../shell/store.js";
import { deskOf, keys } from "./device.js";

export const membership = createStore({
  /** `{key, name}`; null if this desk's pupil is not in the class; undefined until the server has said. */
  me: undefined,
  /** Members of the class whose work is put away on this device. */
  others: [],
  /** `{name, question, start}` of the class. */
  taught: null,
});

export async function refresh() {
  const { members, taught } = await ask("pupil.standing", { keys: keys().map(({ key }) => key) });
  const me = members.findLast(({ key }) => deskOf(key) === desk) ?? null;
  membership.set({ me, others: members.filter(({ key }) => deskOf(key) !== desk), taught: me && taught });
}

export function followMembership() {
  onConnect(refresh);
  onTold("pupil.changed", refresh);
  addEventListener("storage", ({ key }) => key === "chainlab.keys" && refresh());
}
