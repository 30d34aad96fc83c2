// The puzzles that this browser has solved, and its streak of days.

import { recall, recallList, remember } from "../memory.js";

/** A day of the reader's own calendar, as 2026-12-25. @param {number} [daysAgo] */
export function dayOf(daysAgo = 0) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
  return new Date(day).toISOString().slice(0, 10);
}

/** @param {string} game @param {"solved" | "shown"} how */
export const puzzles = (game, how) => recallList(`puzzles.${how}.${game}`);

/** @param {string} game @param {"solved" | "shown"} how @param {string} id */
export const note = (game, how, id) =>
  remember(`puzzles.${how}.${game}`, [...new Set([...puzzles(game, how), id])]);

/** The days in a row on which a puzzle of the day was solved, until today or yesterday. */
export function streak() {
  const { day, days } = recall("puzzles.streak", { day: "", days: 0 });
  const alive = day >= dayOf(1) && Number.isInteger(days);
  return { days: alive ? days : 0, today: alive && day >= dayOf() };
}

/** The puzzle of this day has been solved. @param {string} day */
export function extendStreak(day) {
  const last = recall("puzzles.streak", { day: "", days: 0 });
  if (last.day >= day) return;
  const follows = Date.parse(day) - Date.parse(last.day) === 86_400_000;
  remember("puzzles.streak", { day, days: follows ? (Number(last.days) || 0) + 1 : 1 });
}
