// What was read in a typed line, and what is promised, as sentences.

import { joined, t } from "#platform";

/** @import { Meaning, Pledge } from "#wire.js" */
/** @typedef {(seat: string) => string} NameOf */

/** Of a promise, where no number is named. The server's is the same. */
export const USUAL_ROUNDS = 3;

/** "Alliance with Li, 3 rounds, against Tom". @param {Meaning} meaning @param {NameOf} nameOf */
export function meaningText({ intent, with: other, seat, rounds }, nameOf) {
  const names = { name: nameOf(other), target: seat && nameOf(seat) };
  const n = rounds ?? (["hit", "spare"].includes(intent) ? USUAL_ROUNDS : 0);
  return joined(
    [
      t(`chat.meaning.${intent}`, names),
      n && t("chat.meaning.rounds", { n }),
      intent === "ally" && seat && t("chat.meaning.against", names),
    ],
    ", ",
  );
}

/**
 * "Li to spare Tom, 3 rounds".
 * @param {string} by @param {Omit<Pledge, "to">} word @param {NameOf} nameOf
 */
export function promiseText(by, { hit, spare, rounds = USUAL_ROUNDS }, nameOf) {
  const names = { name: nameOf(by), target: nameOf(hit ?? spare ?? "") };
  const what = t(hit ? "chat.meaning.hit" : "chat.meaning.spare", names);
  return `${what}, ${t("chat.meaning.rounds", { n: rounds })}`;
}
