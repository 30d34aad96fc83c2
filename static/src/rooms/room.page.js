// A room's page. It shows the door as soon as it can, and then fetches the table.

import { api, byId, errorText, forget, h, morph, pageData, recall, toastRefusal } from "#platform";
import { loadGame, loadStyles } from "#games/load.js";
import { startPage } from "#site/start.js";
import { guardDoubleTaps } from "./double-taps.js";
import { createDoor } from "./lobby/door.js";
import { withTexts } from "./on-demand.js";
import { Room } from "./room.js";
import "#games/table.css";
import "./lobby/lobby.css";
import "./room.css";

/** @import { News } from "./types.js" */

/** Take the seat that a private link carries. @param {string} token */
const adopt = (token) =>
  api(`/rooms/${pageData.room}/adopt`, { token }).then(({ person }) => ({ person, token }), toastRefusal);

/** Keep the page within what an on-screen keyboard leaves, where the browser does not. */
function fitKeyboard() {
  if (!visualViewport) return;
  const covered = visualViewport.scale === 1 && innerHeight - visualViewport.height > 1;
  document.body.style.height = covered ? `${visualViewport.height}px` : "";
  if (covered) scrollTo(0, 0);
}

const fragment = new URLSearchParams(location.hash.slice(1));
if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
addEventListener("hashchange", () => location.hash.startsWith("#key=") && location.reload());
visualViewport?.addEventListener("resize", fitKeyboard);
guardDoubleTaps();

const fetchTable = () =>
  Promise.all([withTexts(import("./table.js"), "chat"), loadGame(pageData.game), loadStyles("rooms/inside.css")]);
// A stranger's line is kept free for the door. A failure is told below, once there are words for it.
const early = pageData.view?.status === "waiting" ? undefined : fetchTable();
early?.catch(() => {});

await startPage();
const wishes = { start: fragment.has("start"), claim: false, sit: false };
/** Draws the page, once it has come. @type {((news: News) => void) | undefined} */
let table;
const opening = byId("page").children[0].cloneNode(true);
/** A snapshot came before the table. */
let arrived = false;
/** The table could not be fetched. */
let missing = false;

const adopted = await Promise.all(fragment.getAll("key").filter(Boolean).map(adopt));
const room = new Room(pageData.room, render, adopted.flatMap((who) => who ?? []), pageData.view);
const door = createDoor(room, (wish) => (wishes.claim = wish));

/** @param {string} code */
const showTrouble = (code) =>
  morph(byId("page"), h("p", { class: "trouble problem", role: "alert" }, errorText(code)));

/** @param {News} news */
function render(news) {
  if (missing) return showTrouble("part_missing");
  if (!room.view) return void (room.obstacle && showTrouble(room.obstacle));
  if (table) return table(news);
  arrived ||= Boolean(news.arrived);
  if (room.inside) return morph(byId("page"), opening.cloneNode(true));
  morph(byId("page"), door.draw());
  if (document.body.dataset.mode) return;
  document.body.dataset.mode = "door";
  byId("page").querySelector("input")?.focus();
}

if (pageData.snapshot) room.begin(pageData.snapshot);
render({});
const joiningAs = recall(`joining.${room.id}`, "");
forget(`joining.${room.id}`);
if (joiningAs && room.me) wishes.sit = true;
else if (joiningAs && room.view?.status === "waiting") door.sit(joiningAs);
await (early ?? fetchTable()).then(
  ([{ createTable }, game]) => {
    table = createTable(room, game, door.draw, wishes);
    render({ arrived });
  },
  () => {
    missing = true;
    render({});
  },
);
