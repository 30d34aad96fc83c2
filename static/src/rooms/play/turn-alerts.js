// Calling a player back, by the tab's title and icon, a sound and a notification; and keeping the
// screen awake.

import { bytesToHex } from "@noble/hashes/utils.js";
import { asset, gameName, prefers, t } from "#platform";
import { sound } from "#platform/sound.js";

/** @import { Room } from "../types.js" */

/** The tag of a room's pushes, so that one turn leaves one notification. @param {string} room */
async function tagOf(room) {
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(room));
  return bytesToHex(new Uint8Array(hash, 0, 12));
}

/** @param {string} title @param {string} body @param {string} room */
async function notify(title, body, room) {
  if (!prefers("notify") || !("Notification" in window) || Notification.permission !== "granted")
    return;
  const tag = await tagOf(room);
  const options = { body, tag, icon: asset("img/icon-192.png"), data: { url: location.href } };
  const worker = await navigator.serviceWorker?.getRegistration();
  // Safari doesn't replace a notification that has the same tag.
  for (const shown of (await worker?.getNotifications()) ?? []) if (shown.tag === tag) shown.close();
  if (worker?.active) await worker.showNotification(title, options);
  else new Notification(title, options).onclick = () => focus();
}

/** @param {Room} room */
export function createTurnAlerts(room) {
  const favicon = document.querySelector("link[rel=icon]");
  /** @type {boolean | undefined} */
  let wasMine;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let awake;

  /** WebKit grants it only soon after a tap, so it is asked for again at the next. */
  function refused() {
    const again = () => {
      if (!awake) return;
      awake = undefined;
      keepAwake(true);
    };
    addEventListener("click", again, { once: true });
    return undefined;
  }

  /** Browsers drop the lock when the page is hidden, and may refuse it. @param {boolean} wanted */
  function keepAwake(wanted) {
    if (wanted) awake ??= navigator.wakeLock?.request("screen").catch(refused);
    else {
      awake?.then((lock) => lock?.release());
      awake = undefined;
    }
  }

  return {
    update() {
      const { game, status, state, seats } = room.view;
      const invited = status === "waiting" && room.ownSeats.some((seat) => !seats[seat].ready);
      const mine = invited || room.ownSeats.includes(state?.actor);
      const why = t(invited ? "room.bar.your_answer" : "room.bar.your_turn");
      keepAwake(room.inside && status === "playing" && !document.hidden);
      const call = mine ? `● ${why} · ` : "";
      if (room.me) document.title = `${call}${room.view.title ?? gameName(game)} · Tablée`;
      // Only out of sight: the page itself draws a new icon, which would cost a move some frames.
      const picture = asset(mine && document.hidden ? "img/icon-turn.svg" : "img/icon.svg");
      if (favicon?.getAttribute("href") !== picture) favicon?.setAttribute("href", picture);
      if (mine && wasMine === false) {
        sound("turn", document.hidden ? 0 : 500);
        if (document.hidden) notify(why, `${gameName(game)} · Tablée`, room.id).catch(() => {});
      }
      wasMine = mine;
    },
  };
}
