// The one line that suggests what to do next: a lesson, the puzzle of the day, or the next bot.

import {
  api, button, byId, gameName, icon, linkButton, morph, pageData, recall, recallList, t,
} from "#platform";
import { syncLearnt } from "#learning/progress.js";
import { dayOf, streak } from "#learning/puzzles/progress.js";

/** @import { Tally } from "#wire.js" */

/** @param {string} game */
const learnt = (game) => recallList(`learnt.${game}`).length;

/**
 * For the game most played, or else most studied. A level is beaten once one game ends ahead of it.
 * @param {Tally[]} tallies @returns {{kind: string, game: string, level?: string}}
 */
function nextStep(tallies) {
  const of = (/** @type {string} */ game) => tallies.filter((each) => each.game === game);
  const played = (/** @type {string} */ game) =>
    of(game).reduce((sum, { ahead, level, behind }) => sum + ahead + level + behind, 0);
  const [game] = Object.keys(pageData.games).sort((a, b) => played(b) - played(a) || learnt(b) - learnt(a));
  if (!played(game) && learnt(game) < pageData.lessons[game])
    return { kind: learnt(game) ? "lesson" : "first_lesson", game };
  const gaveUp = String(recall(`puzzles.gave_up.${game}`, "")).startsWith(dayOf());
  if (played(game) && !streak().today && !gaveUp) return { kind: streak().days ? "streak" : "daily", game };
  /** @type {string[]} */
  const levels = pageData.levels;
  const beaten = of(game).map(({ bot = "", ahead }) => (ahead ? levels.indexOf(bot) : -1));
  const level = levels[Math.max(-1, ...beaten) + 1];
  return level ? { kind: "bot", game, level } : { kind: "puzzles", game };
}

/** @param {(game: string, level: string, pressed: HTMLButtonElement) => unknown} playBot */
export async function suggest(playBot) {
  const [record] = await Promise.all([api("/me/record").catch(() => undefined), syncLearnt()]);
  if (!record) return;
  const { kind, game, level } = nextStep(record.opponents);
  const values = { game: gameName(game), n: streak().days, level: level && t(`ui.level.${level}`).toLowerCase() };
  const [text, lesson] = [t(`home.next.${kind}`, values), kind.endsWith("lesson")];
  const href = `/${lesson ? "learn" : "puzzles"}/${game}`;
  morph(
    byId("next"),
    level
      ? button(text, (event) => playBot(game, level, /** @type {HTMLButtonElement} */ (event.currentTarget)), {
          class: "quiet small",
          icon: "robot",
        })
      : linkButton(href, "quiet small", icon(lesson ? "learn" : "bulb"), text),
  );
}
