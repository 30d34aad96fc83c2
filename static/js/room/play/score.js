// The room's running score, and its finished games.

import { h } from "../../dom.js";
import { gameName, personName, t } from "../../texts.js";
import { icon, token } from "../../widgets.js";
import { nameTag } from "../people/name-tag.js";

/** @import { Room } from "../room.js" */

/** @param {Room} room */
export function history({ view, nameOf }) {
  const players = view.order.filter((seat) => view.seats[seat].person);
  const games = [...(view.games ?? [])].reverse().map(({ number, game, winner, seats }) => {
    const result = seats[winner]
      ? t(seats[winner].stood_in ? "room.score.won_helped" : "room.score.won", {
          name: personName(seats[winner], winner),
          n: seats[winner].stood_in,
        })
      : t("room.end.draw");
    return h(
      "li",
      { key: number },
      h(
        "a",
        { class: "button quiet", href: `/r/${view.room}/games/${number}` },
        icon("play"),
        h(
          "span",
          null,
          t("room.score.game", { n: number, game: gameName(game) }),
          h("small", { class: "muted" }, result),
        ),
      ),
    );
  });
  return [
    h(
      "ul",
      { class: "plain tally" },
      players.map((seat) =>
        h(
          "li",
          { key: seat },
          h("b", null, view.seats[seat].wins ?? 0),
          " ",
          h(
            "span",
            null,
            token(seat),
            " ",
            view.seats[seat].bot
              ? nameOf(seat)
              : nameTag(view.seats[seat], Object.values(view.seats)),
          ),
        ),
      ),
    ),
    h("ul", { class: "plain menu" }, games),
  ];
}
