// The button that a deal puts on its message. Between people, nothing happens until it is tapped.

import { button, flexRow, t } from "#platform";
import { inTeams } from "#games/rule-texts.js";
import { step } from "./alliance-step.js";
import { USUAL_ROUNDS } from "./deal-words.js";

/** @import { Meaning, Pledge } from "#wire.js" */
/** @import { Message, Room } from "../types.js" */
/** @typedef {[label: string, act: () => unknown] | false | undefined} Choice */

/** @param {Room} room @param {Pledge} word */
export function give({ session }, { to, rounds = USUAL_ROUNDS, ...what }) {
  const { person } = session.view.seats[to];
  return () => session.send("promise", { seat: to, person, rounds, ...what });
}

/** Do what a line asked, or offer its terms. @param {Room} room @param {string} other @param {Meaning} meaning @returns {Choice} */
function grant(room, other, { intent, seat, rounds }) {
  const { you = "", neighbours = [], rules } = room.view;
  if (intent !== "ally") return ["promise", give(room, { to: other, [intent]: seat, rounds })];
  const strikes = seat ? { [you]: seat, [other]: seat } : undefined;
  const possible = neighbours.includes(other) && !inTeams(rules);
  return possible && ["ally", step(room, "offer", other, { rounds, strikes })];
}

/** What the writer's own answer or parting needs to count. @param {Room} room @param {Message} message @param {Meaning} meaning @returns {Choice} */
function confirmation(room, { seq }, { intent, with: other }) {
  const { requests = [], you } = room.view;
  const since = room.session.chat.filter((each) => each.seq > seq && each.line);
  if (since.some(({ seat, about }) => [seat, about].includes(you) && [seat, about].includes(other)))
    return undefined;
  if (intent === "break") return room.allyOf(you) === other && ["break", step(room, "break", other)];
  const request = requests.find((each) => each.from === other && each.seq < seq);
  // An offer has its own card, with its answers.
  return intent === "accept" && request && grant(room, other, request);
}

/** @param {Room} room @param {Message} message @returns {Choice[]} */
function choices(room, message) {
  const { you, seats, requests = [], status } = room.view;
  const { meaning, pledge, seq, seat = "", person } = message;
  if (status !== "playing" || !you || room.curtained) return [];
  const open = requests.find((each) => each.seq === seq);
  if (person !== room.me?.person) return [open?.with === you && grant(room, seat, open)];

  const later = room.session.chat.filter((each) => each.seq > seq);
  const other = meaning?.with ?? pledge?.to ?? "";
  const isOwn = (/** @type {Message} */ each) => each.person === person;
  const stale = message.number !== room.view.number || seat !== you;
  const repeated = later.some((each) => isOwn(each) && (each.meaning?.with ?? each.pledge?.to) === other);
  if (stale || repeated || (meaning && seats[other].bot)) return [];
  const promised = later.some((each) =>
    isOwn(each) ? each.line === "promise" && each.to === other : each.line === "betray" && each.about === you,
  );
  const answers = meaning && ["accept", "decline", "break"].includes(meaning.intent);
  return [
    answers ? confirmation(room, message, meaning) : open?.intent === "ally" && grant(room, other, open),
    pledge && !promised && ["pledge", give(room, pledge)],
  ];
}

/** @param {Room} room @param {Message} message */
export function dealButtons(room, message) {
  const found = message.meaning || message.pledge ? choices(room, message) : [];
  const buttons = found.flatMap((choice) =>
    choice
      ? button(t(`chat.deal.${choice[0]}`), (event) => (event.stopPropagation(), choice[1]()), {
          key: choice[0],
          class: "small primary",
          "aria-describedby": `deal-${message.seq}`,
        })
      : [],
  );
  return buttons.length > 0 && flexRow("end", buttons);
}
