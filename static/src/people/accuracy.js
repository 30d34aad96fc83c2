// Accuracy game after game, and the kind of mistake that comes back most.

import { api, gameName, h, muted, percent, t } from "#platform";
import { graph } from "./graph.js";
import { card, day, page } from "./parts.js";

/** @import { Accuracy, Improvement } from "#wire.js" */
/** @typedef {[time: number, best: number, decisions: number]} Played */

const LOOK = { height: 110, labels: 48, dots: true };
const POLL = 3000;

/** @param {Played[]} games */
const share = (games) =>
  games.reduce((sum, [, best]) => sum + best, 0) / games.reduce((sum, [, , all]) => sum + all, 0);

/** @param {Played[]} games */
function accuracyGraph(games) {
  const shares = games.map((game) => share([game]));
  const label = t("profile.accuracy.graph", {
    first: percent(shares[0]),
    last: percent(shares[shares.length - 1]),
    date: day(games[0][0]),
  });
  return graph(shares, [0, 0.5, 1].map((mark) => [mark, percent(mark)]), label, LOOK);
}

/** @param {[string, Accuracy]} entry */
function ofGame([game, { points, mistakes }]) {
  const counts = Object.entries(mistakes).sort((a, b) => b[1] - a[1]);
  const [kind, n] = counts[0] ?? [];
  const of = counts.reduce((sum, [, count]) => sum + count, 0);
  return h(
    "div",
    { key: game },
    h("h3", gameName(game), " ", h("b", { class: "rating" }, percent(share(points)))),
    muted(t("profile.accuracy.over", { n: points.length })),
    points.length > 1 && accuracyGraph(points),
    kind
      ? h(
          "p",
          t("profile.accuracy.frequent", { n, of }),
          " ",
          h("b", `${t(`coach.kind.${kind}`)}.`),
          " ",
          t(`coach.advice.${kind}`),
          " ",
          h("a", { href: `/puzzles/${game}` }, t("profile.accuracy.practise", { game: gameName(game) })),
        )
      : h("p", t("profile.accuracy.flawless")),
  );
}

export function createAccuracy() {
  /** @type {Improvement} */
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
        muted(t("profile.accuracy.why"), " ", known.pending && t("profile.accuracy.pending")),
      )
    );
  }

  return { load, card: show };
}
