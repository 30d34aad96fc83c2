// Offering, answering or ending an alliance.

import { confirm } from "../people/identity.js";
import { inPrivate } from "./privacy.js";
import { roundsLeft } from "./terms.js";

/** @import { Commands, Room } from "../types.js" */

/**
 * Gives what takes a step in an alliance with the person who holds `seat` now. It asks first if
 * the step would end an alliance before its agreed round, which breaks one's word.
 * @param {Room} room @param {Commands["alliance"]["op"]} op @param {string} seat
 * @param {Partial<Commands["alliance"]>} [fields]
 */
export function step(room, op, seat, fields) {
  const [{ session }, stands] = [room, inPrivate(room)];
  const { person } = session.view.seats[seat];
  const send = () => session.send("alliance", { op, seat, person, ...fields });
  return () => {
    const ally = session.allyOf(session.view.you);
    const leaves = op === "break" || (["offer", "accept"].includes(op) && seat !== ally);
    if (!ally || !leaves || roundsLeft(session.view) === undefined) return send();
    return confirm(session, op === "offer" ? "elsewhere" : "break", send, {
      values: { name: session.nameOf(ally), other: session.nameOf(seat) },
      stands: () => stands() && session.allyOf(session.view.you) === ally,
    });
  };
}
