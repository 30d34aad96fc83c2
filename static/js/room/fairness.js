// What this browser saw of a game's dice before it was played, kept for the check of its record.

import { recall, remember } from "../memory.js";

/** @import { View } from "./types.js" */
/** @typedef {{commitment: string, seat?: string, nonce?: string}} Witnessed */

/**
 * The first commitment seen is never replaced: a server that changed it must be caught.
 * @param {View} view @param {{seat: string, nonce: string}} [given] A nonce that was accepted.
 */
export function witness(view, given) {
  const key = `fair.${view.room}.${view.number}`;
  const before = recall(key, /** @type {Witnessed | undefined} */ (undefined));
  if (!before && view.status === "over") return;
  const commitment = before?.commitment ?? view.fair.commitment;
  // A nonce goes with its seat.
  const moved = view.status === "waiting" && before?.seat && !view.seats[before.seat]?.person;
  if (given || !before || moved) remember(key, { commitment, ...given });
}
