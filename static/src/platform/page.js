// What the server told this page, and where its files are.

import { byId } from "./dom.js";

/**
 * @type {{sections: string[], languages: Record<string, string>,
 *   games: Record<string, import("#games/types.js").About>} & Record<string, any>}
 */
export const pageData = JSON.parse(byId("page-data").textContent ?? "");

/** Each preset's options for so many players. @param {string} game @param {number} players */
export const presetRules = (game, players) => ({
  ...pageData.games[game].presets,
  ...pageData.games[game].presets_for[players],
});

/** What suits a game over days: two days a turn, and the shortest race. @param {string} game @param {number} players */
export function slowSettings(game, players) {
  const { quick, standard } = presetRules(game, players);
  return { pace: "slow", clock: 2 * 86400, rules: quick ?? standard };
}

export const language = document.documentElement.lang;

/** The address of a file of `static/`, in this page's release. @param {string} path */
export const asset = (path) => `${pageData.static}/${path}`;

/** @param {string} path @returns {Promise<any>} */
export async function loadJson(path) {
  const response = await fetch(asset(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}
