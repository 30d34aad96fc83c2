// What the analysis found: turning points, mistakes, and luck against skill.

import { h, icon, linkButton, muted, pageData, percent, plainList, t, token } from "#platform";
import { advice } from "#games/load.js";
import { why } from "#learning/coach/explain.js";
import { card, entry, listing, points } from "./cards.js";
import { finisher, nameOf, namesAt, seats, shares, stoodIn, toTryAgain } from "./players.js";

/** @import { Game } from "#games/types.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Analysis, Frame, Mistake } from "./types.js" */

/** What happened at a step. @param {Game} game @param {Frame} frame */
export const story = (game, frame) =>
  frame.events
    .map((event) => game.tell(event, event.type === "over" ? finisher : namesAt(frame)))
    .join(" ");

/** @param {Game} game @param {Mistake} mistake */
export const betterWay = (game, { better, reason, facts = [], lines, marks = [] }) =>
  lines
    ? why({ facts, lines, marks }, { nameOf, worse: "played" })
    : t("replay.better", { reason: advice(game, better, reason, nameOf) });

/** @param {Game} game @param {Analysis} analysis @param {Timeline} timeline */
function turningPoints(game, { turning_points: turns, chances }, timeline) {
  const entries = turns.map(({ frame, seat, cause, swing }, index) => {
    // Rounded first, so that the line adds up. A mistake has the same figure as in its own list.
    const [before, after] = [frame - 1, frame].map((at) => shares(chances[at])[seat]);
    const costly = cause === "choice" && swing < 0;
    return entry(
      h("span", { class: "number" }, index + 1),
      story(game, timeline.frames[frame]),
      t(`replay.turns.${costly ? "cost" : cause}`, {
        name: nameOf(seat),
        before: percent(before),
        after: percent(after),
      }),
      points(costly ? swing : after - before),
      () => timeline.perform(frame),
    );
  });
  return listing("turns", entries);
}

/** The address of "Try again". @param {Record<string, any>} wishes */
export const againAt = (wishes) =>
  `/r/${pageData.room}/games/${pageData.number}/again#${new URLSearchParams(wishes)}`;

/** @param {Game} game @param {Analysis} analysis @param {Timeline} timeline @param {string} [own] */
function mistakes(game, analysis, timeline, own) {
  const entries = analysis.mistakes.map((mistake) =>
    entry(
      token(mistake.seat),
      story(game, timeline.frames[mistake.frame]),
      `${t(`coach.kind.${mistake.kind}`)}. ${betterWay(game, { ...mistake, facts: mistake.facts?.slice(0, 1) })}`,
      points(-mistake.cost),
      () => timeline.go(mistake.frame - 1, mistake),
    ),
  );
  const n = toTryAgain(analysis, own).length;
  const href = againAt(own ? { seat: own } : {});
  const again = n > 0 && linkButton(href, "", icon("undo"), t("coach.again.all", { n }));
  return listing("mistakes", entries, (n) => t("replay.mistakes.more", { n }), again);
}

/**
 * What set the winner apart from the mean of the others: luck, skill, both or neither.
 * @param {Analysis["seats"]} sums @param {string} winner
 */
export function decisive(sums, winner) {
  const others = Object.keys(sums).filter((seat) => seat !== winner);
  const edge = (/** @type {"luck" | "skill"} */ kind) =>
    sums[winner][kind] - others.reduce((sum, seat) => sum + sums[seat][kind], 0) / others.length;
  const [luck, skill] = [edge("luck"), edge("skill")];
  if (Math.max(luck, skill) < 0.05) return "neither";
  return luck > 2 * skill ? "luck" : skill > 2 * luck ? "skill" : "both";
}

/** @param {Analysis} analysis @param {Timeline} timeline */
function luckAndSkill({ seats: sums }, { frames, last }) {
  const { winner, reason, rules } = frames[last].state;
  const sizes = Object.values(sums).flatMap(({ luck, skill }) => [Math.abs(luck), -skill]);
  const scale = Math.max(0.1, ...sizes);
  const bar = (/** @type {string} */ kind, /** @type {number} */ value) => [
    h("span", t(`replay.merit.${kind}`)),
    h(
      "span",
      { class: "scale" },
      h("i", { class: value < 0 && "loss", style: { width: `${Math.abs(value / scale) * 50}%` } }),
    ),
    h("b", points(value)),
  ];
  const row = (/** @type {string} */ seat) => {
    const { luck, skill, decisions, best, by_bot: byBot } = sums[seat];
    return h(
      "li",
      h(
        "p",
        h("b", { class: "name" }, token(seat), " ", nameOf(seat)),
        " ",
        decisions > 0 && h("small", t("replay.merit.best", { n: best, of: decisions })),
        byBot && h("small", t("replay.merit.by_bot", { n: byBot })),
      ),
      bar("luck", luck),
      bar("skill", skill),
    );
  };
  return card(
    "merit",
    winner in sums &&
      !pageData.overruled &&
      reason !== "resign" &&
      !frames.some(stoodIn) &&
      !rules?.victory &&
      h("p", t(`replay.merit.by_${decisive(sums, winner)}`, { name: nameOf(winner) })),
    plainList(seats.map(row), "merits"),
    muted(t("replay.merit.why")),
  );
}

/** @param {Game} game @param {Analysis} analysis @param {Timeline} timeline @param {string} [own] */
export const moments = (game, analysis, timeline, own) => [
  analysis.rough ? muted(t("replay.rough")) : "",
  turningPoints(game, analysis, timeline),
  mistakes(game, analysis, timeline, own),
  luckAndSkill(analysis, timeline),
];
