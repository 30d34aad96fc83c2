// Loads a game's board by its name. This is all that a page knows of any game.

import { asset, h, hasText, listOf, loadJson, loadTexts, percent, seatName, t } from "#platform";
import { byRules } from "./rule-texts.js";
import { numberOf, tellMark } from "./scene.js";

/** @import { BoardModule, Game, NameOf, Wire } from "./types.js" */

/** A built stylesheet. It goes before the boards', which have the last word. @param {string} path */
export function loadStyles(path) {
  const href = asset(`built/${path}`);
  if (document.querySelector(`link[rel=stylesheet][href="${href}"]`)) return undefined;
  return new Promise((onload, fail) => {
    const link = h("link", { rel: "stylesheet", href, onload });
    link.onerror = () => (link.remove(), fail(new Error(href)));
    document.head.insertBefore(link, document.querySelector('link[href$="/board.css"]'));
  });
}

/**
 * The events that are the same in every game.
 * @param {string} game @param {Wire} event @param {NameOf} nameOf
 */
function tellShared(game, event, nameOf) {
  const names = () => ({ name: nameOf(event.seat), other: event.other && nameOf(event.other) });
  switch (event.type) {
    case "start":
      return t(`table.event.${event.lots ? "start_lots" : "start"}`, { name: nameOf(event.first) });
    case "over":
      return outcome(game, event, nameOf);
    case "alliance":
      return t(`table.event.alliance_${event.op}`, names());
    case "rules":
    case "pause":
    case "unpause":
    case "call":
    case "longer_clock":
      return t(`table.event.${event.type}`);
    case "rematch":
      return event.seat ? t("table.event.rematch", names()) : t("table.event.rematch_host");
    case "handover":
    case "replaced":
    case "no_show":
      return t(`table.event.${event.type}`, { colour: seatName(event.seat) });
    case "betrayal":
    case "resign":
    case "holiday":
    case "take_back":
    case "timeout":
      return t(`table.event.${event.type}`, names());
    default:
      return undefined;
  }
}

/**
 * Why a game ended, from its last state or its `over` event.
 * @param {string} game @param {Wire} ending @param {NameOf} nameOf
 */
export function outcome(game, { winner, reason, rules }, nameOf) {
  if (reason === "call")
    return winner === "draw" ? t("table.over.call") : t("table.over.call_won", { name: nameOf(winner) });
  if (winner === "draw") return byRules(game, rules, `${game}.over.draw`);
  return byRules(game, rules, reason === "resign" ? "table.over.resign" : `${game}.over.${reason}`, {
    name: nameOf(winner),
  });
}

/**
 * The best action and its reason, from a hint or an analysis.
 * @param {Game} game @param {Wire} action @param {Wire} reason @param {NameOf} nameOf
 */
export function advice({ name: game, describe }, action, reason, nameOf) {
  const { code, seat, piece, count, chance, cards = [] } = reason;
  const values = {
    name: seat && nameOf(seat),
    n: count ?? (piece && numberOf(piece)),
    chance: percent(chance ?? 0),
    cards: listOf(cards.map((/** @type {string} */ card) => t(`${game}.card.${card}`))),
  };
  const why = t(`${hasText(`${game}.hint.${code}`) ? game : "table"}.hint.${code}`, values);
  const move = describe(action);
  return move ? t("table.advice", { move, why }) : why;
}

/** The page must load `table.css`. @param {string} name @returns {Promise<Game>} */
export async function loadGame(name) {
  /** @type {[BoardModule, Wire, unknown, unknown]} */
  const [module, builtIn] = await Promise.all([
    import(`./${name}/board.js`),
    loadJson(`games/${name}/boards.json`),
    loadTexts("table", name),
    loadStyles(`games/${name}/board.css`),
  ]);
  const geometryFor = (/** @type {Wire} */ { rules }) => module.geometryOf(builtIn, rules);
  return {
    name,
    createBoard: (parts, onAction = () => {}) => module.createBoard(parts, geometryFor, onAction),
    guide: (state, legal, seat) => module.guide(geometryFor(state), state, legal, seat),
    picture: (rules) => module.picture?.(geometryFor({ rules })),
    tell: (event, nameOf = seatName) =>
      tellShared(name, event, nameOf) ??
      module.tell(event, (seat) =>
        seat === event.auto ? t("table.auto", { name: nameOf(seat) }) : nameOf(seat),
      ),
    describe: module.describe,
    tellMarks: (marks, state) => listOf(marks.map((mark) => tellMark(module.occupant, mark, state, seatName))),
    tip: (code, state) => byRules(name, state.rules, `${name}.tip.${code}`),
    read: (state, nameOf = seatName) => module.read(state, geometryFor(state), nameOf),
    score: (state, seat) => module.score(state, geometryFor(state), seat),
  };
}
