// A chat message, in the reader's language and with its audience in plain sight.

import { button, h, hasText, icon, joined, personName, seatName, t, token } from "#platform";
import { meaningText, promiseText } from "./deal-words.js";
import { offerText } from "./terms.js";

/** @import { Child, Message, Pointing, Room } from "../types.js" */

/** @type {Record<string, string>} */
const SIGNS = { betray: "dagger", no_rematch: "exit", expire: "check" };

/** @param {Message} message */
const author = (message) => personName(message, message.seat);

/** @param {Message} message */
export function words(message) {
  if (message.wordless) return "";
  const kinds = /** @type {const} */ (["standin", "counter", "promise"]);
  const line = message.line === "promise" ? "promised" : (kinds.find((kind) => message[kind]) ?? message.line);
  const voiced = `chat.${message.temper}.${message.phrase}`;
  const key = line ? `chat.line.${line}` : hasText(voiced) ? voiced : `chat.phrase.${message.phrase}`;
  const about = message.about_person
    ? personName(message.about_person, message.about)
    : message.about && seatName(message.about);
  if (!hasText(key)) return message.text;
  const names = { [message.seat ?? ""]: author(message), [message.about ?? ""]: about };
  const ended = (message.ends ?? []).map(([seat, other]) =>
    t("chat.line.ends", { name: names[seat], colour: seatName(other) }),
  );
  return joined([
    [t(key, { name: author(message), about }), ...ended].join(". "),
    ...(message.others ?? []).map((seat) => t("chat.line.others", { colour: seatName(seat) })),
    message.again && t("chat.again", { n: message.again + 1 }),
  ]);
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

/** What was read in a line, or what a bot understood and asks. @param {Room} room @param {Message} message */
function deal({ nameOf, view }, { seq, seat = "", in_full: full, meaning, pledge, understood, bot }) {
  const terms = full ?? meaning;
  const offered = terms?.intent === "ally" && terms.with === view.you;
  const given = view.promises?.some(
    ({ from, to, hit, spare }) => from === seat && to === pledge?.to && hit === pledge.hit && spare === pledge.spare,
  );
  const word = pledge && promiseText(seat, pledge, nameOf);
  const text = joined(
    [
      terms && meaningText(offered ? { ...terms, with: seat } : terms, nameOf),
      word && (bot ? terms && t("chat.deal.in_return", { text: word }) : given ? word : t("chat.deal.said", { text: word })),
    ],
    " · ",
  );
  return [
    understood && h("p", { key: "understood", class: "deal understood" }, t("chat.deal.understood", { text: meaningText(understood, nameOf) })),
    text && h("p", { key: "deal", class: "deal", id: `deal-${seq}` }, icon("rings"), " ", text),
  ];
}

/**
 * @param {Room} room @param {Message} message @param {Pointing} pointing
 * @param {(person: string) => void} replyTo @param {Child} buttons
 */
export function messageItem(room, message, pointing, replyTo, buttons) {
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
      terms && [" ", h("q", line === "promise" ? promiseText(seat ?? "", terms, room.nameOf) : offerText(terms, seat ?? "", to))],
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
      message.temper && [icon(`bot-${message.temper}`), " "],
      h("b", author(message)),
      recipient && [" ", icon("lock")],
      audience && h("span", { class: recipient && "for" }, " · ", audience),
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
      room.session.draft.audience !== person &&
      button(t("chat.reply"), (event) => (event.stopPropagation(), replyTo(person)), {
        key: "reply",
        class: "quiet",
      }),
    (message.number ?? room.view.number) === room.view.number && deal(room, message),
    buttons,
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
