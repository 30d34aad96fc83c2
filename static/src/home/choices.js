// The game, the pace, the number of players and the bots' level stay as they were last chosen.

import { byId, pageData, recall, remember } from "#platform";

export const form = /** @type {HTMLFormElement} */ (byId("start"));
/** Some are folded away, outside the form's element. */
const controls = /** @type {HTMLInputElement[]} */ ([...form.elements]).filter(({ name }) => name);

/** A game that is not played by that many is played by its own number. */
export function choices() {
  const { game, players, pace, level } = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
  const sizes = pageData.games[game].seatings.map((seats) => seats.length);
  return { game, sizes, players: sizes.find((n) => n === Number(players)) ?? sizes[0], slow: pace === "slow", level };
}

/** @param {() => void} changed */
export function keepChoices(changed) {
  for (const control of controls) {
    const [key, last] = [`choice.${control.name}`, recall(`choice.${control.name}`, "")];
    if (control instanceof HTMLSelectElement) for (const each of control.options) each.selected ||= each.value === last;
    else control.checked ||= control.value === last;
    control.addEventListener("change", () => (remember(key, control.value), changed()));
  }
  changed();
}
