// "Try again": the costly mistakes of a finished game, one after the other, as exercises.

import { button, byId, h, icon, morph, pageData, seatName, t } from "#platform";
import { loadGame } from "#games/load.js";
import { createExercise } from "#learning/coach/exercise.js";
import { startPage } from "#site/start.js";
import { fetchAnalysis } from "./fetch-analysis.js";
import { nameOf, toTryAgain } from "./players.js";
import "#games/table.css";
import "#learning/learning.css";
import "#learning/coach/coach.css";

const game = (await Promise.all([loadGame(pageData.game), startPage()]))[0];
const address = `/${pageData.room}/games/${pageData.number}`;
const drill = createExercise(game, { nameOf, worse: "played" });
const asked = new URLSearchParams(location.hash.slice(1));
/** @type {Set<number>} */
const solved = new Set();
/** The indexes of those that were solved, or whose answer was shown. @type {Set<number>} */
const ended = new Set();

const waiting = () => morph(byId("coach"), h("p", { class: "card muted" }, t("replay.analysing")));
const mistakes = toTryAgain(await fetchAnalysis(byId("coach"), waiting), asked.get("seat") ?? undefined);

/** @param {string} look @param {number} [frame] */
const back = (look, frame) =>
  h(
    "a",
    { class: `button ${look}`, href: `/r${address}${frame ? `#step=${frame - 1}` : ""}` },
    t("coach.again.back"),
  );

/** @param {number} index @returns {Promise<void>} */
function open(index) {
  const { frame, seat, cost } = mistakes[index];
  const bar = () =>
    morph(
      byId("lessons"),
      back("quiet small", frame),
      h("span", { class: "muted" }, t("coach.again.score", { n: solved.size, of: mistakes.length })),
    );
  asked.set("frame", String(frame));
  history.replaceState(null, "", `#${asked}`);
  bar();
  // The replay may have opened any of them, so the next may come before this one.
  const next = () => {
    const left = [...mistakes.keys()].filter((other) => !ended.has(other));
    return left.find((other) => other > index) ?? left.at(0);
  };
  return drill({
    path: `/rooms${address}/retry/${frame}`,
    title: t("coach.again.number", { n: index + 1, of: mistakes.length }),
    question: ({ ally }) =>
      t("coach.again.question", { name: seatName(seat), n: Math.round(cost * 100) }) +
      (ally ? ` ${t("coach.again.ally", { name: nameOf(ally) })}` : ""),
    ended: (right) => (ended.add(index), right && solved.add(frame), bar()),
    onward: () => [
      next() === undefined
        ? back("primary large")
        : button(t("coach.again.next"), () => open(next() ?? 0), { key: "next", class: "primary large" }),
      button([icon("undo"), t("coach.once_more")], () => open(index), { key: "again", class: "quiet" }),
    ],
  });
}

if (mistakes.length) {
  const first = mistakes.findIndex(({ frame }) => String(frame) === asked.get("frame"));
  await open(Math.max(0, first));
} else morph(byId("coach"), h("div", { class: "card" }, h("p", t("replay.mistakes.none")), back("small")));
