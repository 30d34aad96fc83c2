// Calling a player back, by the tab's title and icon, a sound and a notification; and keeping the
// screen awake.

import { prefers } from "../../memory.js";
import { asset } from "../../page.js";
import { sound } from "../../sound.js";
import { gameName, t } from "../../texts.js";

/** @import { Room } from "../room.js" */

/** @param {string} title @param {string} body @param {string} tag */
async function notify(title, body, tag) {
  if (!prefers("notify") || !("Notification" in window) || Notification.permission !== "granted")
    return;
  const options = { body, tag, icon: asset("img/icon-192.png"), data: { url: location.href } };
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) await worker.showNotification(title, options);
  else new Notification(title, options).onclick = () => focus();
}

/** @param {Room} room */
export function createAttention(room) {
  /** @type {boolean | undefined} */
  let wasMine;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let awake;

  /** Browsers drop the lock when the page is hidden, and may refuse it. @param {boolean} wanted */
  function keepAwake(wanted) {
    if (wanted) awake ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    else {
      awake?.then((lock) => lock?.release());
      awake = undefined;
    }
  }

  return {
    update() {
      const { game, status, state } = room.view;
      const mine = room.ownSeats.includes(state?.actor);
      keepAwake(Boolean(room.me) && status === "playing" && !document.hidden);
      const call = mine ? `● ${t("room.bar.your_turn")} · ` : "";
      if (room.me) document.title = `${call}${gameName(game)} · Tablée`;
      if (mine === wasMine) return;
      document
        .querySelector("link[rel=icon]")
        ?.setAttribute("href", asset(mine ? "img/icon-turn.svg" : "img/icon.svg"));
      if (mine && wasMine === false) {
        sound("turn", document.hidden ? 0 : 500);
        if (document.hidden)
          notify(t("room.bar.your_turn"), `${gameName(game)} · Tablée`, room.id).catch(() => {});
      }
      wasMine = mine;
    },
  };
}
