// A chat message, in the reader's language and with its audience in plain sight.

import { button, h, hasText, icon, personName, seatName, t, token } from "#platform";
import { offerText } from "./terms.js";

/** @import { Message, Pointing, Room } from "../types.js" */

/** @type {Record<string, string>} */
const SIGNS = { betray: "dagger", no_rematch: "exit", expire: "check" };

/** @param {Message} message */
const author = (message) => personName(message, message.seat);

/** @param {Message} message */
export function words(message) {
  if (message.wordless) return "";
  const kinds = /** @type {const} */ (["standin", "counter", "promise"]);
  const line = kinds.find((kind) => message[kind]) ?? message.line;
  const key = line ? `chat.line.${line}` : `chat.phrase.${message.phrase}`;
  const about = message.about_person
    ? personName(message.about_person, message.about)
    : message.about && seatName(message.about);
  if (!hasText(key)) return message.text;
  const names = { [message.seat ?? ""]: author(message), [message.about ?? ""]: about };
  const ended = (message.ends ?? []).map(([seat, other]) =>
    t("chat.line.ends", { name: names[seat], colour: seatName(other) }),
  );
  return [t(key, { name: author(message), about }), ...ended].join(". ");
}

/** One line, for when the chat is closed. @param {Message} message @param {Pointing} pointing */
export function summary(message, pointing) {
  const text = [...(words(message) || (pointing.words(message) ?? ""))];
  if (message.line) return text.join("");
  const short = text.length > 90 && !message.announcement ? `${text.slice(0, 90).join("")}…` : text.join("");
  return t(message.recipient ? "chat.whispers" : "chat.says", {
    name: author(message),
    text: short,
  });
}

/**
 * @param {Room} room @param {Message} message @param {Pointing} pointing
 * @param {(person: string) => void} replyTo
 */
export function messageItem(room, message, pointing, replyTo) {
  const { seq, seat, to, recipient, line, person, terms, marks } = message;
  const mine = person === room.me?.person;
  const audience = recipient
    ? mine
      ? t("chat.to", { name: personName(recipient, to) })
      : t("chat.to_you")
    : message.announcement
      ? t("chat.announcement")
      : to === "spectators" && t("chat.to_spectators");
  if (line) {
    const sign = icon(SIGNS[line] ?? (recipient ? "lock" : "rings"));
    return h(
      "li",
      { key: seq, class: ["line", line] },
      sign,
      " ",
      words(message),
      terms && [" ", h("q", offerText(terms, seat ?? "", to))],
    );
  }
  return h(
    "li",
    {
      key: seq,
      class: [
        "message",
        mine && "mine",
        recipient && "whisper",
        to === "spectators" && "gallery",
        message.announcement && "announcement",
      ],
      onclick: marks && (() => pointing.show(message)),
    },
    h(
      "p",
      { class: "from" },
      seat ? token(seat) : icon(message.announcement ? "chat" : "eye"),
      " ",
      h("b", author(message)),
      audience && [" · ", recipient && icon("lock"), " ", audience],
    ),
    !message.wordless && h("p", { dir: "auto" }, words(message)),
    // Its click is the message's own.
    marks &&
      h(
        "button",
        {
          key: "marks",
          type: "button",
          class: "quiet marks",
          "aria-pressed": pointing.shown() === message,
        },
        icon("point"),
        pointing.words(message) ?? t("chat.point.show"),
      ),
    recipient &&
      !mine &&
      button(t("chat.reply"), (event) => (event.stopPropagation(), replyTo(person)), {
        key: "reply",
        class: "quiet",
      }),
  );
}

/** @param {string} text */
export const unsentItem = (text) =>
  h(
    "li",
    { key: "unsent", class: "message mine" },
    h("p", { class: "from" }, icon("clock"), " ", t("chat.unsent")),
    h("p", { dir: "auto" }, text),
  );
