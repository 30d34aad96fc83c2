// What a game over days needs between two turns: the next game that waits, pushes, and a nudge.

import { api, button, duration, gameName, h, iconButton, joined, language, listOf, recall, remember, t, toast } from "#platform";
import { choosePush, installLink, pushState } from "#notices/push.js";
import { invitationUrl } from "../lobby/links.js";
import { othersIn } from "../opponents.js";
import { strip, yes } from "../play/notice-strip.js";
import { awaited, nudge } from "./nudge.js";

/** @import { Room, Wire } from "../types.js" */

/** The other rooms that wait for this browser, and the turn at which they were asked for. */
let [waiting, askedAt] = [/** @type {Wire[]} */ ([]), ""];

document.addEventListener("visibilitychange", () => (askedAt = ""), { capture: true });
addEventListener("pageshow", () => (askedAt = ""));

/** They come in a ring, so that games whose bots answer at once hide no other. @param {Room} room */
function nextGame(room) {
  const turn = `${room.view.number} ${room.view.status} ${room.view.state?.actor}`;
  if (turn !== askedAt) {
    askedAt = turn;
    api("/me/rooms").then(
      (/** @type {{rooms: Wire[]}} */ { rooms }) => {
        waiting = rooms.filter((each) => each.your_turn && each.room !== room.id);
        waiting.sort((a, b) => (a.room < b.room ? -1 : 1));
        room.refresh();
      },
      () => {},
    );
  }
  return waiting.find((each) => each.room > room.id) ?? waiting.at(0);
}

/** @param {Room} room @param {string} key */
const dismiss = (room, key) =>
  iconButton("close", t("ui.close"), () => (remember(key, true), room.refresh()));

async function enablePush() {
  await choosePush(true);
  const state = pushState();
  if (state !== "off") toast(t(state === "on" ? "push.done" : `push.why.${state}`));
}

/** Between two turns, once no other game waits. @param {Room} room */
export function pushOffer(room) {
  const { view, ownSeats } = room;
  if (view.pace !== "slow" || !view.you || view.status === "over") return undefined;
  if (waiting.length || ownSeats.includes(view.state?.actor)) return undefined;
  const state = pushState();
  if (recall("declined.push", false) || (state !== "off" && state !== "install")) return undefined;
  return strip(
    "push",
    t("days.push"),
    state === "install" ? installLink() : yes(t("days.push_yes"), enablePush),
    dismiss(room, "declined.push"),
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

/** A proposal of a longer clock. @param {Room} room */
export function longerClock(room) {
  const { longer_clock: proposal, you } = room.view;
  if (!proposal || !you) return undefined;
  const { seconds, agreed } = proposal;
  const undecided = room.humanSeats.filter((seat) => !agreed.includes(seat));
  const answer = (/** @type {boolean} */ agree) => () => room.session.send("longer_clock", { seconds, agree });
  const about = (/** @type {string[]} */ seats) => ({ time: duration(seconds), names: listOf(seats.map(room.nameOf)) });
  // If the last to answer has left, one more yes settles it.
  if (agreed.includes(you) && undecided.length)
    return strip("longer", t("days.longer.waits", about(undecided)), button(t("ui.cancel"), answer(false), { class: "small" }));
  return strip(
    "longer",
    t("days.longer.asks", about(agreed)),
    button(t("days.longer.no"), answer(false), { class: "small", key: "no" }),
    yes(t("days.longer.yes"), answer(true)),
  );
}

/** Who is on holiday, if the game waits for them or it is this player. @param {Room} room */
export function holidays({ view, nameOf }) {
  const lines = [...new Set([view.state?.actor, view.you])].map((seat) => {
    const ends = seat && view.seats[seat].holiday;
    const date = ends && new Date(ends).toLocaleDateString(language, { day: "numeric", month: "long" });
    return date && t(seat === view.you ? "days.holiday.own" : "days.holiday.other", { name: nameOf(seat), date });
  });
  return lines.some(Boolean) && strip("holiday", joined(lines));
}

/** The next game that waits, and a nudge for whoever this one waits for. @param {Room} room */
export function onward(room) {
  const { view } = room;
  if (view.pace !== "slow" || !view.you) return undefined;
  const [next, seat] = [nextGame(room), awaited(room)];
  const away = seat && !view.seats[seat].online && !view.seats[seat].holiday && room.nameOf(seat);
  if (!next && !away) return undefined;
  if (away) invitationUrl(room); // Sharing must follow its tap at once, so the address is fetched now.
  const game = next && { n: waiting.length, game: gameName(next.game), names: othersIn(next) };
  return strip(
    "onward",
    game ? t("days.waiting", game) : t("days.away", { name: away }),
    away &&
      button(t("days.nudge"), () => nudge(room), {
        key: "nudge",
        class: "small",
        icon: next ? undefined : "share",
        "aria-label": next && t("days.nudge.title", { name: away }),
      }),
    next && h("a", { key: "next", class: "button small primary", href: `/r/${next.room}` }, t("days.next")),
  );
}
