// The dialog of a free seat: a bot, another player on this device, or oneself.

import { button, h, openDialog, seatName, t } from "#platform";
import { boundTo, forHolder } from "../people/identity.js";
import { openSecondPlayer } from "../people/naming.js";

/** @import { Room, Session } from "../types.js" */

const LEVELS = /** @type {const} */ (["easy", "medium", "hard", "expert"]);

/** @param {Room} room @param {Session} session @param {string} seat */
export function openSeat(room, session, seat) {
  const title = t("room.lobby.fill_title", { colour: seatName(seat) });
  const { lasts } = boundTo(session, () => !session.view.seats[seat]?.person);

  /** @param {() => void} close */
  function content(close) {
    /** @param {string} label @param {string} icon @param {() => unknown} act */
    const choice = (label, icon, act) =>
      button(label, () => (close(), act()), { icon, class: "quiet", key: label });
    return h(
      "div",
      { class: "menu" },
      session.hosting &&
        LEVELS.map((level) =>
          choice(t(`ui.bot.${level}`), "robot", () => session.send("bot", { seat, level })),
        ),
      choice(t("room.lobby.second_player"), "device", () => openSecondPlayer(room, seat)),
      choice(t("room.lobby.move_here"), "play", () =>
        forHolder(room, title, (mover) => mover.send("sit", { seat })),
      ),
    );
  }

  openDialog(title, content, { lasts });
}
