// Who played this game.

import { pageData } from "../page.js";
import { personName } from "../texts.js";

/** @type {Record<string, {name: string, bot?: string}>} */
export const players = pageData.players;

/** In playing order. */
export const seats =
  pageData.games[pageData.game].seatings.find(
    (seating) => String([...seating].sort()) === String(Object.keys(players).sort()),
  ) ?? [];

/** @param {string} seat */
export const nameOf = (seat) => personName(players[seat], seat);
