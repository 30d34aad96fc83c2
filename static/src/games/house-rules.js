// House rules in words: presets, single options, and what differs from the plain game.
// The page must load the section `house` of the texts.

import { pageData, presetRules, sameFields, t } from "#platform";

/** @import { Rules } from "./rule-texts.js" */

/** The values offered for an option that is a number in a range. */
const ROUND_NUMBERS = [6, 10, 20, 30, 40, 50, 75, 100, 150, 200];

/** Seconds that a bot's turn takes to watch. */
const BOT_TURN = 3;

/** The presets that so many can play. The first is the default. @param {string} game @param {number} players */
export function presetsFor(game, players) {
  const [presets, { turns }] = [presetRules(game, players), pageData.games[game]];
  return Object.keys(presets)
    .filter((name) => turns[name][players])
    .map((name) => ({
      name,
      options: presets[name],
      title: t(`house.${game}.preset.${name}`),
      about: t(`house.${game}.about.${name}`),
    }));
}

/** The preset that these rules are, on whatever board, if any. @param {string} game @param {Rules} [rules] */
export function presetOf(game, rules = {}) {
  const { presets } = pageData.games[game];
  return Object.keys(presets).find((name) => sameFields({ ...presets[name], board: "" }, { ...rules, board: "" }));
}

/** A built-in board's name, or a file. Nothing in a game of one board. @param {string} game @param {Rules} rules */
export const boardOf = (game, rules) => rules.board ?? pageData.games[game].options.board?.default;

/** @param {string} game @param {Rules} rules @param {string} option @param {unknown} value @returns {Rules} */
export function withOption(game, rules, option, value) {
  const wanted = { ...rules, [option]: value };
  if (value === pageData.games[game].options[option]?.default) delete wanted[option];
  return wanted;
}

/**
 * A preset brings its own board, unless one was chosen.
 * @param {string} game @param {number} players @param {Rules} rules @param {Rules} preset
 */
export function withPreset(game, players, rules, preset) {
  const before = presetRules(game, players)[presetOf(game, rules) ?? "standard"];
  const board = boardOf(game, rules);
  return board === boardOf(game, before) ? preset : withOption(game, preset, "board", board);
}

/**
 * A game's usual length in words, if these very rules have been measured.
 * @param {string} game @param {Rules} rules @param {number} players @param {number} [bots]
 */
export function lengthOf(game, rules, players, bots = 0) {
  const presets = presetRules(game, players);
  const { turns, expert_turns: expertTurns, seconds_a_turn: seconds } = pageData.games[game];
  const name = Object.keys(presets).find((each) => sameFields(presets[each], rules));
  if (!name || !turns[name][players]) return undefined;
  const minutesATurn = (bots * BOT_TURN + (players - bots) * seconds) / players / 60;
  const [least, most] = [turns, expertTurns]
    .map((each) => each[name][players] * minutesATurn)
    .map((minutes) => (minutes < 15 ? Math.ceil(minutes) : 5 * Math.round(minutes / 5)))
    .sort((a, b) => a - b);
  return t(least === most ? "house.length" : "house.lengths", { least, most });
}

/** A brought board's name is people's text, and may run the other way. @param {string} game @param {any} board */
export const boardName = (game, board) =>
  typeof board === "string" ? t(`house.${game}.value.board.${board}`) : `\u2068${board.name}\u2069`;

/** A sentence for each option that is set. @param {string} game @param {Rules} [rules] */
export const differences = (game, rules = {}) =>
  Object.keys(pageData.games[game].options)
    .filter((option) => option in rules)
    .map((option) => {
      const value = rules[option];
      if (typeof value === "object") return t("house.board.brought", { name: boardName(game, value) });
      return t(`house.${game}.differs.${option}${typeof value === "string" ? `.${value}` : ""}`, { n: value });
    });

/**
 * The single options that so many can set, each with its values in words.
 * @param {string} game @param {number} players @param {Rules} [rules] Their values are offered too.
 */
export function optionsFor(game, players, rules = {}) {
  return Object.entries(pageData.games[game].options)
    .filter(([, option]) => (option.players ?? players) === players)
    .map(([name, option]) => {
      const numbers = [...new Set([...ROUND_NUMBERS, rules[name] ?? option.default])];
      const within = (/** @type {number} */ n) => n >= Number(option.min) && n <= Number(option.max);
      const values = option.values ?? numbers.filter(within).sort((a, b) => a - b);
      const text = (/** @type {unknown} */ n) =>
        t(`house.${game}.value.${name}${typeof n === "number" ? "" : `.${n}`}`, { n });
      return {
        name,
        label: t(`house.${game}.option.${name}`),
        default: option.default,
        choices: values.map((value) => /** @type {[any, string]} */ ([value, text(value)])),
      };
    });
}
