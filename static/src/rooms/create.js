// Opening a room, and going there.

import { api, apiOnce, joined, withPassword } from "#platform";

/** @typedef {{game: string, name: string, bots?: string} & Record<string, unknown>} Wishes */

/**
 * The rules are the standard ones unless the wishes have others. Throws a `Refusal`.
 * @param {Wishes} wishes @returns {Promise<{room: string, token: string}>}
 */
export const createRoom = (wishes) =>
  withPassword((password) => apiOnce("/rooms", { password, ...wishes }));

/**
 * @param {string} room @param {string[]} tokens Those of this device's people.
 * @param {boolean} [start] Start at once, with a bot in any free seat.
 */
export async function goToRoom(room, tokens, start) {
  // A browser may drop cookies and still say that it takes them, so the server is asked. Without
  // one, the room's page is handed the seats as a private link would hand them.
  const known = await api(`/rooms/${room}/me`).catch(() => false);
  const fragment = joined([start && "start", ...(known ? [] : tokens.map((token) => `key=${token}`))], "&");
  location.assign(`/r/${room}${fragment && `#${fragment}`}`);
}

/** Against bots, the game starts at once. Throws a `Refusal`. @param {Wishes} wishes */
export async function openRoom(wishes) {
  const { room, token } = await createRoom(wishes);
  await goToRoom(room, [token], Boolean(wishes.bots));
}
