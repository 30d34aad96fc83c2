// Each person's unsent message, and whom it is for, outlive the page.

import { forget, recall, remember } from "#platform";

/** @import { Draft, Room, Session } from "../types.js" */

/** Gives what to call after each change. @param {Room} room */
export function createDrafts(room) {
  /** What this page last kept, so that it leaves another tab's draft alone. @type {Map<Session, {key: string, gist: string, erased?: boolean}>} */
  const kept = new Map();

  /** Marks belong to the game that they were made in. @param {Session} session @param {string} key */
  function restore(session, key) {
    const found = recall(key, /** @type {Partial<Draft> & {number?: number}} */ ({}));
    const { text = "", marks = [], audience, number } = found;
    session.draft = { text, marks: number === session.view.number ? marks : [], audience };
  }

  return () => {
    for (const [session, { key }] of kept) {
      if (!session.ended) continue;
      forget(key);
      kept.delete(session);
    }
    for (const session of room.people) {
      const key = `draft.${room.id}.${session.person}`;
      const [before, erased] = [kept.get(session), session.me?.erased];
      if (!before) restore(session, key);
      else if (erased && !before.erased) session.draft = { text: "", marks: [] };
      const { text, marks, audience = "table" } = session.draft;
      const gist = JSON.stringify([text, marks, audience]);
      kept.set(session, { key, gist, erased });
      if (!before || gist === before.gist) continue;
      if (text || marks.length || audience !== "table")
        remember(key, { ...session.draft, number: session.view.number });
      else forget(key);
    }
  };
}
