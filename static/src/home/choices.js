// The pace, the number of players and the bots' level stay as they were last chosen.

import { byId, recall, remember } from "#platform";

/** @param {HTMLInputElement | HTMLSelectElement} control */
const keyOf = ({ form, name }) => `choice.${form?.dataset.game ?? "all"}.${name}`;

export const overDays = () => /** @type {HTMLInputElement} */ (byId("slow")).checked;

export function keepChoices() {
  const explain = () => (byId("pace-why").hidden = !overDays());
  for (const control of document.querySelectorAll("main [type=radio], main select")) {
    if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) continue;
    const last = recall(keyOf(control), "");
    if (control instanceof HTMLInputElement) control.checked ||= control.value === last;
    else for (const option of control.options) option.selected ||= option.value === last;
    control.addEventListener("change", () => (remember(keyOf(control), control.value), explain()));
  }
  explain();
}
