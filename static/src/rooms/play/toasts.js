// Telling a person of the changes that concern them and that no event or message announces.

import { personName, t, toast } from "#platform";

/** @import { News, Room } from "../types.js" */
/** @typedef {ReturnType<typeof facts>} Facts */

/** @param {Room} room */
function facts({ session, view, barred }) {
  return {
    session,
    shut: barred === "closed" || barred === "removed",
    asking: Boolean(view.claim) && view.claim?.person === session.person,
    seated: Boolean(view.you),
    status: view.status,
    motion: view.motion,
    rules: JSON.stringify(view.rules),
    host: view.seats[view.host ?? ""]?.person,
    gallery: session.chat.filter(({ to }) => to === "spectators").length,
  };
}

/** @param {Room} room @param {Facts} before @param {Facts} now */
function bulletin({ me, view, nameOf }, before, now) {
  if (!me) return before.shut && !now.shut && t("room.door.reopened");
  if (before.session !== now.session) return undefined;
  if (before.asking && !now.asking)
    return t(now.seated ? "room.claim.granted" : "room.claim.ended");
  const { motion } = before;
  if (motion && !now.motion && now.status === "playing") {
    const stays = view.seats[motion.seat].person === motion.person && !view.seats[motion.seat].bot;
    return t(stays ? "room.replace.stays" : "room.end.replaced", { name: personName(motion) });
  }
  if (before.status === "waiting" && before.rules !== now.rules && !now.session.hosting)
    return t("table.event.rules");
  const over = now.status === "over";
  if (over && now.seated && now.gallery > before.gallery) return t("chat.gallery.readable");
  if (over && !now.seated && before.status === "playing" && now.gallery)
    return t("chat.gallery.read");
  if (view.host && before.host && before.host !== now.host && before.status === now.status)
    return t(view.host === view.you ? "room.host.you" : "room.host.other", {
      name: nameOf(view.host),
    });
  return undefined;
}

/** Gives what to call after each change. @param {Room} room */
export function createToasts(room) {
  /** @type {Facts | undefined} */
  let before;
  return (/** @type {News} */ news) => {
    const now = facts(room);
    const text = before && !news.message && bulletin(room, before, now);
    before = now;
    if (text) toast(text);
  };
}
