// An old message's marks, on the position of that moment.

import { h } from "../../dom.js";
import { loadGame } from "../../kit/games.js";
import { errorText, personName, t } from "../../texts.js";
import { openDialog, toast } from "../../widgets.js";
import { marksText } from "./pointing.js";

/** @import { Session } from "../connection/session.js" */
/** @import { Message } from "../types.js" */

/** @param {Session} session @param {Message} message @param {() => boolean} stands */
export async function openMoment(session, message, stands) {
  const { marks = [], state = {}, seq } = message;
  const game = await loadGame(message.game ?? "").catch(
    () => void toast(errorText("part_missing")),
  );
  if (!game) return;
  const name = personName(message, message.seat);
  const dialog = openDialog(
    t("chat.moment.title", { name }),
    () => [
      !message.wordless && !message.phrase && h("p", { dir: "auto" }, h("q", null, message.text)),
      h("p", { class: "muted" }, marksText(game, marks, state)),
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
