// House rules in words: presets, single options, and what differs from the plain game.
// The page must load the section `house` of the texts.

import { pageData, sameFields, t } from "#platform";

/** @import { Rules } from "./rule-texts.js" */

/** The values offered for an option that is a number in a range. */
const ROUND_NUMBERS = [6, 10, 20, 30, 40, 50, 75, 100, 150, 200];

/** The presets that so many can play. The first is the default. @param {string} game @param {number} players */
export function presetsFor(game, players) {
  const { presets, minutes } = pageData.games[game];
  return Object.keys(presets)
    .filter((name) => minutes[name][players])
    .map((name) => ({
      name,
      options: presets[name],
      title: t(`house.${game}.preset.${name}`),
      about: t(`house.${game}.about.${name}`),
      minutes: minutes[name][players],
    }));
}

/** The preset that these rules are, if any. @param {string} game @param {Rules} [rules] */
export function presetOf(game, rules = {}) {
  const { presets } = pageData.games[game];
  return Object.keys(presets).find((name) => sameFields(presets[name], rules));
}

/** A sentence for each option that is set. @param {string} game @param {Rules} [rules] */
export const differences = (game, rules = {}) =>
  Object.keys(pageData.games[game].options)
    .filter((option) => option in rules)
    .map((option) => {
      const value = rules[option];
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
