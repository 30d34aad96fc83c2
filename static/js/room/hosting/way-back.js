// After a live tournament's game, its players go back to the standings, and so to their next table.

import { api } from "../../api.js";
import { t } from "../../texts.js";
import { button } from "../../widgets.js";
import { standingsPath } from "../play/ending.js";
import { strip } from "../play/notice-strip.js";

/** @import { Room } from "../room.js" */

/** Milliseconds before leaving, and between two looks for the next round. */
const LINGER = 8000;

/** This page has shown its person playing. Whoever comes later to look is left in peace. */
let played = false;
let staying = false;
/** @type {number | undefined} */
let timer;

/** Whoever stays, writes or reads a dialog is taken away only by the next round. @param {Room} room */
async function leave({ session, view }) {
  if (staying || session.draft.text || document.querySelector("dialog[open]")) {
    const { id, round = 0 } = view.tournament ?? {};
    const now = await api(`/tournaments/${id}`).catch(() => undefined);
    if (!(now?.round > round)) return;
  }
  clearInterval(timer);
  played = false;
  location.assign(standingsPath(session));
}

/** @param {Room} room */
export function wayBack(room) {
  const { tournament, status, pace, you } = room.view;
  if (!tournament || pace !== "live") return undefined;
  if (status === "playing" && you) played = true;
  if (status !== "over" || !played) return undefined;
  timer ??= setInterval(() => leave(room), LINGER);
  const stay = () => ((staying = true), room.refresh());
  return (
    !staying &&
    strip("back", t("hosting.table.back"), button(t("hosting.table.stay"), stay, { class: "small" }))
  );
}
