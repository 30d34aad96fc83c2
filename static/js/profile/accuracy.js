// Accuracy game after game, and the kind of mistake that comes back most.

import { api } from "../api.js";
import { h, s } from "../dom.js";
import { gameName, percent, t } from "../texts.js";
import { card, day, page } from "./parts.js";

/** @typedef {[time: number, best: number, decisions: number]} Played */
/** @typedef {{points: Played[], mistakes: Record<string, number>}} Accuracy */

const [WIDTH, HEIGHT, MARGIN, LABELS] = [320, 110, 10, 48];
const POLL = 3000;

/** @param {Played[]} games */
const share = (games) =>
  games.reduce((sum, [, best]) => sum + best, 0) / games.reduce((sum, [, , all]) => sum + all, 0);

/** @param {Played[]} games */
function graph(games) {
  const shares = games.map((game) => share([game]));
  const y = (/** @type {number} */ value) => HEIGHT - MARGIN - value * (HEIGHT - 2 * MARGIN);
  const x = (/** @type {number} */ index) => MARGIN + (index / (games.length - 1)) * (WIDTH - LABELS - 2 * MARGIN);
  const label = t("profile.accuracy.graph", {
    first: percent(shares[0]),
    last: percent(shares[shares.length - 1]),
    date: day(games[0][0]),
  });
  return s(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [0, 0.5, 1].map((mark) => [
      s("line", { x1: 0, x2: WIDTH - LABELS, y1: y(mark), y2: y(mark) }),
      s("text", { x: WIDTH - LABELS + 6, y: y(mark) + 4 }, percent(mark)),
    ]),
    s("polyline", { points: shares.map((value, index) => `${x(index)},${y(value)}`).join(" ") }),
    shares.map((value, index) => s("circle", { cx: x(index), cy: y(value), r: 3 })),
  );
}

/** @param {[string, Accuracy]} entry */
function ofGame([game, { points, mistakes }]) {
  const counts = Object.entries(mistakes).sort((a, b) => b[1] - a[1]);
  const [kind, n] = counts[0] ?? [];
  const of = counts.reduce((sum, [, count]) => sum + count, 0);
  return h(
    "div",
    { key: game },
    h("h3", null, gameName(game), " ", h("b", { class: "rating" }, percent(share(points)))),
    h("p", { class: "muted" }, t("profile.accuracy.over", { n: points.length })),
    points.length > 1 && graph(points),
    kind
      ? h(
          "p",
          null,
          t("profile.accuracy.frequent", { n, of }),
          " ",
          h("b", null, `${t(`coach.kind.${kind}`)}.`),
          " ",
          t(`coach.advice.${kind}`),
          " ",
          h("a", { href: `/puzzles/${game}` }, t("profile.accuracy.practise", { game: gameName(game) })),
        )
      : h("p", null, t("profile.accuracy.flawless")),
  );
}

export function createAccuracy() {
  /** @type {{games: Record<string, Accuracy>, pending?: number}} */
  let known = { games: {} };
  /** @type {number | undefined} */
  let polling;

  /** The rest of the page doesn't need this, so a failure leaves the card as it was. */
  async function load() {
    if (!document.hidden || !known.pending) known = await api("/me/progress").catch(() => known);
    clearTimeout(polling);
    if (known.pending) polling = setTimeout(() => load().then(page.refresh), POLL);
  }

  function show() {
    const games = Object.entries(known.games).map(ofGame);
    return (
      Boolean(games.length || known.pending) &&
      card(
        "accuracy",
        t("profile.accuracy.title"),
        games.length > 0 && h("div", { class: "ratings" }, games),
        h("p", { class: "muted" }, t("profile.accuracy.why"), " ", known.pending && t("profile.accuracy.pending")),
      )
    );
  }

  return { load, card: show };
}
