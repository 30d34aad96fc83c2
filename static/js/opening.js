// Opening a room, and going there.

import { api } from "./api.js";

/**
 * Against bots, the game starts at once. Throws a `Refusal`.
 * @param {{game: string, name: string, bots?: string} & Record<string, unknown>} wishes
 */
export async function openRoom(wishes) {
  const { room, token } = await api("/rooms", wishes);
  // Without cookies, the room's page must be handed the seat as a private link would.
  const fragment = [wishes.bots && "start", !navigator.cookieEnabled && `key=${token}`]
    .filter(Boolean)
    .join("&");
  location.assign(`/r/${room}${fragment && `#${fragment}`}`);
}
