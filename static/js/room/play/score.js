// The room's running score, and its finished games.

import { h } from "../../dom.js";
import { headline } from "../../kit/verdict.js";
import { gameName, listOf, personName, t } from "../../texts.js";
import { icon, token } from "../../widgets.js";
import { nameTag } from "../people/name-tag.js";

/** @import { Room } from "../room.js" */

/** @param {Room} room */
export function history({ view, nameOf }) {
  const players = view.order.filter((seat) => view.seats[seat].person);
  const games = [...(view.games ?? [])].reverse().map((past) => {
    const { number, game, winners, seats } = past;
    const names = listOf(winners.map((seat) => personName(seats[seat], seat)));
    const helped = winners.reduce((sum, seat) => sum + (seats[seat].stood_in ?? 0), 0);
    const won = winners.length
      ? t("room.score.won", { names, n: winners.length })
      : headline(past);
    const result = helped ? t("room.score.helped", { won, n: helped }) : won;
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
      view.past_winners?.map((who) =>
        h("li", { key: who.person }, h("b", null, who.wins), " ", h("span", null, personName(who, who.seat))),
      ),
    ),
    h("ul", { class: "plain menu" }, games),
  ];
}
