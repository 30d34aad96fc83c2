// Reading what someone types or pastes to get somewhere: a short code, or a link of this site.

import { api, Refusal } from "./api.js";

const CODE = /^[a-z0-9]{6}$/i;
const ROOM = /^[a-z0-9]{16}$/i;
/** It may stand in a sentence. Its host is ignored, since a server can have several names. */
const LINK = /\/(?:[rt]\/[a-z0-9]+(?:\/tv|\/games\/\d+)?|j\/[a-z0-9-]+|me(?=[?#]))(?:\?[\w=&]*)?(?:#\w+=[\w-]+)?/i;

/** The path on this site to which a text leads. Throws a `Refusal`. @param {string} text */
export async function destination(text) {
  const link = text.match(LINK)?.[0];
  if (link) return link.replace(/^\/\w+/, (start) => start.toLowerCase());
  const bare = text.normalize("NFKC").replace(/[\s.\p{Pd}]/gu, "");
  if (ROOM.test(bare)) return `/r/${bare}`;
  if (!CODE.test(bare)) throw new Refusal("not_a_link");
  return new URL((await api(`/codes/${bare}`)).url, location.href).pathname;
}
