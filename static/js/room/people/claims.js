// Asking for a lost seat: who may, the table's vote, and its outcome.

import { listOf, personName, t } from "../../texts.js";
import { button, toast } from "../../widgets.js";
import { strip, yes } from "../play/notice-strip.js";

/** @import { Room } from "../room.js" */

/**
 * The seats that a spectator may ask for: their person is away, and another can agree.
 * @param {Room} room
 */
export function claimable({ view: { you, seats }, humanSeats }) {
  return you || humanSeats.length < 2 ? [] : humanSeats.filter((seat) => !seats[seat].online);
}

/** @param {Room} room */
export function claimNotice(room) {
  const { claim, you, order, seats } = room.view;
  if (!claim) return undefined;
  const undecided = order.filter((seat) => seats[seat].online && !claim.agreed.includes(seat));
  const values = {
    name: personName(claim),
    other: room.nameOf(claim.seat),
    names: listOf(undecided.map(room.nameOf)),
  };
  const refuse = (/** @type {string} */ label) =>
    button(label, () => room.send("vote", { agree: false }), { class: "small" });
  if (claim.person === room.me?.person)
    return strip("asking", t("room.claim.asked", values), refuse(t("ui.cancel")));
  if (!you) return undefined;
  const voters = room.ownSeats.filter((seat) => !claim.agreed.includes(seat));
  const agree = (/** @type {string[]} */ own) => () =>
    own.forEach((seat) => room.send("vote", { agree: true }, seat));
  if (!voters.length && undecided.length) return strip("agreed", t("room.claim.waiting", values));
  // If the last voter has left, one more yes closes the vote.
  return strip(
    "claim",
    t("room.claim.asks", values),
    refuse(t("room.claim.no")),
    yes(t("room.claim.yes"), agree(voters.length ? voters : [you])),
  );
}

/** Gives what to call after each change, to tell the asker the answer. @param {Room} room */
export function watchClaim(room) {
  let asking = false;
  return () => {
    const { claim, you } = room.view;
    const asked = asking;
    asking = Boolean(claim) && claim?.person === room.me?.person;
    if (asked && !asking) toast(t(you ? "room.claim.granted" : "room.claim.ended"));
  };
}
