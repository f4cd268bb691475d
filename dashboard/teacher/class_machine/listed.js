// What the list says of a section. The projector takes its words from there, so that they follow Hide names.
import { $ } from "#dashboard/ui/utilities/dom.js";

/** @typedef {{section: SentSection, pupil: string, name?: Element, reasons?: Element}} Team */

/** @param {Element | null | undefined} node */
const copyOf = (node) => /** @type {Element | undefined} */ (node?.cloneNode(true));

/**
 * With the list's latest words, or none if its hand-in was deleted. It keeps its reasons when the team hands in again.
 * @param {Team} team @returns {Team[]}
 */
export function asListed(team) {
  const { handIn } = team.section;
  const card = $(`#sections > [data-hand-in-id="${handIn}"]`) ?? $(`#sections > [data-key="${team.pupil}"]`);
  if (!card || Number(card.dataset.handInId) < handIn) return [];
  return [{ ...team, name: copyOf($(".team bdi", card)), reasons: copyOf($(`#reasons-${handIn}`)) ?? team.reasons }];
}

/** None that the list is hiding until the server has answered. @param {Element | undefined} node */
export const wordsOf = (node) =>
  node?.hasAttribute("data-named") && $("#hide-names").matches(":checked") ? "" : (node?.textContent.trim() ?? "");
