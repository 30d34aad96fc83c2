// The wait after Play now. It says who is there, and after a few seconds offers bots.

import { button, h, listOf, t, toastRefusal } from "#platform";
import { playNow } from "./play-now.js";

/** @import { Room } from "../types.js" */

const BOTS_AFTER = 5000;

/** Gives what stands in place of the Start button. @param {Room} room */
export function createWait(room) {
  let patient = true;
  setTimeout(() => ((patient = false), room.refresh()), BOTS_AFTER);

  /** @param {string[]} free */
  function state(free) {
    const { view, humanSeats } = room;
    if (!view.you) return t("room.wait.no_seat");
    const away = humanSeats.filter((seat) => seat !== view.you && !view.seats[seat].online);
    if (away.length) return t("room.wait.coming", { names: listOf(away.map(room.nameOf)), n: away.length });
    if (!free.length) return t("room.wait.starting");
    return humanSeats.length < 2 ? t("room.wait.alone") : t("room.lobby.missing", { n: free.length });
  }

  function askAgain() {
    const { game, order } = room.view;
    playNow({ game, players: order.length, name: room.me?.name ?? "" }).catch(toastRefusal);
  }

  return (/** @type {string[]} */ free) => {
    const { view, session } = room;
    const fill = () => free.forEach((seat) => session.send("bot", { seat, level: "medium" }));
    const offered = view.you && free.length > 0 && !patient;
    const leave = () => session.send("leave").then(() => location.assign("/"));
    return [
      h(
        "p",
        { key: "wait", class: "centred", role: "status" },
        state(free),
        offered && ` ${session.hosting ? t("room.wait.bots_why") : t("room.wait.host_may", { name: session.hostName })}`,
      ),
      offered && session.hosting && button(t("room.wait.bots", { n: free.length }), fill, { key: "bots", class: "primary large", icon: "robot" }),
      !view.you && button(t("room.wait.again"), askAgain, { key: "again", class: "primary large" }),
      button(t("room.wait.give_up"), leave, { key: "give-up", class: "quiet small" }),
    ];
  };
}
