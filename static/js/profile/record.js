// Ratings with their graphs, and the record against each friend and each level of bot.

import { h, s } from "../dom.js";
import { language } from "../page.js";
import { gameName, personName, t } from "../texts.js";
import { card, day } from "./parts.js";

/** @import { Wire } from "../kit/types.js" */

const [WIDTH, HEIGHT, MARGIN, LABELS] = [320, 130, 10, 62];

/** @param {number} rating */
export const points = (rating) => Math.round(rating).toLocaleString(language);

/**
 * The rating after each game, among the bots' fixed marks.
 * @param {[time: number, rating: number][]} course @param {Record<string, number>} marks
 */
function graph(course, marks) {
  const ratings = course.map(([, rating]) => rating);
  const all = [...ratings, ...Object.values(marks)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const y = (/** @type {number} */ rating) =>
    HEIGHT - MARGIN - ((rating - low) / (high - low || 1)) * (HEIGHT - 2 * MARGIN);
  const right = WIDTH - LABELS - MARGIN;
  const x = (/** @type {number} */ index) =>
    ratings.length > 1 ? MARGIN + (index / (ratings.length - 1)) * (right - MARGIN) : right;
  const last = ratings.length - 1;
  const label = t("profile.rating.graph", {
    first: points(ratings[0]),
    last: points(ratings[last]),
    date: day(course[0][0]),
  });
  return s(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    Object.entries(marks).map(([level, mark]) => [
      s("line", { x1: 0, x2: WIDTH - LABELS, y1: y(mark), y2: y(mark) }),
      s("text", { x: WIDTH - LABELS + 6, y: y(mark) + 4 }, t(`ui.level.${level}`)),
    ]),
    s("polyline", { points: ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") }),
    s("circle", { cx: x(last), cy: y(ratings[last]), r: 4 }),
  );
}

/** @param {Wire} record */
export function ratingsCard({ ratings = {}, marks = {} }) {
  const games = Object.entries(ratings).map(([game, { rating, provisional, points: course }]) =>
    h(
      "div",
      { key: game },
      h("h3", null, gameName(game), " ", h("b", { class: "rating" }, points(rating))),
      provisional && h("p", { class: "muted" }, t("profile.rating.provisional")),
      course.length > 0 && graph(course, marks),
    ),
  );
  return (
    games.length > 0 &&
    card(
      "ratings",
      t("profile.rating.title"),
      h("div", { class: "ratings" }, games),
      h("p", { class: "muted" }, t("profile.rating.why")),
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
      null,
      h(
        "th",
        { scope: "row" },
        other.bot ? t(`ui.bot.${other.bot}`) : personName(other),
        h("small", { class: "muted" }, " ", gameName(other.game)),
      ),
      columns.map((column) => h("td", null, other[column] ?? 0)),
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
        null,
        h("thead", null, h("tr", null, ["against", ...columns].map(heading))),
        h("tbody", null, opponents.map(row)),
      ),
    )
  );
}
