// The one thing, apart from the game, that the table needs from this viewer now.

import { h } from "../../dom.js";
import { t } from "../../texts.js";
import { iconButton, openDialog } from "../../widgets.js";
import { claimNotice } from "../people/claims.js";
import { strip, yes } from "./notice-strip.js";

/** @import { MoveLog } from "./move-log.js" */
/** @import { Room } from "../room.js" */

/** @param {Room} room */
function absence(room) {
  const { you, seats, stalled, state } = room.view;
  const replaced = room.ownSeats.find((seat) => seats[seat].standin);
  if (replaced && state?.actor)
    return strip(
      "resume",
      t("room.standin.plays"),
      yes(t("room.standin.resume"), () => room.send("resume", {}, replaced)),
    );
  const seat = state?.actor;
  if (!you || !stalled || room.ownSeats.includes(seat)) return undefined;
  return strip(
    "stalled",
    t("room.standin.stalled", { name: room.nameOf(seat) }),
    yes(t("room.standin.call"), () => room.send("standin", { seat })),
  );
}

/** @param {Room} room @param {MoveLog} moves */
function missed(room, moves) {
  const lines = moves.missed();
  const dismiss = () => (moves.caughtUp(), room.refresh());
  const show = () => {
    openDialog(t("room.moves.missed_title"), () =>
      h(
        "ol",
        { class: "plain stack", tabindex: 0 },
        lines.map((line) => h("li", null, line)),
      ),
    );
    dismiss();
  };
  if (!lines.length) return undefined;
  return strip(
    "missed",
    t("room.moves.missed"),
    yes(t("room.moves.see"), show),
    iconButton("close", t("ui.close"), dismiss),
  );
}

/** @param {Room} room @param {MoveLog} moves */
export const notice = (room, moves) => claimNotice(room) ?? absence(room) ?? missed(room, moves);
