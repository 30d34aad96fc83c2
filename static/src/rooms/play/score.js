// The room's running score, and its finished games.

import { gameName, h, icon, linkButton, listOf, personName, plainList, t, token } from "#platform";
import { headline } from "#games/verdict.js";
import { nameTag } from "../people/name-tag.js";
import { takenSeats } from "../view.js";

/** @import { Room } from "../types.js" */

/** @param {Room} room */
export function history({ view, nameOf }) {
  const players = takenSeats(view);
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
      linkButton(
        `/r/${view.room}/games/${number}`,
        "quiet",
        icon("play"),
        h(
          "span",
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
          h("b", view.seats[seat].wins ?? 0),
          " ",
          h(
            "span",
            token(seat),
            " ",
            view.seats[seat].bot
              ? nameOf(seat)
              : nameTag(view.seats[seat], Object.values(view.seats)),
          ),
        ),
      ),
      view.past_winners?.map((who) =>
        h("li", { key: who.person }, h("b", who.wins), " ", h("span", personName(who, who.seat))),
      ),
    ),
    plainList(games, "menu"),
  ];
}
