// After a live tournament's game, its players go back to the standings, and so to their next table.

import { api, button, recall, t } from "#platform";
import { strip } from "#rooms/play/notice-strip.js";
import { standingsPath } from "#rooms/play/standings-link.js";

/** @import { View } from "./types.js" */
/** @import { Room } from "#rooms/room.js" */

/** Milliseconds before leaving, and between two looks for the next round. */
const LINGER = 8000;

/** This page has shown its person playing. Whoever comes later to look stays until their next table. */
let played = false;
let staying = false;
/** @type {number | undefined} */
let timer;

/** A later round has a table for this person, to which they have not been taken. @param {Room} room */
async function calledAway({ session, view }) {
  const { id, round = 0 } = view.tournament ?? {};
  /** @type {View | undefined} */
  const now = await api(`/tournaments/${id}`).catch(() => undefined);
  const own = now?.tables.find(({ seats }) => Object.values(seats).includes(session.person ?? ""));
  return now && own && now.round > round && !own.places && recall(`seated.${id}`, "") !== own.room;
}

/** Whoever stays, writes or reads a dialog is taken away only by the next round. @param {Room} room */
async function leave(room) {
  const { session } = room;
  const busy = staying || !played || session.draft.text || document.querySelector("dialog[open]");
  if (busy && !(await calledAway(room))) return;
  clearInterval(timer);
  played = false;
  location.assign(standingsPath(session));
}

/** @param {Room} room */
export function backToStandings(room) {
  const { tournament, status, pace, you } = room.view;
  if (!tournament || pace !== "live") return undefined;
  if (status === "playing" && you) played = true;
  if (status !== "over" || !room.me) return undefined;
  timer ??= setInterval(() => leave(room), LINGER);
  const stay = () => ((staying = true), room.refresh());
  return (
    played &&
    !staying &&
    strip("back", t("hosting.table.back"), button(t("hosting.table.stay"), stay, { class: "small" }))
  );
}
