// The players, during a game: who plays, who is there, who is allied, and how far each has got.

import { h } from "../../dom.js";
import { seatName, t } from "../../texts.js";
import { icon, token } from "../../widgets.js";
import { nameTag } from "../people/name-tag.js";

/** @import { Child } from "../../dom.js" */
/** @import { Game } from "../../kit/types.js" */
/** @import { Room } from "../room.js" */

/**
 * A sign, with its words where there is room for them.
 * @param {Child} sign
 * @param {string} words
 * @param {string} [look]
 */
const fact = (sign, words, look) =>
  h("span", { class: ["fact", look], title: words }, sign, h("span", { class: "words" }, words));

/**
 * A name that may be cut short, and keeps what tells it from the others.
 * @param {Room} room
 * @param {string} seat
 */
function label({ view, nameOf }, seat) {
  const holder = view.seats[seat];
  if (holder.person && !holder.bot) return nameTag(holder, Object.values(view.seats));
  return h("span", null, view.order.length > 2 ? seatName(seat) : nameOf(seat));
}

/** @param {Room} room @param {Game} game */
export function seatStrip(room, game) {
  const { order, seats, state = {}, you, host } = room.view;
  const offers = room.curtained ? [] : room.view.offers;
  return order.map((seat) => {
    const holder = seats[seat];
    const { done, of, extra } = game.score(state, seat);
    const ally = room.allyOf(seat);
    const steps = Array.from({ length: of }, (_, index) =>
      h("i", { class: index < done && "done" }),
    );
    return h(
      "li",
      {
        key: seat,
        class: ["player", seat === you && "own", holder.online === false && "away"],
        "data-seat": seat,
        "aria-current": seat === state.actor || undefined,
      },
      token(seat),
      h("b", null, label(room, seat)),
      h(
        "span",
        { class: "facts" },
        h(
          "span",
          {
            class: "progress",
            role: "img",
            "aria-label": t("room.seat.progress", { colour: seatName(seat), n: done, of }),
          },
          steps,
        ),
        extra && h("span", { class: "fact" }, extra),
        seat === you && fact(null, t("room.seat.you"), "minor"),
        seat === host && room.humanSeats.length > 1 && fact(null, t("room.seat.host"), "minor"),
        seat === state.winner && fact(icon("crown"), t("room.seat.winner")),
        ally &&
          fact(
            [icon("rings"), token(ally)],
            t("room.seat.ally", { name: room.nameOf(ally) }),
            "ally",
          ),
        offers.some(({ from, to }) => from === seat && to === you) &&
          fact(icon("rings"), t("room.seat.offers"), "offer"),
        holder.bot && fact(icon("robot"), t(`ui.bot.${holder.bot}`), ally && "minor"),
        holder.standin && fact(icon("robot"), t("room.seat.standin")),
        holder.online === false && fact(icon("away"), t("room.seat.away")),
        holder.wins && fact(null, t("room.seat.wins", { n: holder.wins }), "minor"),
      ),
    );
  });
}
