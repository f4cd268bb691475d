// On a pupils' page it is the pupil folder that knows whose desk is whose. Any other page is its computer's owner's.
import { moveIn } from "#dashboard/pupil/browser_import/importer.js";
import { recall, remember } from "#dashboard/ui/utilities/preferences.js";

const COPIED = "chainlab.copied-for-owner";

if (!document.querySelector("#join")) {
  const desk = location.pathname.endsWith("/teacher") ? "" : (recall("chainlab.desk") ?? "");
  /** @type {{key: string | null, desk: string}[]} */
  const people = JSON.parse(recall("chainlab.keys") ?? "{}").keys ?? [];
  // A desk at which someone also joined a class was shown to both, so both get its work.
  const leaving = people.some((person) => person.key && person.desk === desk);
  if (recall(COPIED) !== desk) moveIn(desk, { leaving, then: () => leaving && remember(COPIED, desk) });
}
