// Choosing a board by its picture, or bringing its file. The page must load the section `house` of
// the texts, and `board-choice.css`.

import { codeOf, field, h, icon, pageData, problemLine, Refusal, refusalText, sameJson, seatName, t, upload } from "#platform";
import { boardName, boardOf, withOption } from "./house-rules.js";
import { loadGame } from "./load.js";

/** @import { Rules } from "./rule-texts.js" */
/** @import { Game } from "./types.js" */

/** A game is undefined while it is on its way. @type {Map<string, Game | undefined>} */
const games = new Map();
/** @type {Map<string, SVGElement | undefined>} */
const pictures = new Map();
/** The last file of each game stays on offer. @type {Record<string, object>} */
const brought = {};
let problem = "";

/** @param {string} game @param {unknown} board @param {() => void} redraw */
function pictureOf(game, board, redraw) {
  if (!games.has(game)) {
    games.set(game, undefined);
    loadGame(game).then((loaded) => (games.set(game, loaded), redraw()), () => games.delete(game));
  }
  const key = JSON.stringify([game, board]);
  if (!pictures.get(key)) pictures.set(key, games.get(game)?.picture({ board }));
  return h("span", { class: "board-picture" }, pictures.get(key)?.cloneNode(true));
}

/** The board of these rules, where there is a choice. @param {string} game @param {Rules} rules @param {() => void} redraw */
export function boardFigure(game, rules, redraw) {
  const board = boardOf(game, rules);
  const caption = () => h("figcaption", t("house.board.named", { name: boardName(game, board) }));
  return board && h("figure", { key: "board", class: "chosen-board" }, pictureOf(game, board, redraw), caption());
}

/** @param {unknown} error */
function whyRefused(error) {
  const fault = error instanceof Refusal && error.fault;
  if (!fault) return codeOf(error) === "too_long" ? t("house.fault.too_long") : refusalText(error);
  const { code, colour, other } = fault;
  return t(`house.fault.${code}`, { ...fault, colour: colour && seatName(colour), other: other && seatName(other) });
}

/** @param {string} game @param {Rules} rules @param {(rules: Rules) => unknown} change @param {() => void} redraw */
export function boardChoice(game, rules, change, redraw) {
  const option = pageData.games[game].options.board;
  if (!option) return undefined;
  const chosen = boardOf(game, rules);
  const own = typeof chosen === "object";
  if (own) brought[game] = chosen;

  /** @param {unknown} board */
  function choose(board) {
    problem = "";
    change(withOption(game, rules, "board", board));
  }

  /** @param {Event} event */
  async function bring(event) {
    const input = field(event);
    const file = input.files?.[0];
    if (!file) return;
    try {
      choose((await upload(`/rules/${game}/board`, file)).file);
    } catch (error) {
      problem = t("house.board.refused", { why: whyRefused(error) });
    }
    input.value = ""; // The same file may come again, mended.
    redraw();
  }

  const tiles = [...(option.values ?? []), brought[game]].filter(Boolean).map((board) =>
    h(
      "label",
      { key: typeof board === "string" ? board : "brought", class: "board-tile" },
      pictureOf(game, board, redraw),
      h("input", { type: "radio", name: "board", checked: sameJson(board, chosen), onchange: () => choose(board) }),
      h("span", boardName(game, board)),
    ),
  );
  return h(
    "div",
    { key: "boards", class: "board-choice" },
    h("div", { class: "board-tiles", role: "radiogroup", "aria-label": t(`house.${game}.option.board`) }, tiles),
    own && boardFigure(game, rules, redraw),
    h(
      "label",
      { key: "file", class: "button quiet small" },
      icon("pencil"),
      t("house.board.bring"),
      h("input", { type: "file", class: "unseen", onchange: bring }),
    ),
    problem && problemLine(problem),
  );
}
