// A game's verdict in words. Whatever names a winner reads it, and never the board.

import { listOf, personName, t } from "#platform";
import { outcome } from "./load.js";

/** @import { FinishedGame as Result } from "#wire.js" */
/** @import { Wire } from "./types.js" */

/** @param {Result} result @param {string[]} seats */
const named = (result, seats) => ({
  names: listOf(seats.map((seat) => personName(result.seats[seat], seat))),
  n: seats.length,
});

/** @type {("resigned" | "absent" | "replaced")[]} */
const WAYS_OUT = ["resigned", "absent", "replaced"];

/** @param {Result} result */
const left = ({ seats }, ways = WAYS_OUT) =>
  Object.keys(seats).filter((seat) => ways.some((way) => seats[seat][way]));

/** Nobody played it to its end, so it is no draw. @param {Result} result */
export const unplayed = (result) =>
  left(result).length === Object.keys(result.seats).length;

/** @param {Result} result */
export const headline = (result) =>
  result.winners.length
    ? t("ui.end.wins", named(result, result.winners))
    : t(unplayed(result) ? "ui.end.nobody" : "ui.end.draw");

/** Why it ended so, in sentences. @param {Result} result @param {Wire} state */
export function causes(result, state) {
  if (result.corrected) return [t("ui.end.corrected")];
  const gone = left(result);
  const nameOf = (/** @type {string} */ seat) =>
    gone.includes(seat) ? personName({ bot: "bot" }, seat) : personName(result.seats[seat], seat);
  const stopped = state.reason === "call" && gone.length > 0;
  const onBoard = stopped ? { ...state, winner: "draw" } : state;
  return [
    state.reason !== "resign" && outcome(result.game, onBoard, nameOf),
    ...WAYS_OUT.map(
      (way) => left(result, [way]).length && t(`ui.end.${way}`, named(result, left(result, [way]))),
    ),
  ].filter(Boolean);
}
