// What this browser saw of a game's dice before it was played, kept for the check of its record.

import { recall, remember } from "../../memory.js";

/** @import { View } from "../types.js" */
/** @typedef {{commitment: string, seat?: string, nonce?: string}} Witnessed */

/** @param {View} view */
const keyOf = ({ room, number }) => `fair.${room}.${number}`;

/** @param {View} view */
const witnessed = (view) => recall(keyOf(view), /** @type {Witnessed | undefined} */ (undefined));

/**
 * The first commitment seen is never replaced: a server that changed it must be caught.
 * @param {View} view @param {{seat: string, nonce: string}} [accepted] None while one is in doubt.
 */
export function keepNonce(view, accepted) {
  remember(keyOf(view), {
    commitment: witnessed(view)?.commitment ?? view.fair.commitment,
    ...accepted,
  });
}

/**
 * Note the commitment, and forget a nonce that went with its seat.
 * @param {View} view
 * @param {string[]} [ownSeats]
 */
export function witness(view, ownSeats) {
  const before = witnessed(view);
  const unseated =
    view.status === "waiting" && before?.seat && ownSeats && !ownSeats.includes(before.seat);
  if (unseated || (!before && view.status !== "over")) keepNonce(view);
}
