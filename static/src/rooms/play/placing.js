// Captured pieces are put back for a player, unless they have asked to choose.

import { button, hasText, iconButton, prefers, recall, remember, t } from "#platform";
import { strip } from "./notice-strip.js";

/** @import { Room, Session } from "../types.js" */

/** @param {Session} session @param {boolean} place */
export function choosePlacing(session, place) {
  remember("place", place);
  session.send("autoplay", { place });
}

/** Over days, the server starts with it on. @param {Session} session */
export const placesFor = ({ view }) => Boolean(view.autoplay?.place) || (view.pace === "live" && prefers("place"));

/**
 * Gives what to call after each change. The server is asked at a player's first capture, which is
 * when the notice means something.
 * @param {Room} room
 */
export function createPlacing(room) {
  const asked = new WeakSet();
  return () => {
    const { session, view } = room;
    const due = view.legal.length > 0 && view.legal.every(({ type }) => type === "place");
    if (!due || view.autoplay?.place || !placesFor(session) || asked.has(session)) return;
    asked.add(session);
    queueMicrotask(() => session.send("autoplay", { place: true }));
  };
}

/** Nothing is played for someone who has not been told. @param {Room} room */
export function placingNotice(room) {
  const { session, view } = room;
  const [key, text] = [`told.${room.id}.${session.person}`, `room.placed.${view.game}`];
  if (!view.autoplay?.place || view.autoplay.roll || view.status !== "playing") return undefined;
  if (recall(key, false) || !hasText(text)) return undefined;
  return strip(
    "placing",
    t(text),
    button(t("room.placed_off"), () => choosePlacing(session, false), { class: "small" }),
    iconButton("close", t("ui.close"), () => (remember(key, true), room.refresh())),
  );
}
