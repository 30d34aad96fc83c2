// A room or a tournament, as a line in a list.

import { asset, gameName, h, joined, listOf, personName, remember, t } from "#platform";
import { othersIn } from "#rooms/opponents.js";

/** @import { Wire } from "#games/types.js" */

/**
 * @param {{href: string, game: string, title: string, state: string, go: string, mine?: boolean,
 *   onclick?: () => void}} line
 */
const item = ({ href, game, title, state, go, mine, onclick }) =>
  h(
    "li",
    { key: href },
    h(
      "a",
      { class: ["card", "room", mine && "mine"], href, onclick },
      h("img", { src: asset(`img/${game}/cover.webp`), alt: "" }),
      h("span", { class: "grow" }, h("b", title), h("span", { class: "state" }, state)),
      h("span", { class: "go" }, go),
    ),
  );

/** @param {Wire} summary */
export const tournamentItem = ({ tournament, title, game, status, round, rounds }) =>
  item({
    href: `/t/${tournament}`,
    game,
    title,
    state: t(`home.tournament.${status}`, { round, rounds }),
    go: t("home.open"),
  });

/** @param {Wire} summary */
export const asksAnswer = ({ status, seats, you }) => status === "waiting" && you && !seats[you].ready;

/**
 * @param {Wire} summary @param {boolean} own
 * @param {string} [note] In place of its state. @param {boolean} [urgent] It waits for this person.
 */
export function roomItem(summary, own, note, urgent) {
  const { room, title, game, status, seats, actor, your_turn: yourTurn, your_name: name, closed } = summary;
  const nameOf = (/** @type {string} */ seat) => personName(seats[seat], seat);
  const people = Object.keys(seats).filter((seat) => seats[seat].person);
  const free = status === "waiting" ? Object.keys(seats).length - people.length : 0;
  if (!own && !free && closed) return undefined;
  let state = t(`home.status.${status}`, { name: actor && nameOf(actor) });
  const away = people.filter((seat) => seats[seat].online === false && seat !== summary.you);
  if (status === "waiting" && away.length) state = t("home.away", { names: listOf(away.map(nameOf)) });
  if (free) state = t("home.free", { n: free });
  const awaited = own && asksAnswer(summary);
  if (awaited) state = t("home.your_answer");
  if (yourTurn) state = t("home.your_turn");
  return item({
    href: `/r/${room}`,
    game,
    title: joined([title ?? gameName(game), othersIn(summary)], " · "),
    state: note ?? state,
    go: t(own ? "home.open" : free ? "home.join" : "home.watch"),
    mine: yourTurn || awaited || urgent,
    // A circle knows its member's name, so the room's page takes the seat at once.
    onclick: name && free && !own ? () => remember(`joining.${room}`, name) : undefined,
  });
}
