// The commands that a tab has not had answered, kept so that a reload sends them again.

/** @import { Wire } from "../../kit/types.js" */
/** @import { View } from "../types.js" */

/** Milliseconds after which a command is too old to be what its sender still wants. */
const SHELF_LIFE = 10 * 60_000;

/** @param {View} view @param {string} person */
const keyOf = (view, person) => `tablee.outbox.${view.room}.${person}`;

/** @param {View} view @param {string} person @param {Wire[]} commands Each with its `id`. */
export function keepUnanswered(view, person, commands) {
  const kept = JSON.stringify({ number: view.number, at: Date.now(), commands });
  try {
    if (commands.length) sessionStorage.setItem(keyOf(view, person), kept);
    else sessionStorage.removeItem(keyOf(view, person));
  } catch {
    // Where storage is refused, they last as long as the page.
  }
}

/**
 * What the page before this one left. A command meant for another game is dropped.
 * @param {View} view @param {string} person @returns {Wire[]}
 */
export function takeUnanswered(view, person) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(keyOf(view, person)) ?? "{}");
    sessionStorage.removeItem(keyOf(view, person));
    return kept.number === view.number && Date.now() - kept.at < SHELF_LIFE ? kept.commands : [];
  } catch {
    return [];
  }
}
