// A room's page: the door, the waiting room or the game, with the chat beside it.

import { api, codeOf } from "../api.js";
import { byId, h, morph } from "../dom.js";
import { loadGame } from "../kit/games.js";
import { pageData } from "../page.js";
import { startPage } from "../site.js";
import { errorText } from "../texts.js";
import { refreshDialogs, toast } from "../widgets.js";
import { createAttention } from "./play/attention.js";
import { createTopBar } from "./play/top-bar.js";
import { createBulletins } from "./play/bulletins.js";
import { createDoor } from "./lobby/door.js";
import { createWaitingRoom } from "./lobby/waiting-room.js";
import { createMoveLog } from "./play/move-log.js";
import { createNotices } from "./play/notices.js";
import { withDialogs } from "./on-demand.js";
import { createGameScreen } from "./play/game-screen.js";
import { Room } from "./room.js";
import { createOffers } from "./chat/offers.js";
import { createPointing } from "./chat/pointing.js";
import { createPanel } from "./chat/panel.js";
import { guardDoubleTaps } from "./taps.js";

/** @import { Game } from "../kit/types.js" */
/** @import { News } from "./types.js" */

/** Take the seat that a private link carries. @param {string | null} token */
async function adopt(token) {
  if (!token) return undefined;
  try {
    return { ...(await api(`/rooms/${pageData.room}/adopt`, { token })), token };
  } catch (error) {
    toast(errorText(codeOf(error)));
    return undefined;
  }
}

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

/** @type {[Game, void]} */
let [game] = await Promise.all([loadGame(pageData.game), startPage()]);
/** The page waits for something before it is drawn again. */
let busy = false;
let startAtOnce = fragment.has("start");
/** The visitor came in to ask for a seat. */
let claiming = false;

const room = new Room(pageData.room, render, await adopt(fragment.get("key")));
const moves = createMoveLog(room);
const offers = createOffers(room);
const pointing = createPointing(room, () => play.focusBoard());
const side = createPanel(room, moves, offers, pointing);
const play = createGameScreen(room, moves, pointing);
const [bar, attention] = [createTopBar(room, play, side), createAttention(room)];
const [notices, bulletins] = [createNotices(room, moves, offers, side), createBulletins(room)];
const pages = {
  door: createDoor(room, (wish) => (claiming = wish)),
  lobby: createWaitingRoom(room),
};
addEventListener("tablee:settings", room.refresh);

/** The next game may be another. If its files are gone, the server has been upgraded. */
async function changeGame() {
  busy = true;
  try {
    game = await loadGame(room.view.game);
  } catch {
    location.reload();
    return;
  }
  busy = false;
  room.refresh();
}

/** @param {News} news */
function render(news) {
  const { view, me, session, obstacle } = room;
  if (!view && obstacle)
    morph(byId("page"), h("p", { class: "trouble problem", role: "alert" }, errorText(obstacle)));
  if (!view || busy) return;
  if (view.game !== game.name) return void changeGame();
  if (startAtOnce && session.hosting && view.status === "waiting") {
    [startAtOnce, busy] = [false, true];
    session.send("start").then(() => ((busy = false), room.refresh()));
    return;
  }
  const mode = !me ? "door" : view.status === "waiting" ? "lobby" : "play";
  const entering = document.body.dataset.mode !== mode;
  const hadFocus = byId("main").contains(document.activeElement);
  document.body.dataset.mode = mode;
  morph(byId("page"), mode !== "play" && pages[mode]());
  moves.update(game, news);
  offers.update();
  pointing.update(game, news);
  side.update(news);
  play.update(mode === "play" ? game : undefined, news);
  morph(byId("notice"), me && notices());
  bar.update();
  attention.update();
  bulletins(news);
  refreshDialogs();
  if (!entering) return;
  byId("page").scrollTop = 0;
  if (mode === "play" && (hadFocus || document.activeElement === document.body)) play.focus();
  else if (mode === "door") byId("page").querySelector("input")?.focus();
  else if (hadFocus) byId("page").querySelector("h1")?.focus();
  if (me && claiming) withDialogs(({ openPeople }) => openPeople(session));
  claiming = false;
}
