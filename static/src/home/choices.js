// The game, the pace, the number of players, their colours and the bots' level stay as they were last chosen.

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

/** The chosen colour, where that many players have a choice. @param {string} game @param {number} players */
export function chosenSeat(game, players) {
  const seatings = pageData.games[game].seatings.filter((seats) => seats.length === players);
  return seatings.length > 1 ? String(new FormData(form).get("seat")) : undefined;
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
