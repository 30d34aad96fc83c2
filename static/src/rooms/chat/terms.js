// An alliance's terms, as sentences.

import { joined, seatName, t } from "#platform";

/** @import { Seat, Session, Terms } from "../types.js" */

/**
 * An offer in its maker's own voice: "Allies for 3 rounds. You and I hit Blue when we can."
 * @param {Terms} terms @param {string} from @param {string} to
 */
export function offerText({ rounds, strikes = {} }, from, to) {
  /** @param {string} who @param {string | undefined} target */
  const strike = (who, target) => target && t(`chat.terms.${who}`, { colour: seatName(target) });
  const promises =
    strikes[from] === strikes[to]
      ? [strike("we", strikes[from])]
      : [strike("i", strikes[from]), strike("you", strikes[to])];
  const span = rounds ? t("chat.terms.rounds", { n: rounds }) : t("chat.terms.open");
  return joined([span, ...promises]);
}

/** How often a seat's person has kept and broken their word. @param {Seat} holder */
export const wordFacts = ({ word }) =>
  Object.entries(word ?? {}).flatMap(([how, n]) => (n ? t(`room.seat.${how}`, { n }) : []));

/** The whole rounds that the viewer's alliance has after this one. @param {Session["view"]} view */
export const roundsLeft = ({ terms, round = 1 }) =>
  terms?.until === undefined ? undefined : terms.until - round;

/** What is left of the viewer's own alliance, and who promised what. @param {Session} session */
export function standingText({ view, nameOf }) {
  const left = roundsLeft(view);
  const strikes = Object.entries(view.terms?.strikes ?? {});
  /** @param {string} who @param {[string, string]} strike */
  const promise = (who, [seat, target]) =>
    t(`chat.terms.${who}`, { name: nameOf(seat), colour: seatName(target) });
  const promises =
    strikes.length > 1 && strikes[0][1] === strikes[1][1]
      ? [promise("both", strikes[0])]
      : strikes.map((strike) => promise(strike[0] === view.you ? "own" : "theirs", strike));
  const span = left !== undefined && t(left ? "chat.terms.left" : "chat.terms.last", { n: left });
  return joined([span, ...promises]);
}
