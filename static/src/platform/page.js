// What the server told this page, and where its files are.

import { byId } from "./dom.js";

/**
 * @type {{sections: string[], languages: Record<string, string>,
 *   games: Record<string, import("#games/types.js").About>} & Record<string, any>}
 */
export const pageData = JSON.parse(byId("page-data").textContent ?? "");

/** The house rules of a room that this browser opens. @param {string} game */
export const standardRules = (game) => pageData.games[game].presets.standard;

/** What suits a game over days: two days a turn, and the shortest race. @param {string} game */
export const slowSettings = (game) => ({
  pace: "slow",
  clock: 2 * 86400,
  rules: pageData.games[game].presets.quick ?? standardRules(game),
});

export const language = document.documentElement.lang;

/** The address of a file of `static/`, in this page's release. @param {string} path */
export const asset = (path) => `${pageData.static}/${path}`;

/** @param {string} path @returns {Promise<any>} */
export async function loadJson(path) {
  const response = await fetch(asset(path));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}
