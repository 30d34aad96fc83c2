// Loufok in words: its events, and a position for those who can't see the board.

import { listOf, seatName, t } from "#platform";
import { inFull, numberOf, ownerOf } from "../kit.js";

/** @import { BoardModule, Loufok, State } from "./types.js" */

/** @type {BoardModule<Loufok>["tell"]} */
export function tell(event, nameOf) {
  const { type, piece, dice } = event;
  if (type === "shuffle") return t("loufok.event.shuffle");
  const name = nameOf(event.seat ?? ownerOf(piece));
  if (type === "roll") {
    const [a, b] = dice;
    return b
      ? t("loufok.event.roll_two", { name, a, b, total: a + b })
      : t("loufok.event.roll", { name, a });
  }
  if (type === "pass" && event.count) return t("loufok.event.discard", { name, n: event.count });
  const values = {
    name,
    n: event.count ?? (piece && numberOf(piece)),
    from: event.from,
    to: event.to,
  };
  return type === "draw" && !event.count ? "" : t(`loufok.event.${type}`, values);
}

/** @type {BoardModule<Loufok>["describe"]} */
export const describe = ({ piece, to }) =>
  to ? t("loufok.move", { n: numberOf(piece), spot: to }) : "";

/** @type {BoardModule<Loufok>["occupant"]} */
export function occupant({ pieces }, spot, nameOf) {
  const piece = Object.keys(pieces).find((each) => pieces[each] === spot);
  return piece && t("loufok.occupant", { name: nameOf(ownerOf(piece)), n: numberOf(piece) });
}

/** The turns left without an advance, once they are few. @param {State} state */
export function limit({ stall, rules, winner }) {
  const n = inFull("loufok", rules).stall - stall;
  return !winner && n <= Math.min(stall, 10) ? t("loufok.limit", { n }) : undefined;
}

/** @type {BoardModule<Loufok>["score"]} */
export function score(state, geometry, seat) {
  const { pieces, goal } = geometry.sides[seat];
  const done = pieces.filter((piece) =>
    goal.includes(state.pieces[piece]),
  ).length;
  return { done, of: pieces.length, extra: t("loufok.cards", { n: state.hands[seat] }) };
}

/** @type {BoardModule<Loufok>["read"]} */
export function read(state, geometry, nameOf) {
  const sides = Object.entries(geometry.sides).map(([seat, side]) => {
    const pieces = side.pieces.map((piece) =>
      t(state.blocked?.includes(piece) ? "loufok.label.blocked" : "loufok.label.piece", {
        n: numberOf(piece),
        spot: state.pieces[piece],
      }),
    );
    const cards = t("loufok.cards", { n: state.hands[seat] });
    return t("loufok.read.side", {
      name: nameOf(seat),
      colour: seatName(seat),
      pieces: pieces.join(". "),
      rank: side.goal[0].slice(1),
      cards,
    });
  });
  const hand = Object.entries(state.hand ?? {}).map(
    ([kind, count]) => `${t(`loufok.card.${kind}`)} ${count}`,
  );
  return [
    ...sides,
    t("loufok.read.piles", { pile: state.pile, reserve: state.discards }),
    ...(hand.length ? [t("loufok.read.hand", { cards: listOf(hand) })] : []),
    ...(state.left ? [t("table.left", { n: state.left })] : []),
  ];
}
