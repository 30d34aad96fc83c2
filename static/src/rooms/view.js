// Reading a room's view, and bringing it up to date.

import { personName, seatName } from "#platform";

/** @import { View } from "./types.js" */

/** In playing order. @param {View} view */
export const takenSeats = ({ order, seats }) => order.filter((seat) => seats[seat].person);

/** Who sits there, or else the seat's colour. @param {View} view @param {string} seat */
export const nameAt = ({ seats }, seat) =>
  seats[seat]?.person ? personName(seats[seat], seat) : seatName(seat);

/** @param {View} view @param {string | undefined} seat */
export const allyAt = ({ alliances }, seat) =>
  alliances.find((pair) => seat && pair.includes(seat))?.find((other) => other !== seat);

/**
 * JSON Merge Patch (RFC 7396). It leaves `target` as it was.
 * @param {any} target @param {any} patch @returns {any}
 */
export function merge(target, patch) {
  const isObject = (/** @type {unknown} */ value) =>
    typeof value === "object" && value && !Array.isArray(value);
  if (!isObject(patch)) return patch;
  const merged = isObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = merge(merged[key], value);
  }
  return merged;
}
