// This browser's rooms and the listed ones, kept fresh while the page is in sight.

import { api, asset, byId, gameName, h, joined, morph, personName, t } from "#platform";
import { othersIn } from "#rooms/opponents.js";

/** @import { Wire } from "#games/types.js" */

const EVERY = 15_000;
/** More rooms than this are folded away, unless they wait, so that the way to start a game stays in sight. */
const IN_SIGHT = 2;

/**
 * @param {{href: string, game: string, title: string, state: string, go: string, mine?: boolean}} line
 */
const item = ({ href, game, title, state, go, mine }) =>
  h(
    "li",
    { key: href },
    h(
      "a",
      { class: ["card", "room", mine && "mine"], href },
      h("img", { src: asset(`img/${game}/cover.webp`), alt: "" }),
      h("span", { class: "grow" }, h("b", title), h("span", { class: "state" }, state)),
      h("span", { class: "go" }, go),
    ),
  );

/** @param {Wire} summary */
const tournamentItem = ({ tournament, title, game, status, round, rounds }) =>
  item({
    href: `/t/${tournament}`,
    game,
    title,
    state: t(`home.tournament.${status}`, { round, rounds }),
    go: t("home.open"),
  });

/** @param {Wire} summary */
const asksAnswer = ({ status, seats, you }) => status === "waiting" && you && !seats[you].ready;

/** @param {Wire} summary @param {boolean} own */
function roomItem(summary, own) {
  const { room, title, game, status, seats, actor, your_turn: yourTurn, closed } = summary;
  const nameOf = (/** @type {string} */ seat) => personName(seats[seat], seat);
  const people = Object.keys(seats).filter((seat) => seats[seat].person);
  const free = status === "waiting" ? Object.keys(seats).length - people.length : 0;
  if (!own && !free && closed) return undefined;
  let state = t(`home.status.${status}`, { name: actor && nameOf(actor) });
  if (free) state = t("home.free", { n: free });
  const awaited = own && asksAnswer(summary);
  if (awaited) state = t("home.your_answer");
  if (yourTurn) state = t("home.your_turn");
  return item({
    href: `/r/${room}`,
    game,
    title: joined([title ?? gameName(game), othersIn(summary)], " · "),
    state,
    go: t(own ? "home.open" : free ? "home.join" : "home.watch"),
    mine: yourTurn || awaited,
  });
}

/** @param {string} id @param {(Node | undefined)[]} items */
function show(id, items) {
  byId(id).hidden = !items.some(Boolean);
  morph(byId(`${id}-rooms`), items);
}

/** @param {Wire[]} rooms */
function showOwn(rooms) {
  const waiting = rooms.filter((room) => room.your_turn || asksAnswer(room));
  const items = [...new Set([...waiting, ...rooms])].map((room) => roomItem(room, true));
  const shown = Math.max(IN_SIGHT, waiting.length);
  show("own", items.slice(0, shown));
  show("rest", items.slice(shown));
  byId("own-rooms").classList.toggle("many", shown > IN_SIGHT);
  byId("rest-count").textContent = t("home.rest", { n: items.slice(shown).length });
  document.body.classList.toggle("returning", rooms.length > 0);
}

export function watchRooms() {
  const title = document.title;

  async function look() {
    api("/me/tournaments").then(({ tournaments }) => show("tournaments", tournaments.map(tournamentItem)), () => {});
    const asked = ["/me/rooms", "/rooms"].map((path) => api(path));
    const answers = await Promise.all(asked).catch(() => undefined);
    if (!answers) return;
    // Finished games are in the history.
    const [own, listed] = answers.map(({ rooms = [] }) =>
      /** @type {Wire[]} */ (rooms).filter(({ status }) => status !== "over"),
    );
    const others = listed.filter(({ room }) => !own.some((mine) => mine.room === room));
    showOwn(own);
    show(
      "listed",
      others.map((room) => roomItem(room, false)),
    );
    document.title = own.some((room) => room.your_turn)
      ? `● ${t("home.your_turn")} · Tablée`
      : title;
  }

  look();
  setInterval(() => document.hidden || look(), EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || look());
}
