// Ratings with their graphs, and the record against each friend and each level of bot.

import { gameName, h, language, muted, personName, t } from "#platform";
import { graph } from "./graph.js";
import { card, day } from "./parts.js";

/** @import { Wire } from "#games/types.js" */

const LOOK = { height: 130, labels: 62 };

/** @param {number} rating */
export const points = (rating) => Math.round(rating).toLocaleString(language);

/**
 * The rating after each game, among the bots' fixed marks.
 * @param {[time: number, rating: number][]} course @param {Record<string, number>} marks
 */
function ratingGraph(course, marks) {
  const ratings = course.map(([, rating]) => rating);
  const label = t("profile.rating.graph", {
    first: points(ratings[0]),
    last: points(ratings[ratings.length - 1]),
    date: day(course[0][0]),
  });
  const levels = Object.keys(marks);
  return graph(ratings, levels.map((level) => [marks[level], t(`ui.level.${level}`)]), label, LOOK);
}

/** @param {Wire} record */
export function ratingsCard({ ratings = {}, marks = {} }) {
  const games = Object.entries(ratings).map(([game, { rating, provisional, points: course }]) =>
    h(
      "div",
      { key: game },
      h("h3", gameName(game), " ", h("b", { class: "rating" }, points(rating))),
      provisional && muted(t("profile.rating.provisional")),
      course.length > 0 && ratingGraph(course, marks),
    ),
  );
  return (
    games.length > 0 &&
    card(
      "ratings",
      t("profile.rating.title"),
      h("div", { class: "ratings" }, games),
      muted(t("profile.rating.why")),
    )
  );
}

/** @param {Wire} record */
export function opponentsCard({ opponents = [] }) {
  const columns = ["ahead", "level", "behind"];
  /** @param {Wire} other */
  const row = (other) =>
    h(
      "tr",
      h(
        "th",
        { scope: "row" },
        other.bot ? t(`ui.bot.${other.bot}`) : personName(other),
        h("small", { class: "muted" }, " ", gameName(other.game)),
      ),
      columns.map((column) => h("td", other[column] ?? 0)),
    );
  const heading = (/** @type {string} */ name) =>
    h("th", { scope: "col" }, t(`profile.record.${name}`));
  return (
    opponents.length > 0 &&
    card(
      "opponents",
      t("profile.record.title"),
      h(
        "table",
        h("thead", h("tr", ["against", ...columns].map(heading))),
        h("tbody", opponents.map(row)),
      ),
    )
  );
}
