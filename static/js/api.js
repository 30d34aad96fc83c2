// The HTTP side of the protocol.

/** A refusal. Its code is `offline` when the server gave no answer. */
export class Refusal extends Error {
  /** @param {string} code */
  constructor(code) {
    super(code);
    this.code = code;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.code : "unknown");

/**
 * A GET, or with a body a POST. Throws a `Refusal`.
 * @param {string} path @param {object} [body] @param {string} [token] @returns {Promise<any>}
 */
export async function api(path, body, token) {
  const headers = new Headers(body && { "Content-Type": "application/json" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  let response, answer;
  try {
    const method = body ? "POST" : "GET";
    response = await fetch(`/api${path}`, { method, headers, body: body && JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Refusal("offline");
  }
  if (!response.ok) throw new Refusal(answer.code);
  return answer;
}

/** 24 random hex digits. Plain HTTP has `getRandomValues`, though no `randomUUID`. */
export function randomWord() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
