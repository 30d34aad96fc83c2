// The end of a game.

import { h } from "../../dom.js";
import { causes, headline, unplayed } from "../../kit/verdict.js";
import { listOf, personName, t } from "../../texts.js";
import { button, icon, token } from "../../widgets.js";
import { teachingLinks } from "../lobby/door.js";
import { withDialogs } from "../on-demand.js";

/** @import { Session } from "../connection/session.js" */
/** @import { Room } from "../room.js" */
/** @import { Result } from "../types.js" */

/** A bot's play is never passed off as a person's. @param {Result} [result] */
const standIns = (result) =>
  Object.entries(result?.seats ?? {})
    .filter(([, who]) => who.stood_in && !(who.bot || who.replaced || who.absent))
    .filter(([, who]) => !who.resigned || Object.keys(result?.seats ?? {}).length === 2)
    .map(([seat, holder]) =>
      t("room.end.stood_in", { name: personName(holder, seat), n: holder.stood_in }),
    );

/** @param {Session} session @param {Result} [result] */
function unrated({ person }, result) {
  const why = Object.values(result?.seats ?? {}).find((who) => who.person === person)?.unrated;
  return why && h("span", { class: "unrated" }, " ", t("room.end.unrated", { why: t(`ui.unrated.${why}`) }));
}

/** Where cookies are blocked, the address carries the entrant's credential. @param {Session} session */
export const standingsPath = ({ view, token }) =>
  `/t/${view.tournament?.id}${token ? `#key=${token}` : ""}`;

/** From a tournament's table. @param {Session} session @param {string} look */
export const standingsLink = (session, look) =>
  session.view.tournament &&
  h("a", { class: look, href: standingsPath(session) }, icon("crown"), t("room.standings"));

/** At a table of two, the title says it all. @param {Result} [result] */
function podium(result) {
  const ranked = Object.entries(result?.places ?? {}).sort(([, a], [, b]) => a - b);
  if (!result || ranked.length < 3 || (unplayed(result) && !result.corrected)) return undefined;
  return h(
    "ol",
    { class: "plain podium", "aria-label": t("room.end.places") },
    ranked.map(([seat, place]) =>
      h(
        "li",
        null,
        h("b", null, t(`room.end.place.${place}`)),
        " ",
        token(seat),
        " ",
        h("span", null, personName(result.seats[seat], seat)),
      ),
    ),
  );
}

/** The wins of each seat's person in this room, and of those who have left. @param {Room} room */
const score = ({ view: { order, seats, past_winners: gone = [] }, nameOf }) =>
  h(
    "p",
    { class: "running-score" },
    t("room.end.score"),
    order
      .filter((seat) => seats[seat].person)
      .map((seat) =>
        h(
          "b",
          { title: nameOf(seat) },
          h("span", { class: "unseen" }, ` ${nameOf(seat)}`),
          token(seat),
          ` ${seats[seat].wins ?? 0}`,
        ),
      ),
    gone.map((who) => h("b", null, ` ${personName(who, who.seat)} ${who.wins}`)),
  );

/** The game that has just ended, with the people who played it. @param {Room} room */
export function verdict(room) {
  const result = room.view.games?.find(({ number }) => number === room.view.number);
  const nameOf = (/** @type {string} */ seat) =>
    result ? personName(result.seats[seat], seat) : room.nameOf(seat);
  const winners = result?.winners ?? [];
  return { result, nameOf, winners, title: result ? headline(result) : "" };
}

/** @param {Room} room */
export function ending(room) {
  const { room: id, game, number, state = {}, you, proposers = [] } = room.view;
  const { session } = room;
  const { result, nameOf, winners, title: wins } = verdict(room);
  const propose = () => withDialogs(({ openProposal }) => openProposal(room, session));
  const mine = you && winners.includes(you) && room.ownSeats.length === 1;
  const partner = winners.find((seat) => seat !== you);
  const title = !mine
    ? wins
    : partner
      ? t("room.end.you_both_win", { name: nameOf(partner) })
      : t("room.end.you_win");
  const names = listOf(proposers.map(room.nameOf));
  const { tournament } = room.view;
  const mayPropose = !tournament && (you ? proposers.includes(you) : session.hosting);
  return h(
    "div",
    { key: "ending", class: "closing" },
    h("h2", { tabindex: -1 }, winners.length > 0 && icon("crown"), " ", title),
    h(
      "p",
      { class: "muted" },
      [...(result ? causes(result, state) : []), ...standIns(result)].join(" "),
      unrated(session, result),
      !mayPropose &&
        !tournament &&
        proposers.length > 0 &&
        ` ${t("room.end.proposer", { names, n: proposers.length })}`,
    ),
    podium(result),
    !tournament && score(room),
    h(
      "div",
      { class: "row" },
      standingsLink(session, "button primary"),
      mayPropose && button(t("room.end.again"), propose, { class: "primary" }),
      h("a", { class: "button", href: `/r/${id}/games/${number}` }, t("room.end.replay")),
    ),
    // Whoever has just won needs no lesson.
    !room.ownSeats.some((seat) => verdict(room).winners.includes(seat)) &&
      h("div", { class: "row teach" }, teachingLinks(game, "button quiet small")),
  );
}
