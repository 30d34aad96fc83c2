// An old message's marks, on the position of that moment.

import { errorText, h, muted, openDialog, personName, t, toast } from "#platform";
import { loadGame } from "#games/load.js";

/** @import { Message, Session } from "../types.js" */

/** @param {Session} session @param {Message} message @param {() => boolean} stands */
export async function openOldPosition(session, message, stands) {
  const { marks = [], state = {}, seq } = message;
  const game = await loadGame(message.game ?? "").catch(
    () => void toast(errorText("part_missing")),
  );
  if (!game) return;
  const name = personName(message, message.seat);
  const dialog = openDialog(
    t("chat.moment.title", { name }),
    () => [
      !message.wordless && !message.phrase && h("p", { dir: "auto" }, h("q", message.text)),
      muted(game.tellMarks(marks, state)),
    ],
    { lasts: () => stands() && !session.ended && session.chat.some((each) => each.seq === seq) },
  );
  const surface = h("div", { class: "surface moment" });
  dialog.append(surface);
  const board = game.createBoard({ surface });
  board.show({
    state,
    marks,
    facing: message.number === session.view.number ? session.view.you : undefined,
  });
  dialog.addEventListener("close", () => board.destroy());
}
