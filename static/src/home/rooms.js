// This browser's rooms and circles, and the listed rooms, kept fresh while the page is in sight.

import { api, byId, h, icon, linkButton, morph, t } from "#platform";
import { asksAnswer, roomItem, tournamentItem } from "./room-list.js";

/** @import { Wire } from "#games/types.js" */

const EVERY = 15_000;
/** More rooms than this are folded away, unless they wait, so that the way to start a game stays in sight. */
const IN_SIGHT = 2;

/** @param {string} id @param {(Node | undefined)[]} items */
function show(id, items) {
  byId(id).hidden = !items.some(Boolean);
  morph(byId(`${id}-rooms`), items);
}

/** @param {Wire[]} rooms @param {Wire[]} challenges */
function showOwn(rooms, challenges) {
  const waiting = rooms.filter((room) => room.your_turn || asksAnswer(room));
  const items = [
    ...challenges.map((room) => roomItem(room, false, t("home.challenge"), true)),
    ...[...new Set([...waiting, ...rooms])].map((room) => roomItem(room, true)),
  ];
  const shown = Math.max(IN_SIGHT, challenges.length + waiting.length);
  show("own", items.slice(0, shown));
  show("rest", items.slice(shown));
  byId("own-rooms").classList.toggle("many", shown > IN_SIGHT);
  byId("rest-count").textContent = t("home.rest", { n: items.slice(shown).length });
  document.body.classList.toggle("returning", items.length > 0);
}

/** @param {Wire} line */
const circleItem = ({ circle, title }) =>
  h("li", { key: circle }, linkButton(`/c/${circle}`, "", icon("people"), h("bdi", title || t("ui.circle"))));

/** Finished games are in the history, and a freed seat among strangers is no room of one's own. @param {Wire} room */
const current = ({ status, matched, you }, own = false) => status !== "over" && (!own || !matched || you);

/** @param {(listed: Wire[]) => void} heard Told of other people's listed rooms. */
export function watchRooms(heard) {
  const title = document.title;

  async function look() {
    api("/me/tournaments").then(({ tournaments }) => show("tournaments", tournaments.map(tournamentItem)), () => {});
    const asked = ["/me/rooms", "/rooms", "/me/circles"].map((path) => api(path));
    const answers = await Promise.all(asked).catch(() => undefined);
    if (!answers) return;
    const [mine, listed, { circles, invitations }] = answers;
    const own = /** @type {Wire[]} */ (mine.rooms).filter((room) => current(room, true));
    const others = /** @type {Wire[]} */ (listed.rooms).filter(
      (each) => current(each) && !own.some(({ room }) => room === each.room),
    );
    const items = others.map((room) => roomItem(room, false)).filter(Boolean);
    showOwn(own.filter(({ room }) => !invitations.some((/** @type {Wire} */ each) => each.room === room)), invitations);
    show("circles", circles.map(circleItem));
    show("listed", items);
    byId("listed-count").textContent = t("home.listed", { n: items.length });
    heard(others);
    document.title = own.some((room) => room.your_turn) ? `● ${t("home.your_turn")} · Tablée` : title;
  }

  look();
  setInterval(() => document.hidden || look(), EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || look());
}
