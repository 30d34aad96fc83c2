// What was said during the game, each line at its move.

import { h, icon, joined, personName, t, token } from "#platform";
import { words } from "#rooms/chat/messages.js";
import { entry, listing } from "./cards.js";

/** @import { ChatMessage } from "#wire.js" */
/** @import { Timeline } from "./timeline.js" */

/** How many lines show under the board, and for how many steps. */
const [LINES, STEPS] = [3, 4];

/**
 * Alliances and promises are told from the record. A shared device shows nobody's secrets.
 * @param {ChatMessage[]} talk @param {boolean} shared
 */
export const spoken = (talk, shared) =>
  talk.filter(({ line, wordless, recipient, revealed }) => !line && !wordless && (revealed || !(recipient && shared)));

/** @param {ChatMessage} said */
const speaker = (said) =>
  joined([personName(said, said.seat), said.recipient && t("chat.to", { name: personName(said.recipient, said.to) })], " · ");

/** @param {Timeline} timeline */
export const recentLines = ({ talk, at }) =>
  talk
    .filter(({ ply = 0 }) => ply <= at && ply > at - STEPS)
    .slice(-LINES)
    .map((said) =>
      h(
        "li",
        { key: said.seq, class: said.recipient && "whisper" },
        said.seat ? token(said.seat) : icon("eye"),
        " ",
        h("b", speaker(said)),
        " ",
        h("bdi", words(said)),
      ),
    );

/** @param {Timeline} timeline */
export const talkCard = (timeline) =>
  listing(
    "talk",
    timeline.talk.map((said) =>
      entry(said.seat ? token(said.seat) : icon("eye"), words(said), speaker(said), "", () => timeline.go(said.ply ?? 0)),
    ),
    (n) => t("replay.alliances.more", { n }),
  );
