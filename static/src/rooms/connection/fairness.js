// What this browser saw of a game's dice before their secret was told, kept to check its record.

import { recall, remember, sameJson } from "#platform";

/** @import { View } from "../types.js" */
/**
 * @typedef {object} Witnessed
 * @property {string} commitment The first one seen.
 * @property {string} [seat] The last one played from here, which the replay faces.
 * @property {string} [nonce] The last that this browser gave. It may rightly be missing from the
 *   record: it leaves with its seat, and another device can replace it.
 * @property {Record<string, string>} [nonces] Everyone's, as first seen while the game ran.
 */

/**
 * What is once witnessed is never replaced: a server that changed it must be caught.
 * @param {View} view @param {string} [nonce] One that the server has just accepted.
 */
export function witness({ room, number, status, fair, you }, nonce) {
  if (status === "over") return;
  const key = `fair.${room}.${number}`;
  const before = recall(key, /** @type {Witnessed | undefined} */ (undefined));
  const now = {
    commitment: before?.commitment ?? fair.commitment,
    seat: you ?? before?.seat,
    nonce: nonce ?? before?.nonce,
    nonces: before?.nonces ?? (status === "playing" ? fair.nonces : undefined),
  };
  if (!sameJson(now, before)) remember(key, now);
}
