// The bar that is always in sight: whose turn it is, the clock, and the state of the connection.

import {
  byId, clockText, duration, errorText, h, icon, iconButton, morph, t, token,
} from "#platform";
import { openSettings } from "#site/start.js";
import { withDialogs } from "../on-demand.js";
import { verdict } from "./ending.js";

/** @import { GameScreen, Panel, Room } from "../types.js" */

/** A wait shorter than this, in milliseconds, is not worth a word. */
const BLINK = 700;

/** @param {number} seconds */
const countdown = (seconds) => (seconds >= 3600 ? duration(seconds, "narrow") : clockText(seconds));

/** @param {Room} room @param {GameScreen} play @param {Panel} side */
export function createTopBar(room, play, side) {
  /** When the connection began to be down, or a command to wait. */
  let troubled = 0;

  function clock() {
    const { deadline, paused } = room.view.clock ?? {};
    if (!deadline && !paused) return undefined;
    const seconds = Math.max(0, Math.ceil(((deadline ?? 0) - room.session.now) / 1000));
    const look = ["clock", !paused && seconds <= 10 && "short"];
    return h(
      "span",
      { class: look, role: "timer" },
      icon("clock"),
      paused ? t("room.bar.paused") : countdown(seconds),
    );
  }

  function turn() {
    const { status, state, you } = room.view;
    if (!room.inside || status === "waiting") return undefined;
    if (status === "over") return h("p", { class: "turn" }, h("span", document.body.classList.contains("talking") ? verdict(room).title : t("table.ended")));
    if (room.view.held)
      return h("p", { class: "turn" }, icon("clock"), h("span", t("room.bar.held")));
    const mine = state?.actor === you;
    const text =
      mine && room.ownSeats.length === 1
        ? t("room.bar.your_turn")
        : t("room.bar.turn", { name: room.nameOf(state?.actor) });
    return h(
      "p",
      { class: ["turn", mine && "mine"] },
      token(state?.actor),
      h("span", text),
      clock(),
    );
  }

  function tick() {
    if (!room.view) return;
    const { title, status } = room.view;
    const named = title && room.inside && status !== "waiting";
    morph(byId("turn"), named && h("p", { key: "title", class: "room-title" }, title), turn());
    const { socket, person } = room.session;
    const waiting = room.people.some((session) => session.waiting.length > 0);
    const trouble =
      socket.live || !socket.failures
        ? waiting && "sending"
        : (person || room.inside) && (waiting ? "offline_waiting" : "offline");
    troubled = trouble ? troubled || performance.now() : 0;
    const words = trouble && (room.me && room.obstacle ? errorText(room.obstacle) : t(`room.bar.${trouble}`));
    morph(byId("line"), words && performance.now() - troubled >= BLINK && h("p", words));
  }

  setInterval(() => (troubled || room.view?.clock?.deadline) && tick(), 250);

  return {
    update() {
      tick();
      morph(
        byId("tools"),
        room.view.hints &&
          room.view.status === "playing" &&
          room.view.you &&
          iconButton("bulb", t("room.hint"), play.hint, {
            key: "hint",
            disabled: !play.canHint(),
            "aria-busy": play.hinting(),
          }),
        room.me &&
          room.view.listed &&
          room.humanSeats.some((seat) => !room.ownSeats.includes(seat)) &&
          iconButton("mute", t("room.people.guard"), () => withDialogs(({ openPeople }) => openPeople(room.session)), { key: "guard" }),
        room.inside && side.opener(),
        room.me
          ? iconButton(
              "menu",
              t("room.menu.title"),
              () => withDialogs(({ openMenu }) => openMenu(room, play)),
              { key: "menu" },
            )
          : iconButton("sliders", t("ui.settings"), openSettings, { key: "settings" }),
      );
    },
  };
}
