// What a host's doings mean for this viewer: a pause, or a vote to replace a player.

import { button, listOf, personName, t } from "#platform";
import { strip, yes } from "../play/notice-strip.js";

/** @import { Room } from "../types.js" */

/** @param {Room} room */
function pause({ view, people }) {
  const host = people.find(({ hosting }) => hosting);
  return (
    view.held &&
    strip(
      "held",
      t("hosting.held"),
      host && yes(t("hosting.go_on"), () => host.send("hold", { held: false })),
    )
  );
}

/** @param {Room} room */
function motion(room) {
  const { motion, order, seats } = room.view;
  if (!motion) return undefined;
  const { seat, person, agreed } = motion;
  // The host's asking is their own yes.
  const asked = order.filter((other) => ![seat, room.view.host].includes(other));
  const undecided = asked.filter((other) => seats[other].online && !agreed.includes(other));
  const values = { name: personName(motion), names: listOf(undecided.map(room.nameOf)) };
  const host = room.people.find(({ hosting }) => hosting);
  const own = room.ownSeats.filter((other) => asked.includes(other));
  // If the last voter has left, one more yes closes the vote.
  const voters = undecided.length ? own.filter((other) => undecided.includes(other)) : own.slice(0, 1);
  /** @param {string[]} who @param {boolean} agree */
  const answer = (who, agree) => () =>
    who.forEach((other) => room.at(other)?.send("second", { agree, person }));
  if (voters.length)
    return strip(
      `motion ${person}`,
      t("hosting.motion.asks", values),
      button(t("hosting.motion.no"), answer(voters.slice(0, 1), false), { class: "small" }),
      yes(t("hosting.motion.yes"), answer(voters, true)),
    );
  const withdraw = () => host?.send("second", { agree: false, person });
  return strip(
    "moved",
    t(undecided.length ? "hosting.motion.waiting" : "hosting.motion.open", values),
    host && button(t("ui.cancel"), withdraw, { class: "small" }),
  );
}

/** @param {Room} room */
export const notices = (room) => [pause(room), motion(room)];
