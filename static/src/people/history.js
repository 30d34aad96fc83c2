// Past games, a page at a time.

import {
  api, button, byId, gameName, h, joined, linkButton, listOf, muted, personName, t, toastRefusal,
} from "#platform";
import { boardName, boardOf, differences, presetOf, presetsFor } from "#games/house-rules.js";
import { card, day, page } from "./parts.js";
import { points } from "./record.js";

/** @import { Wire } from "#games/types.js" */

/** @param {string} game @param {number} players @param {Wire} rules */
function rulesName(game, players, rules) {
  const preset = presetsFor(game, players).find(({ name }) => name === presetOf(game, rules));
  if (!preset) return differences(game, rules).join(" ") || t("profile.history.first_rules");
  const board = boardOf(game, rules);
  return joined([preset.title, board !== boardOf(game, preset.options) && boardName(game, board)], ", ");
}

/** @param {Wire} past */
function outcome({ won, place, places, seat, seats }) {
  const all = Object.values(places);
  if (won) return t("profile.history.won");
  const left = ["resigned", "absent", "replaced"].find((way) => seats[seat][way]);
  if (left) return t(`profile.history.${left}`);
  if (place === 1) return t("profile.history.draw");
  return all.length > 2 ? t(`room.end.place.${place}`) : t("profile.history.lost");
}

/** @param {Wire} past */
function row(past) {
  const { room, number, game, ended, rules, seat, seats, won, rated, rating, replay, corrected } = past;
  const why = seats[seat].unrated;
  const others = Object.keys(seats)
    .filter((other) => other !== seat)
    .map((other) => (seats[other].bot ? t(`ui.bot.${seats[other].bot}`) : personName(seats[other])));
  const facts = [
    day(ended),
    rulesName(game, others.length + 1, rules),
    rated ? t("profile.history.rated", { rating: points(rating) }) : t("profile.history.unrated"),
    why && why !== "unknown" && t(`ui.unrated.${why}`),
    corrected && t("profile.history.corrected"),
  ];
  const id = `game-${room}-${number}`;
  const title = t("profile.history.against", { game: gameName(game), names: listOf(others) });
  return h(
    "li",
    { key: id, class: "place past", tabindex: -1 },
    h("span", { class: ["result", won && "won"] }, outcome(past)),
    h("div", { class: "grow", id }, h("b", title), muted(joined(facts, " · "))),
    replay &&
      h(
        "a",
        { class: "button small", href: `/r/${room}/games/${number}`, "aria-describedby": id },
        t("profile.history.replay"),
      ),
  );
}

export function createHistory() {
  /** @type {{games: Wire[], next?: string}} */
  let shown = { games: [] };

  async function more() {
    const before = shown;
    try {
      const { games, next } = await api(`/me/games?after=${encodeURIComponent(before.next ?? "")}`);
      if (shown !== before) return;
      shown = { games: [...before.games, ...games], next };
    } catch (error) {
      return toastRefusal(error);
    }
    page.refresh();
    /** @type {HTMLElement | undefined} */ (byId("games").children[before.games.length])?.focus();
  }

  return {
    load: async () => void (shown = await api("/me/games")),
    card: () =>
      card(
        "history",
        t("profile.history.title"),
        shown.games.length
          ? h("ol", { class: "plain", id: "games" }, shown.games.map(row))
          : [
              muted(t("profile.history.none")),
              linkButton("/", "", t("profile.history.play")),
            ],
        shown.next && button(t("profile.history.more"), more, { key: "more" }),
      ),
  };
}
