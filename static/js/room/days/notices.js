// What a game over days needs between two turns: the next game that waits, pushes, and a nudge.

import { api } from "../../api.js";
import { h } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { choosePush, installLink, pushState } from "../../push.js";
import { t } from "../../texts.js";
import { button, iconButton, toast } from "../../widgets.js";
import { invitationUrl } from "../lobby/links.js";
import { strip, yes } from "../play/notice-strip.js";
import { awaited, nudge } from "./nudge.js";

/** @import { Room } from "../room.js" */

/** The other rooms that wait for this browser, and the turn at which they were asked for. */
let [waiting, askedAt] = [/** @type {{room: string}[]} */ ([]), ""];

document.addEventListener("visibilitychange", () => (askedAt = ""), { capture: true });
addEventListener("pageshow", () => (askedAt = ""));

/** @param {Room} room */
function nextGame(room) {
  const turn = `${room.view.number} ${room.view.status} ${room.view.state?.ply}`;
  if (turn !== askedAt) {
    askedAt = turn;
    api("/me/rooms").then(
      ({ rooms }) => {
        waiting = rooms.filter((/** @type {any} */ each) => each.your_turn && each.room !== room.id);
        room.refresh();
      },
      () => {},
    );
  }
  if (!waiting.length) return undefined;
  return strip(
    "next",
    t("days.waiting", { n: waiting.length }),
    h("a", { class: "button small primary", href: `/r/${waiting[0].room}` }, t("days.next")),
  );
}

/** @param {Room} room @param {string} key */
const dismiss = (room, key) =>
  iconButton("close", t("ui.close"), () => (remember(key, true), room.refresh()));

async function enablePush() {
  await choosePush(true);
  const state = pushState();
  if (state !== "off") toast(t(state === "on" ? "push.done" : `push.why.${state}`));
}

/** @param {Room} room */
function pushOffer(room) {
  const state = pushState();
  if (recall("declined.push", false) || (state !== "off" && state !== "install")) return undefined;
  return strip(
    "push",
    t("days.push"),
    state === "install" ? installLink() : yes(t("days.push_yes"), enablePush),
    dismiss(room, "declined.push"),
  );
}

/** @param {Room} room */
function nudgeOffer(room) {
  const seat = awaited(room);
  if (!seat || room.view.seats[seat].online) return undefined;
  invitationUrl(room); // Sharing must follow its tap at once, so the address is fetched now.
  return strip(
    "nudge",
    t("days.away", { name: room.nameOf(seat) }),
    button(t("days.nudge"), () => nudge(room), { class: "small", icon: "share" }),
  );
}

/** Nothing is played for someone who has not been told. @param {Room} room */
export function autoplayNotice(room) {
  const { session, view } = room;
  const key = `told.${room.id}.${session.person}`;
  const on = view.autoplay?.roll || view.autoplay?.place;
  if (!on || !view.you || view.status !== "playing" || recall(key, false)) return undefined;
  const stop = () => session.send("autoplay", { roll: false, place: false });
  return strip(
    "autoplay",
    t("days.autoplay"),
    button(t("days.autoplay_off"), stop, { class: "small" }),
    dismiss(room, key),
  );
}

/** What to do while the table waits for someone else. @param {Room} room */
export function betweenTurns(room) {
  const { view, ownSeats } = room;
  if (view.pace !== "slow" || !view.you || ownSeats.includes(view.state?.actor)) return undefined;
  if (view.status === "over") return nextGame(room);
  if (view.status === "waiting") return pushOffer(room);
  return nextGame(room) ?? pushOffer(room) ?? nudgeOffer(room);
}
