// The story of a game's alliances: who allied on what terms, how it ended, and what it changed.

import { h, icon, percent, t } from "#platform";
import { termsText } from "#games/terms.js";
import { entry, listing, points } from "./cards.js";
import { nameOf, namesAt, seats, shares } from "./players.js";

/** @import { Game } from "#games/types.js" */
/** @import { Timeline } from "./timeline.js" */
/** @import { Analysis, Dealing } from "./types.js" */

/** A step of an alliance as a sentence. @param {Game} game @param {Dealing} step @param {Timeline} timeline */
export function tellDealing(game, step, { frames }) {
  const target = step.hit ?? step.spare;
  if (target) {
    const what = t(step.hit ? "replay.promise.hit" : "replay.promise.spare", { name: nameOf(target) });
    const name = step.op === "renege" ? namesAt(frames[step.at])(step.seat) : nameOf(step.seat);
    return t(`replay.promise.${step.op}`, { name, other: nameOf(step.other), what, n: step.rounds ?? 0 });
  }
  if (step.op === "undo" || step.op === "restore")
    return t(`replay.alliances.${step.op}_told`, { name: nameOf(step.seat), other: nameOf(step.other) });
  if (step.op !== "betray") return game.tell({ ...step, type: "alliance" }, nameOf);
  const names = { name: namesAt(frames[step.at])(step.seat), other: nameOf(step.other) };
  return t(step.how === "promise" ? "replay.alliances.promise" : "table.event.betrayal", names);
}

/**
 * Each alliance, from the step that made it to the one that ended it or changed its terms.
 * @param {Dealing[]} steps @param {number} last
 */
const spans = (steps, last) =>
  steps.flatMap((made, index) => {
    if (made.op !== "accept" && made.op !== "restore") return [];
    const pair = [made.seat, made.other];
    const end = steps.slice(index + 1).find(({ seat, hit, spare }) => pair.includes(seat) && !hit && !spare);
    return [{ made, pair, end, until: end?.at ?? last }];
  });

/** A ribbon in the allies' two colours for each alliance, under the graph. @param {Dealing[]} steps @param {Timeline} timeline */
export const ribbons = (steps, { last }) =>
  h(
    "div",
    { class: "ribbons", "aria-hidden": true },
    spans(steps, last).map(({ made, pair, end, until }) =>
      h(
        "span",
        {
          // Two alliances at once share no seat, so just one of them has the first.
          class: ["ribbon", !pair.includes(seats[0]) && "lower"],
          style: { left: `${(made.at / last) * 100}%`, width: `${((until - made.at) / last) * 100}%` },
        },
        pair.map((seat) => h("i", { "data-seat": seat })),
        end?.op === "betray" && icon("dagger"),
      ),
    ),
  );

/** @param {Game} game @param {Dealing[]} steps @param {Analysis} analysis @param {Timeline} timeline */
export function story(game, steps, { chances, betrayals }, timeline) {
  /** How the chance of some seats together went. @param {string[]} who @param {Record<string, number>[]} between */
  function change(who, ...between) {
    const [before, after] = between.map((each) =>
      who.reduce((sum, seat) => sum + shares(each)[seat], 0),
    );
    return { before: percent(before), after: percent(after), figure: points(after - before) };
  }
  const entries = spans(steps, timeline.last).flatMap(({ made, pair, end, until }) => {
    const together = change(pair, chances[made.at], chances[until]);
    const ending = `replay.alliances.${end?.op ?? "stood"}`;
    const lines = [
      entry(
        icon("rings"),
        `${tellDealing(game, made, timeline)} ${made.op === "accept" ? termsText(made, nameOf) : ""}`,
        `${t("replay.alliances.together", together)} ${t(ending, { name: end && nameOf(end.seat) })}`,
        together.figure,
        () => timeline.go(made.at),
      ),
    ];
    if (end?.op !== "betray") return lines;
    const weighed = betrayals?.find(({ frame }) => frame === until);
    const effect = (/** @type {string} */ seat) =>
      weighed &&
      t("replay.alliances.effect", {
        name: nameOf(seat),
        ...change([seat], weighed.loyal, weighed.played),
      });
    const detail = [end.seat, end.other].map(effect).join(" ");
    const betrayal = tellDealing(game, end, timeline);
    return [...lines, entry(icon("dagger"), betrayal, detail, "", () => timeline.perform(until))];
  });
  const promises = steps
    .filter(({ op }) => ["promise", "renege", "keep"].includes(op))
    .map((step) => {
      const sign = icon({ renege: "dagger", keep: "check" }[/** @type {string} */ (step.op)] ?? "lock");
      return entry(sign, tellDealing(game, step, timeline), "", "", () => timeline.go(step.at));
    });
  return listing("alliances", [...entries, ...promises], (n) => t("replay.alliances.more", { n }));
}
