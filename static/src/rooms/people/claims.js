// Asking for a lost seat: who may, the table's vote, and taking the seat back.

import { button, listOf, personName, t } from "#platform";
import { strip, yes } from "../play/notice-strip.js";

/** @import { Room, View } from "../types.js" */

/**
 * The seats that a spectator may ask for, now or once they are `claimable`: their person is away,
 * and another can agree.
 * @param {View} view
 */
export function deserted({ you, order, seats, tournament }) {
  const held = order.filter((seat) => seats[seat].person && !seats[seat].bot);
  return you || tournament || held.length < 2 ? [] : held.filter((seat) => !seats[seat].online);
}

/** A visitor who has no name may be the missing player, on a new device. @param {Room} room */
export const seatNotice = (room) =>
  room.view.status === "playing" &&
  room.humanSeats.some((seat) => !room.view.seats[seat].online) &&
  strip("yours", t("room.claim.yours"), yes(t("room.claim.yours_yes"), () => room.introduce(true)));

/** @param {Room} room */
export function claimNotice(room) {
  const { session } = room;
  const { claim, you, order, seats } = room.view;
  if (!claim) return undefined;
  const undecided = order.filter((seat) => seats[seat].online && !claim.agreed.includes(seat));
  const values = {
    name: personName(claim),
    other: room.nameOf(claim.seat),
    names: listOf(undecided.map(room.nameOf)),
  };
  const refuse = (/** @type {string} */ label) =>
    button(label, () => session.send("vote", { agree: false }), { class: "small" });
  if (claim.person === session.person)
    return strip("asking", t("room.claim.asked", values), refuse(t("ui.cancel")));
  if (!you) return undefined;
  const voters = room.ownSeats.filter((seat) => !claim.agreed.includes(seat));
  const agree = (/** @type {string[]} */ own) => () =>
    own.forEach((seat) => room.at(seat)?.send("vote", { agree: true }));
  if (!voters.length && undecided.length) return strip("agreed", t("room.claim.waiting", values));
  // If the last voter has left, one more yes closes the vote.
  return strip(
    `claim ${claim.person}`,
    t("room.claim.asks", values),
    refuse(t("room.claim.no")),
    yes(t("room.claim.yes"), agree(voters.length ? voters : [you])),
  );
}

/** For someone whose seat was given away while they were gone. @param {Room} room */
export function formerNotice({ people, nameOf }) {
  return people.map((session) => {
    const seat = session.me?.former;
    if (!seat || session.view.status !== "playing") return undefined;
    const text = t("room.claim.given", { name: session.name, other: nameOf(seat) });
    return strip(
      `former ${seat}`,
      text,
      yes(t("room.standin.resume"), () => session.send("resume")),
    );
  });
}
