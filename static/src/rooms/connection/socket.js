// A socket that comes back by itself, and notices when it has died in silence.

import { language, t } from "#platform";

/** @import { ServerMessage } from "../types.js" */

/** Milliseconds of silence before a ping, and of waiting for any answer before a new socket. */
const QUIET = 15_000;
const PATIENCE = 8_000;
const PATIENCE_ON_WAKING = 2_500;
const RESTARTING = 1012;
const OVERLOADED = 1013;

/** It changes when the device's clock is set, or when a sleep stops the monotonic one. */
const clockGap = () => Date.now() - performance.now();

/** The operator's notice. @param {number} at */
export const restartText = (at) =>
  t("ui.restart", { time: new Date(at).toLocaleTimeString(language, { timeStyle: "short" }) });

/**
 * @typedef {object} Listener
 * @property {() => Record<string, unknown>} hello The fields of the hello.
 * @property {(message: ServerMessage, first: boolean) => void} heard
 * @property {(code: number) => void} dropped It will try again.
 * @property {(code: number) => void} refused The server closed it for good.
 */

export class Socket {
  /** The snapshot has come, and the socket is thought to be alive. */
  live = false;
  /** The attempts that failed since the last snapshot. */
  failures = 0;

  /** @type {WebSocket | undefined} */
  #socket;
  #url;
  #listener;
  /** The next ping, or the next attempt to connect. */
  #timer = 0;
  #deadline = 0;
  #gap = 0;
  /** What the server last heard of the page. It sends notices to someone whose page is hidden. */
  #hidden = false;
  #closing = new AbortController();

  /** @param {string} id @param {Listener} listener @param {"rooms" | "tournaments"} [kind] */
  constructor(id, listener, kind = "rooms") {
    this.#url = `${location.origin.replace("http", "ws")}/ws/${kind}/${id}`;
    this.#listener = listener;
    for (const type of ["visibilitychange", "online", "pageshow"]) {
      addEventListener(type, () => this.#wake(), { signal: this.#closing.signal, capture: true });
    }
    this.#connect();
  }

  #connect() {
    this.#hangUp();
    this.#gap = clockGap();
    const fields = this.#listener.hello();
    this.#hidden = document.hidden;
    const hello = JSON.stringify({ type: "hello", ...fields, hidden: this.#hidden || undefined });
    // In the address it saves a round trip, but a token must stay out of proxies' logs.
    const query = fields.token ? "" : `?hello=${encodeURIComponent(hello)}`;
    const socket = (this.#socket = new WebSocket(this.#url + query));
    if (!query) socket.onopen = () => socket.send(hello);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lost(code);
    this.#expectAnswer(PATIENCE * (1 + Math.min(this.failures, 2)));
  }

  /** Start again, with what the hello says now. */
  renew() {
    this.#connect();
  }

  close() {
    this.#closing.abort();
    this.#hangUp();
  }

  /** A frame that the server answers. It is lost unless the socket is live. @param {object} frame */
  send(frame, patience = PATIENCE) {
    if (!this.live) return;
    this.#socket?.send(JSON.stringify(frame));
    this.#expectAnswer(patience);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    clearTimeout(this.#timer);
    this.#deadline = 0;
    this.#timer = setTimeout(() => this.#ping(), QUIET);
    const first = !this.live && message.type !== "pong";
    if (first) [this.live, this.failures] = [true, 0];
    if (first && this.#hidden !== document.hidden) this.#ping();
    this.#listener.heard(message, first);
  }

  /** @param {number} [patience] */
  #ping(patience) {
    const hidden = document.hidden === this.#hidden ? undefined : document.hidden;
    if (this.live) this.#hidden = document.hidden;
    this.send({ type: "ping", hidden }, patience);
  }

  /** @param {number} patience */
  #expectAnswer(patience) {
    this.#deadline ||= setTimeout(() => this.#lost(), patience);
  }

  /** A phone that slept may hold a socket that died long ago, and has lost the server's time. */
  #wake() {
    if (document.hidden) return this.#ping();
    if (!this.#socket || Math.abs(clockGap() - this.#gap) > 2000) this.#connect();
    else this.#ping(PATIENCE_ON_WAKING);
  }

  /** @param {number} [code] */
  #lost(code = 0) {
    this.#hangUp();
    if (code >= 4400) {
      this.close();
      return this.#listener.refused(code);
    }
    const backoff = Math.min(300 * 2 ** this.failures++, 6000) * (0.5 + Math.random() / 2);
    const spread = code === RESTARTING || code === OVERLOADED ? Math.random() * 5000 : 0;
    this.#timer = setTimeout(() => this.#connect(), Math.max(backoff, spread));
    this.#listener.dropped(code);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    clearTimeout(this.#deadline);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    [this.#socket, this.#deadline, this.live] = [undefined, 0, false];
  }
}
