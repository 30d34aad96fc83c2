// The HTTP side of the protocol.

import { bytesToHex } from "@noble/hashes/utils.js";
import { forget, recall, remember } from "./storage.js";

/** Milliseconds that a request which makes a person waits for its answer, and its tries. */
const PATIENCE = 8_000;
const TRIES = 2;
/** The server remembers an `Idempotency-Key` for this long. */
const KEY_LIFE = 10 * 60_000;
/** After these, the server may or may not have done what was asked. */
const DOUBTFUL = ["offline", "no_answer", "unavailable"];

/** A refusal. Its code is `offline` or `no_answer` when the server said nothing. */
export class Refusal extends Error {
  /** @param {string} code @param {Record<string, any>} [fault] What is wrong with a file. */
  constructor(code, fault) {
    super(code);
    this.code = code;
    this.fault = fault;
  }
}

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.code : "unknown");

/**
 * @param {string} path @param {object | undefined} body @param {Record<string, string>} headers
 * @param {AbortSignal} [signal] @param {string} [method] @returns {Promise<any>}
 */
async function request(path, body, headers, signal, method = body ? "POST" : "GET") {
  if (body) headers["Content-Type"] = "application/json";
  const sent = body instanceof ArrayBuffer ? body : JSON.stringify(body);
  let response, answer;
  try {
    response = await fetch(`/api${path}`, { method, body: sent, headers, signal });
    answer = response.status === 204 ? {} : await response.json();
  } catch {
    throw new Refusal(signal?.aborted ? "no_answer" : "offline");
  }
  if (!response.ok) throw new Refusal(answer.code, answer.fault);
  return answer;
}

/**
 * A GET, or with a body a POST. Throws a `Refusal`.
 * @param {string} path @param {object} [body] @param {string} [token]
 */
export const api = (path, body, token) => call(body ? "POST" : "GET", path, body, token);

/**
 * A request by any method. Throws a `Refusal`.
 * @param {string} method @param {string} path @param {object} [body] @param {string} [token]
 */
export const call = (method, path, body, token) =>
  request(path, body, token ? { Authorization: `Bearer ${token}` } : {}, undefined, method);

/** More than the server takes, which it then says. */
const TOO_LONG = 20_000;

/** Post a file's bytes as they are. Throws a `Refusal`. @param {string} path @param {Blob} file */
export const upload = async (path, file) => api(path, await file.slice(0, TOO_LONG).arrayBuffer());

/**
 * The last request to `path` that made a person, if its answer never came.
 * @param {string} path
 * @returns {{wishes: Record<string, any>, key: string, nonce: string} | undefined}
 */
export function unanswered(path) {
  const kept = recall(`unanswered.${path}`, /** @type {any} */ (undefined));
  return kept && Date.now() - kept.at < KEY_LIFE ? kept : undefined;
}

/**
 * Create, join or watch. Until an answer comes, the same wishes go under the same key, even after
 * a reload, and so make one person. Throws a `Refusal`.
 * @param {string} path @param {object} wishes
 * @param {boolean} [withNonce] Add a share of the dice, and give it back with the answer.
 */
export async function apiOnce(path, wishes, withNonce = false) {
  const earlier = unanswered(path);
  const again = earlier && JSON.stringify(earlier.wishes) === JSON.stringify(wishes);
  const { key, nonce } = again ? earlier : { key: randomWord(), nonce: randomWord() };
  const body = withNonce ? { ...wishes, nonce } : wishes;
  remember(`unanswered.${path}`, { wishes, key, nonce, at: Date.now() });
  for (let left = TRIES - 1; ; left--) {
    const waiting = new AbortController();
    const timer = setTimeout(() => waiting.abort(), PATIENCE);
    try {
      const answer = await request(path, body, { "Idempotency-Key": key }, waiting.signal);
      forget(`unanswered.${path}`);
      return { ...answer, nonce };
    } catch (error) {
      const doubtful = DOUBTFUL.includes(codeOf(error));
      if (!doubtful) forget(`unanswered.${path}`);
      if (!doubtful || !left) throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}

/** 24 random hex digits. Plain HTTP has `getRandomValues`, though no `randomUUID`. */
export const randomWord = () => bytesToHex(crypto.getRandomValues(new Uint8Array(12)));
