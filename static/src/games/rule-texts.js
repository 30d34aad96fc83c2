// The house rules that a state or an `over` event carries, and the texts that depend on them.

import { hasText, pageData, t } from "#platform";

/** @typedef {Record<string, any>} Rules The options that are not at their first value. */

/** Every option's value. @param {string} game @param {Rules} [rules] @returns {Rules} */
export const inFull = (game, rules) => ({
  ...Object.fromEntries(
    Object.entries(pageData.games[game].options).map(([name, each]) => [name, each.default]),
  ),
  ...rules,
});

/**
 * A text that may name any option. `KEY.OPTION` takes the place of `KEY` where that option is set.
 * @param {string} game @param {Rules | undefined} rules @param {string} key @param {object} [values]
 */
export function byRules(game, rules, key, values) {
  const variants = Object.keys(rules ?? {}).map((option) => `${key}.${option}`);
  return t(variants.find(hasText) ?? key, { ...inFull(game, rules), ...values });
}

/** Whether the alliances are set from the start, and for good. @param {Rules} rules */
export const inTeams = ({ victory }) => victory === "teams" || victory === "other_teams";
