// Groove in words: its events, and a position for those who can't see the board.

import { listOf, seatName, t } from "#platform";
import { byRules, inFull, numberOf, ownerOf } from "../kit.js";

/** @import { BoardModule, Groove, State } from "./types.js" */

/** "red pawn 2". @param {string} pawn */
export const pawnName = (pawn) => t(`groove.pawn.${ownerOf(pawn)}`, { n: numberOf(pawn) });

/** @param {string} where A spot, `rescue` or `taken`. */
export const placeName = (where) =>
  where === "rescue" || where === "taken" ? t(`groove.place.${where}`) : where;

/** @type {BoardModule<Groove>["tell"]} */
export function tell(event, nameOf) {
  const { type, pawn } = event;
  if (type === "capture") {
    return t("groove.event.capture", { name: nameOf(ownerOf(event.by)), pawn: pawnName(pawn) });
  }
  const to = event.to ?? event.path?.at(-1);
  const values = {
    name: nameOf(event.seat ?? ownerOf(pawn)),
    n: event.die ?? (pawn && numberOf(pawn)),
    place: to && placeName(to),
  };
  if (type === "bomb") {
    const victims = Object.keys(event.victims ?? {}).map(pawnName);
    return t(victims.length ? "groove.event.bomb" : "groove.event.bomb_empty", {
      ...values,
      victims: listOf(victims),
    });
  }
  if (to === "rescue") return t(`groove.event.${type}_rescue`, values);
  if (type === "place" && event.auto === true)
    return t("groove.event.place_auto", { ...values, pawn: pawnName(pawn) });
  return t(event.finish ? "groove.event.finish" : `groove.event.${type}`, values);
}

/** @type {BoardModule<Groove>["describe"]} */
export function describe({ type, pawn, to }) {
  if (!pawn) return type === "pass" ? t("groove.pass") : "";
  return t(to === "rescue" ? "groove.move_rescue" : "groove.move", { n: numberOf(pawn), place: to });
}

/** @type {BoardModule<Groove>["occupant"]} */
export function occupant({ pawns }, spot) {
  const pawn = Object.keys(pawns).find((each) => pawns[each] === spot);
  return pawn && pawnName(pawn);
}

/** The last rounds, as they come near. @param {State} state */
export function limit({ round, rules, winner }) {
  const n = inFull("groove", rules).rounds - round + 1;
  return !winner && n <= 10 ? byRules("groove", rules, "groove.limit", { n }) : undefined;
}

/** @type {BoardModule<Groove>["score"]} */
export function score(state, geometry, seat) {
  const { pawns, finish } = geometry.colours[seat];
  return {
    done: pawns.filter((pawn) => finish.includes(state.pawns[pawn])).length,
    of: state.rules?.goal ?? pawns.length,
  };
}

/** @type {BoardModule<Groove>["read"]} */
export function read(state, geometry, nameOf) {
  const sides = Object.entries(geometry.colours).filter(([, side]) => side.pawns[0] in state.pawns);
  const lines = sides.map(([seat, side]) => {
    const pawns = side.pawns.map((pawn) =>
      [
        t("groove.label.pawn", { n: numberOf(pawn), place: placeName(state.pawns[pawn]) }),
        side.finish.includes(state.pawns[pawn]) && t("groove.label.finish"),
        state.frozen?.includes(pawn) && t("groove.label.frozen"),
      ]
        .filter(Boolean)
        .join(", "),
    );
    const finish = listOf(side.finish);
    return t("groove.read.side", {
      name: nameOf(seat),
      colour: seatName(seat),
      pawns: pawns.join(". "),
      finish,
    });
  });
  const bombs = t("groove.read.bombs", { spots: listOf(Object.keys(geometry.bombs)) });
  return [...lines, bombs, ...(state.die ? [t("table.die", { n: state.die })] : [])];
}
