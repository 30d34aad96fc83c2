// All of a room's page but its door: the waiting room or the game, with the chat beside it.

import { byId, morph, refreshDialogs } from "#platform";
import { loadGame } from "#games/load.js";
import { createDrafts } from "./chat/drafts.js";
import { createOffers } from "./chat/offers.js";
import { createPanel } from "./chat/panel.js";
import { createPointing } from "./chat/pointing.js";
import { createCurtain } from "./chat/privacy.js";
import { createSpeech } from "./chat/speech.js";
import { createWaitingRoom } from "./lobby/waiting-room.js";
import { seatNotice } from "./people/claims.js";
import { createFacing } from "./play/facing.js";
import { createGameScreen } from "./play/game-screen.js";
import { createMoveLog } from "./play/move-log.js";
import { createNotices } from "./play/notices.js";
import { createPlacing } from "./play/placing.js";
import { createToasts } from "./play/toasts.js";
import { createTopBar } from "./play/top-bar.js";
import { createTurnAlerts } from "./play/turn-alerts.js";
import { withDialogs } from "./on-demand.js";

/** @import { Child, Game, News, Room, Session } from "./types.js" */

/** With a bot in any free seat. @param {Session} host */
async function start(host) {
  const { order, seats } = host.view;
  for (const seat of order) if (!seats[seat].person) await host.send("bot", { seat, level: "medium" });
  await host.send("start");
}

/**
 * @param {Room} room @param {Game} game @param {() => Child} door
 * @param {{start: boolean, claim: boolean, sit: boolean}} wishes The visitor came to start at once,
 *   to ask for a seat, or to take a free one.
 * @returns {(news: News) => void} Draws the page.
 */
export function createTable(room, game, door, wishes) {
  /** The page waits for something before it is drawn again. */
  let busy = false;
  const [curtain, keepDrafts] = [createCurtain(room), createDrafts(room)];
  const [face, place] = [createFacing(room), createPlacing(room)];
  const moves = createMoveLog(room);
  const offers = createOffers(room);
  const pointing = createPointing(room, () => play.focusBoard());
  const side = createPanel(room, moves, offers, pointing, keepDrafts);
  const speech = createSpeech(room.refresh);
  const play = createGameScreen(room, moves, pointing, { speech, toggleThread: side.toggleThread });
  const [bar, attention] = [createTopBar(room, play, side), createTurnAlerts(room)];
  const [notices, bulletins] = [createNotices(room, moves, offers, side), createToasts(room)];
  const pages = {
    door,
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

  return function render(news) {
    const { view, me, session } = room;
    if (busy) return;
    if (view.game !== game.name) return void changeGame();
    if (wishes.start && session.hosting && view.status === "waiting") {
      [wishes.start, busy] = [false, true];
      start(session).then(() => ((busy = false), room.refresh()));
      return;
    }
    if (wishes.sit) {
      wishes.sit = false;
      const seat = view.order.find((each) => !view.seats[each].person);
      if (seat && !view.you && view.status === "waiting") session.send("sit", { seat });
    }
    const mode = !room.inside ? "door" : view.status === "waiting" ? "lobby" : "play";
    const entering = document.body.dataset.mode !== mode;
    const cameToChat = document.body.dataset.mode === "door" && room.introducing && !wishes.claim;
    const hadFocus = byId("main").contains(document.activeElement);
    document.body.dataset.mode = mode;
    morph(byId("page"), mode !== "play" && pages[mode]());
    session.setWatching(room.mayWatch);
    place();
    curtain();
    keepDrafts();
    moves.update(game, news);
    offers.update();
    pointing.update(game, news);
    speech.hear(news.message);
    side.update(news);
    face();
    play.update(mode === "play" ? game : undefined, news);
    morph(byId("notice"), me ? notices() : mode === "play" && seatNotice(room));
    bar.update();
    attention.update();
    bulletins(news);
    refreshDialogs();
    if (!entering) return;
    byId("page").scrollTop = 0;
    if (mode === "play" && cameToChat) byId("composer").querySelector("input")?.focus();
    else if (mode === "play" && (hadFocus || document.activeElement === document.body)) play.focus();
    else if (mode === "door") byId("page").querySelector("input")?.focus();
    else if (hadFocus) byId("page").querySelector("h1")?.focus();
    if (me && wishes.claim) withDialogs(({ openPeople }) => openPeople(session));
    wishes.claim = false;
  };
}
