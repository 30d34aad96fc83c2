// This browser's rooms and the listed ones, kept fresh while the page is in sight.

import { api } from "../api.js";
import { byId, h, morph } from "../dom.js";
import { asset } from "../page.js";
import { gameName, listOf, personName, t } from "../texts.js";

/** @import { Wire } from "../kit/types.js" */

const EVERY = 15_000;

/** @param {Wire} summary @param {boolean} own */
function roomItem({ room, game, status, seats, you, actor, your_turn: yourTurn, closed }, own) {
  const nameOf = (/** @type {string} */ seat) => personName(seats[seat], seat);
  const people = Object.keys(seats).filter((seat) => seats[seat].person);
  const free = status === "waiting" ? Object.keys(seats).length - people.length : 0;
  if (!own && !free && closed) return undefined;
  let state = t(`home.status.${status}`, { name: actor && nameOf(actor) });
  if (free) state = t("home.free", { n: free });
  const awaited = own && status === "waiting" && you && !seats[you].ready;
  if (awaited) state = t("home.your_answer");
  if (yourTurn) state = t("home.your_turn");
  return h(
    "li",
    { key: room },
    h(
      "a",
      { class: ["card", "room", (yourTurn || awaited) && "mine"], href: `/r/${room}` },
      h("img", { src: asset(`js/boards/${game}/cover.webp`), alt: "" }),
      h(
        "span",
        { class: "grow" },
        h("b", null, `${gameName(game)} · ${listOf(people.map(nameOf))}`),
        h("span", { class: "state" }, state),
      ),
      h("span", { class: "go" }, t(own ? "home.open" : free ? "home.join" : "home.watch")),
    ),
  );
}

/** @param {string} id @param {Wire[]} rooms */
function show(id, rooms) {
  const items = rooms.map((room) => roomItem(room, id === "own")).filter(Boolean);
  byId(id).hidden = !items.length;
  morph(byId(`${id}-rooms`), items);
}

export function watchRooms() {
  const title = document.title;

  async function look() {
    const answers = await Promise.all([api("/me/rooms"), api("/rooms")]).catch(() => undefined);
    if (!answers) return;
    /** @type {Wire[][]} */
    const [own, listed] = answers.map(({ rooms }) => rooms);
    show("own", own);
    show(
      "listed",
      listed.filter(({ room }) => !own.some((mine) => mine.room === room)),
    );
    document.title = own.some((room) => room.your_turn)
      ? `● ${t("home.your_turn")} · Tablée`
      : title;
  }

  look();
  setInterval(() => document.hidden || look(), EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || look());
}
