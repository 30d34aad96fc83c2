// The puzzles that this profile has solved, and its streak of days.

import { recallList } from "#platform";
import { DAYS, learn } from "../progress.js";

/** A day of the reader's own calendar, as 2026-12-25. @param {number} [daysAgo] */
export function dayOf(daysAgo = 0) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
  return new Date(day).toISOString().slice(0, 10);
}

/** @param {string} game @param {"solved" | "shown"} how */
export const puzzles = (game, how) => recallList(`puzzles.${how}.${game}`);

/** @param {string} game @param {"solved" | "shown"} how @param {string} id */
export const note = (game, how, id) => learn(`puzzles.${how}.${game}`, id);

/** The days in a row on which a puzzle of the day was solved, until today or yesterday. */
export function streak() {
  const solved = new Set(recallList(DAYS));
  const today = solved.has(dayOf());
  let days = 0;
  while (solved.has(dayOf(days + Number(!today)))) days++;
  return { days, today };
}

/** The puzzle of this day has been solved. @param {string} day */
export const extendStreak = (day) => learn(DAYS, day);
