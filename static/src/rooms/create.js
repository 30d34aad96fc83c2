// Opening a room, and going there.

import { api, apiOnce, joined, standardRules, withPassword } from "#platform";

/**
 * The rules are the standard ones unless the wishes have others. Against bots, the game starts at
 * once. Throws a `Refusal`.
 * @param {{game: string, name: string, bots?: string} & Record<string, unknown>} wishes
 */
export async function openRoom(wishes) {
  const { room, token } = await withPassword((password) =>
    apiOnce("/rooms", {
      password,
      rules: standardRules(wishes.game),
     
      ...wishes,
    }),
  );
  // A browser may drop cookies and still say that it takes them, so the server is asked. Without
  // one, the room's page is handed the seat as a private link would hand it.
  const known = await api(`/rooms/${room}/me`).catch(() => false);
  const fragment = joined([wishes.bots && "start", !known && `key=${token}`], "&");
  location.assign(`/r/${room}${fragment && `#${fragment}`}`);
}
