// A game's verdict in words. Whatever names a winner reads it, and never the board.

import { listOf, personName, t } from "../texts.js";
import { outcome } from "./games.js";

/** @import { Result } from "../room/types.js" */
/** @import { Wire } from "./types.js" */

/** @param {Result} result @param {string[]} seats */
const named = (result, seats) => ({
  names: listOf(seats.map((seat) => personName(result.seats[seat], seat))),
  n: seats.length,
});

/** @param {Result} result @param {("resigned" | "absent" | "replaced")[]} ways */
const left = ({ seats }, ...ways) =>
  Object.keys(seats).filter((seat) => ways.some((way) => seats[seat][way]));

/** Nobody played it to its end, so it is no draw. @param {Result} result */
export const unplayed = (result) =>
  left(result, "resigned", "absent", "replaced").length === Object.keys(result.seats).length;

/** @param {Result} result */
export const headline = (result) =>
  result.winners.length
    ? t("ui.end.wins", named(result, result.winners))
    : t(unplayed(result) ? "ui.end.nobody" : "ui.end.draw");

/** Why it ended so, in sentences. @param {Result} result @param {Wire} state */
export function causes(result, state) {
  if (result.corrected) return [t("ui.end.corrected")];
  const gone = left(result, "resigned", "absent", "replaced");
  const nameOf = (/** @type {string} */ seat) =>
    gone.includes(seat) ? personName({ bot: "bot" }, seat) : personName(result.seats[seat], seat);
  const stopped = state.reason === "call" && gone.length > 0;
  const onBoard = stopped ? { ...state, winner: "draw" } : state;
  return [
    state.reason !== "resign" && outcome(result.game, onBoard, nameOf),
    .../** @type {const} */ (["resigned", "absent", "replaced"]).map(
      (way) => left(result, way).length && t(`ui.end.${way}`, named(result, left(result, way))),
    ),
  ].filter(Boolean);
}
