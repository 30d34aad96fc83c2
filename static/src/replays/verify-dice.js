// The check of a game's dice. It trusts nothing in the record, not even its shape.
// Browsers keep `crypto.subtle` from plain HTTP pages, hence a library.

import { sameFields } from "#platform";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

/** @import { Wire } from "#games/types.js" */
/** @import { Witnessed } from "#rooms/connection/fairness.js" */
/** @import { Finding, Frame } from "./types.js" */

/** The faces that a frame's dice showed. @param {Frame} frame @returns {number[]} */
export const facesOf = ({ events }) =>
  events.filter(({ type }) => type === "roll").flatMap((roll) => roll.dice ?? roll.die);

/**
 * @param {string} name @param {boolean} holds @param {Finding["values"]} [values]
 * @returns {Finding}
 */
const finding = (name, holds, values) =>
  holds
    ? { code: name, result: "sound", values }
    : { code: `${name}_wrong`, result: "wrong", values };

/** @param {Wire} record @param {Uint8Array} secret */
function checkDraws({ fair, log }, secret) {
  const nonces = Object.keys(fair.nonces)
    .sort()
    .map((seat) => fair.nonces[seat]);
  let n = 0;
  for (const [step, { draws = [] }] of log.entries()) {
    for (const [k, outcome] of draws) {
      const digest = hmac(sha256, secret, new TextEncoder().encode(`${nonces.join(",")}:${n++}`));
      const due = digest.reduce((rest, byte) => (rest * 256 + byte) % k, 0);
      if (outcome !== due) return finding("draws", false, { step });
    }
  }
  return finding("draws", true, { n });
}

/**
 * The dice that the replay shows at a step must be that step's draws.
 * @param {Wire} record @param {Frame[]} frames
 */
function checkRolls({ log }, frames) {
  const step = frames.findIndex((frame, index) => {
    const due = facesOf(frame).map((face) => [6, face - 1]);
    return !log[index] || (due.length > 0 && String(log[index].draws) !== String(due));
  });
  const whole = step < 0 && log.length === frames.length;
  return finding("rolls", whole, { step: step < 0 ? frames.length : step });
}

/** @param {Wire} fair @param {Witnessed} [seen] @returns {Finding[]} */
function checkMemory(fair, seen) {
  if (!seen) return [{ code: "unseen", result: "unknown" }];
  return [finding("seen", seen.commitment === fair.commitment), checkNonce(fair, seen)];
}

/**
 * Until the start, a nonce goes with its seat, and another device of its player can replace it.
 * Only those that the room showed once the game had begun are bound to be in the record.
 * @param {Wire} fair @param {{nonce?: string, nonces?: object}} seen @returns {Finding}
 */
function checkNonce(fair, { nonce, nonces }) {
  if (nonces && !sameFields(nonces, fair.nonces)) return finding("nonce", false);
  if (!nonce) return { code: "no_nonce", result: "unknown" };
  const used = Object.values(fair.nonces).includes(nonce);
  return used ? finding("nonce", true) : { code: "nonce_unused", result: "unknown" };
}

/**
 * @param {Wire} record @param {Frame[]} frames
 * @param {Witnessed} [seen] What this browser noted before the secret was told.
 * @returns {Finding[]}
 */
export function audit(record, frames, seen) {
  try {
    const { fair } = record;
    const wellFormed = /^[0-9a-f]{64}$/.test(fair.secret);
    const secret = hexToBytes(wellFormed ? fair.secret : "");
    const sealed = wellFormed && bytesToHex(sha256(secret)) === fair.commitment;
    return [
      finding("secret", sealed),
      checkDraws(record, secret),
      checkRolls(record, frames),
      ...checkMemory(fair, seen),
    ];
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return [finding("form", false)];
  }
}
