// Asking for a seat with whoever is waiting, and going there.

import { apiOnce, withPassword } from "#platform";
import { goToRoom } from "../create.js";

/** Throws a `Refusal`. @param {{game: string, players: number, name: string}} wish */
export async function playNow(wish) {
  const { room, token } = await withPassword((password) => apiOnce("/play", { ...wish, password }));
  await goToRoom(room, [token], false);
}
