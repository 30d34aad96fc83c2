// The end of a game, and the proposal of the next.

import { h } from "../../dom.js";
import { outcome } from "../../kit/games.js";
import { pageData } from "../../page.js";
import { gameName, listOf, seatName, t } from "../../texts.js";
import { button, icon, openDialog, picker, refreshDialogs } from "../../widgets.js";
import { teachingLinks } from "../lobby/door.js";

/** @import { Room } from "../room.js" */

/** @param {Room} room */
function openProposal(room) {
  const wish = {
    game: room.view.game,
    players: `${room.view.order.length}`,
    seat: room.view.you ?? "",
  };
  const people = room.humanSeats.length;

  /**
   * A choice among `values`, which keeps the wish if it still can.
   * @param {keyof wish} name
   * @param {string[]} values
   * @param {(value: string) => string} label
   */
  function choice(name, values, label) {
    if (!values.includes(wish[name])) wish[name] = values[0];
    const options = [...new Set(values)].map(
      (value) => /** @type {[string, string]} */ ([value, label(value)]),
    );
    return (
      options.length > 1 &&
      picker(
        t(`room.next.${name}`),
        options,
        wish[name],
        (value) => ((wish[name] = value), refreshDialogs()),
      )
    );
  }

  openDialog(t("room.next.title"), (close) => {
    const { seatings } = pageData.games[wish.game];
    const propose = () => (
      close(),
      room.send("rematch", { ...wish, players: Number(wish.players) })
    );
    return [
      h(
        "div",
        null,
        choice("game", Object.keys(pageData.games), gameName),
        choice(
          "players",
          seatings.map((seats) => `${seats.length}`),
          String,
        ),
        choice(
          "seat",
          seatings.filter((seats) => `${seats.length}` === wish.players).flat(),
          seatName,
        ),
      ),
      people > Number(wish.players) &&
        h("p", { class: "aside" }, t("room.next.fewer", { n: people - Number(wish.players) })),
      button(t("room.next.propose"), propose, { class: "primary", autofocus: true }),
    ];
  });
}

/** @param {Room} room */
export function ending(room) {
  const { room: id, game, number, state = {}, you, proposers = [] } = room.view;
  const mine = state.winner === you && room.ownSeats.length === 1;
  const title =
    state.winner === "draw"
      ? t("room.end.draw")
      : t(mine ? "room.end.you_win" : "room.end.wins", { name: room.nameOf(state.winner) });
  const names = listOf(proposers.map(room.nameOf));
  const mayPropose = you && proposers.includes(you);
  return h(
    "div",
    { key: "ending", class: "closing" },
    h("h2", { tabindex: -1 }, state.winner !== "draw" && icon("crown"), " ", title),
    h(
      "p",
      { class: "muted" },
      outcome(game, state, room.nameOf),
      !mayPropose &&
        proposers.length > 0 &&
        ` ${t("room.end.proposer", { names, n: proposers.length })}`,
    ),
    h(
      "div",
      { class: "row" },
      mayPropose && button(t("room.end.again"), () => openProposal(room), { class: "primary" }),
      h("a", { class: "button", href: `/r/${id}/games/${number}` }, t("room.end.replay")),
    ),
    h("div", { class: "row teach" }, teachingLinks(game, "button quiet small")),
  );
}
