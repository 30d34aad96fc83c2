// The words and buttons around a lesson's board.

import { button, flexRow, h, icon, linkButton, seatName, t, token } from "#platform";
import { readingButton } from "#games/read-position.js";
import { termsText } from "#games/terms.js";

/** @import { Wire } from "#games/types.js" */
/** @import { Course, Standing } from "./course.js" */

/**
 * @typedef {object} Hooks
 * @property {(lesson: string) => unknown} open
 * @property {(action: Wire) => unknown} play
 * @property {() => unknown} showHint
 * @property {() => unknown} playBot
 * @property {() => string[]} read
 */

/** @param {Course} course @param {string} lesson @param {string} part */
const textOf = ({ game }, lesson, part) => t(`learn.${game}.${lesson}.${part}`);

/** What the coach says now. @param {Course} course */
export function speech(course) {
  const { task = "done", missed } = course.standing ?? {};
  return textOf(course, course.lesson, missed ? `${task}_again` : task);
}

/**
 * The progress bar, each part of which opens its lesson.
 * @param {Course} course @param {Hooks} on
 */
export function lessonBar(course, on) {
  const { learnt } = course;
  const part = (/** @type {string} */ lesson, /** @type {number} */ index) => {
    const done = learnt.includes(lesson);
    const label = t(done ? "learn.lesson_done" : "learn.lesson", {
      n: index + 1,
      title: textOf(course, lesson, "title"),
    });
    return button(done ? icon("check") : index + 1, () => on.open(lesson), {
      key: `lesson-${lesson}`,
      class: done && "learnt",
      "aria-label": label,
      title: label,
      "aria-current": lesson === course.lesson ? "step" : undefined,
    });
  };
  return course.lessons.map(part);
}

/** @param {Course} course @param {Hooks} on */
export function coach(course, on) {
  const { done, missed } = course.standing ?? {};
  return h(
    "div",
    { class: ["card", done && "done", missed && "missed"] },
    h("h2", { tabindex: -1 }, done && icon("check"), textOf(course, course.lesson, "title")),
    h(
      "div",
      { class: "aids" },
      !done && button(t("learn.hint"), on.showHint, { key: "hint", class: "quiet", icon: "bulb" }),
      readingButton(on.read),
    ),
    h("p", missed && h("b", `${t("learn.not_quite")} `), speech(course)),
  );
}

/**
 * Whom to ask; or the offer received, and the answers to it.
 * @param {Standing} standing @param {Wire | undefined} hint @param {Hooks} on
 */
const allies = ({ offers = [], received }, hint, on) => [
  received
    ? h("p", { class: "offer" }, token(received.from), " ", termsText(received, seatName))
    : h("p", { class: "prompt" }, t("learn.offer_to")),
  flexRow(
    "",
    offers.map((offer) =>
      button(
        offer.op
          ? t(`learn.answer.${offer.op}`)
          : [token(offer.seat), seatName(offer.seat)],
        () => on.play(offer),
        {
          key: `ally-${offer.op ?? offer.seat}`,
          class: offer.seat === hint?.seat && offer.op === hint?.op && "hinted",
        },
      ),
    ),
  ),
];

/** @param {Course} course @param {Hooks} on */
function onward(course, on) {
  const { next } = course;
  const again = button(t("learn.again"), () => on.open(course.lesson), {
    key: "again",
    class: "quiet",
    icon: "undo",
  });
  if (next) {
    const label = t("learn.next", { title: textOf(course, next, "title") });
    return [button(label, () => on.open(next), { key: "next", class: "primary large" }), again];
  }
  return [
    h("p", { class: "prompt" }, t("learn.finished")),
    button(t("learn.play_bot"), on.playBot, { key: "bot", class: "primary large", icon: "robot" }),
    flexRow(
      "",
      linkButton("/", "quiet small", icon("people"), t("learn.with_friends")),
      linkButton(`/rules/${course.game}`, "quiet small", icon("book"), t("ui.rules")),
    ),
  ];
}

/**
 * What takes the tray's place: the choice of an ally, or the way on.
 * @param {Course} course @param {Wire | undefined} hint @param {Hooks} on
 */
export function cover(course, hint, on) {
  const { standing } = course;
  return standing?.offers ? allies(standing, hint, on) : standing?.done && onward(course, on);
}
