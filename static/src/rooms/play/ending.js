// The end of a game.

import {
  button, flexRow, h, icon, linkButton, listOf, muted, personName, t, token,
} from "#platform";
import { causes, headline, unplayed } from "#games/verdict.js";
import { wordFacts } from "../chat/terms.js";
import { teachingLinks } from "../lobby/door.js";
import { withDialogs } from "../on-demand.js";
import { standingsLink } from "./standings-link.js";

/** @import { Result, Room, Session } from "../types.js" */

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

/** Whether a player kept their word in this game. @param {{kept: number, broken: number}} [counts] */
function word(counts) {
  if (!counts) return undefined;
  const text = wordFacts({ word: counts }).join(", ");
  const props = { class: ["word", counts.broken ? "broken" : "kept"], role: "img", "aria-label": text, title: text };
  return h("span", props, " ", icon(counts.broken ? "dagger" : "check"));
}

/** @param {Result} [result] */
function keptWords(result) {
  const seats = Object.entries(result?.word ?? {});
  return ["kept", "broken"].flatMap((how) => {
    const who = seats.filter(([, { broken }]) => Boolean(broken) === (how === "broken"));
    const names = listOf(who.map(([seat]) => personName(result?.seats[seat] ?? {}, seat)));
    return who.length ? t(`room.end.word.${how}`, { names, n: who.length }) : [];
  });
}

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
        h("b", t(`room.end.place.${place}`)),
        " ",
        token(seat),
        " ",
        h("span", personName(result.seats[seat], seat)),
        word(result.word?.[seat]),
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
    gone.map((who) => h("b", ` ${personName(who, who.seat)} ${who.wins}`)),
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
    muted(
      [...(result ? causes(result, state) : []), ...standIns(result)].join(" "),
      h("span", { class: "words-kept" }, " ", keptWords(result).join(" ")),
      unrated(session, result),
      !mayPropose &&
        !tournament &&
        proposers.length > 0 &&
        ` ${t("room.end.proposer", { names, n: proposers.length })}`,
    ),
    podium(result),
    !tournament && score(room),
    flexRow(
      "",
      standingsLink(session, "button primary"),
      mayPropose && button(t("room.end.again"), propose, { class: "primary" }),
      linkButton(`/r/${id}/games/${number}`, "", t("room.end.replay")),
    ),
    // Whoever has just won needs no lesson.
    !room.ownSeats.some((seat) => verdict(room).winners.includes(seat)) &&
      flexRow("teach", teachingLinks(game, "button quiet small")),
  );
}
