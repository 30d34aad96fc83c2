// The commands that wait for an answer: what each was meant for, and their keeping over a reload.

/** @import { Command, View } from "../types.js" */
/** @typedef {{command: Command, occasion: string}} Unanswered */

/** Milliseconds after which a command is too old to be what its sender still wants. */
const SHELF_LIFE = 10 * 60_000;
/** These are about a person, and mean the same whatever happens at the table. */
const TIMELESS = ["chat", "mute", "hide", "readmit", "rename", "erase", "revoke"];

/**
 * The decision that a command answers. It is sent again only while this stays the same.
 * @param {Command} command @param {View} view
 */
export function occasionOf(command, { number, you, status, state, claim, motion }) {
  if (command.type === "chat" && command.marks) return `${number}`;
  if (TIMELESS.includes(command.type)) return "";
  // The server checks a move's ply by itself, and knows one that it has already played.
  if (command.type === "act") return `${number} ${you}`;
  if (command.type === "standin") return `${number} ${state?.ply}`;
  if (command.type === "second") return `${number} ${motion?.person}`;
  if (command.type === "vote") return `${number} ${claim?.person} ${claim?.seat}`;
  return `${number} ${you} ${status}`;
}

/** @param {string} room @param {string} person */
const keyOf = (room, person) => `tablee.outbox.${room}.${person}`;

/** @param {string} room @param {string} person @param {Unanswered[]} unanswered */
export function keepUnanswered(room, person, unanswered) {
  const kept = JSON.stringify({ at: Date.now(), unanswered });
  try {
    if (unanswered.length) sessionStorage.setItem(keyOf(room, person), kept);
    else sessionStorage.removeItem(keyOf(room, person));
  } catch {
    // Where storage is refused, they last as long as the page.
  }
}

/**
 * What the page before this one left.
 * @param {string} room @param {string} person @returns {Unanswered[]}
 */
export function takeUnanswered(room, person) {
  try {
    const { at, unanswered = [] } = JSON.parse(sessionStorage.getItem(keyOf(room, person)) ?? "{}");
    sessionStorage.removeItem(keyOf(room, person));
    // What someone has written is never dropped without a word.
    const written = (/** @type {Unanswered} */ { command }) => command.type === "chat" && command.text;
    return Date.now() - at < SHELF_LIFE ? unanswered : unanswered.filter(written);
  } catch {
    return [];
  }
}
