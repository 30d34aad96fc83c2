// A socket that comes back by itself, and keeps each command until it is answered.

import { randomWord } from "../../api.js";

/** @import { Wire } from "../../kit/types.js" */

/** Milliseconds of silence before a ping, and of waiting for any answer before a new socket. */
const QUIET = 15_000;
const PATIENCE = 8_000;
const PATIENCE_ON_WAKING = 2_500;
const RESTARTING = 1012;
const OVERLOADED = 1013;

/**
 * @typedef {object} Listener
 * @property {() => object} hello The fields of the first frame.
 * @property {(message: Wire, first: boolean) => void} heard
 * @property {() => void} changed The line dropped, or a command began or ceased to wait.
 * @property {(code: number) => void} refused The server closed the line for good.
 */

export class Socket {
  /** The snapshot has come, and the line is thought to be alive. */
  live = false;
  /** @type {Map<string, {command: Wire, settle: (code?: string) => void}>} */
  pending = new Map();

  /** @type {WebSocket | undefined} */
  #socket;
  #url;
  #listener;
  #failures = 0;
  /** The next ping, or the next attempt to connect. */
  #timer = 0;
  #deadline = 0;
  #closing = new AbortController();

  /** @param {string} room @param {Listener} listener */
  constructor(room, listener) {
    this.#url = `${location.origin.replace("http", "ws")}/ws/rooms/${room}`;
    this.#listener = listener;
    for (const type of ["visibilitychange", "online", "pageshow"]) {
      addEventListener(type, () => this.#wake(), { signal: this.#closing.signal, capture: true });
    }
    this.#connect();
  }

  #connect() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(this.#url));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", ...this.#listener.hello() }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lost(code);
    this.#expectAnswer(PATIENCE * (1 + Math.min(this.#failures, 2)));
  }

  close() {
    this.#closing.abort();
    this.#hangUp();
  }

  /**
   * Resolves when the command is answered: with nothing, or with the code of its refusal.
   * @param {Wire} command It has an `id` only if it was sent before.
   * @returns {Promise<string | undefined>}
   */
  send(command) {
    return new Promise((settle) => {
      const id = command.id ?? randomWord();
      this.pending.set(id, { command: { ...command, id }, settle });
      this.#transmit(id);
      this.#listener.changed();
    });
  }

  /** @param {string} id */
  #transmit(id) {
    const command = this.pending.get(id)?.command;
    if (!command || !this.live) return;
    this.#socket?.send(JSON.stringify(command));
    this.#expectAnswer(PATIENCE);
  }

  /** @param {Wire} message */
  #receive(message) {
    clearTimeout(this.#deadline);
    clearTimeout(this.#timer);
    this.#deadline = 0;
    this.#timer = setTimeout(() => this.#ping(PATIENCE), QUIET);
    if (message.type === "ack" || message.type === "error") return this.#answered(message);
    const first = !this.live && message.type === "snapshot";
    if (first) {
      [this.live, this.#failures] = [true, 0];
      for (const id of this.pending.keys()) this.#transmit(id);
    }
    this.#listener.heard(message, first);
  }

  /** @param {Wire} answer */
  #answered({ id, code }) {
    if (code === "unavailable") {
      // It may have been stored after all. Under the same id, it counts once.
      setTimeout(() => this.#transmit(id), 2000);
      return;
    }
    this.pending.get(id)?.settle(code);
    this.pending.delete(id);
    this.#listener.changed();
  }

  /** @param {number} patience */
  #ping(patience) {
    this.#socket?.send('{"type":"ping"}');
    this.#expectAnswer(patience);
  }

  /** @param {number} patience */
  #expectAnswer(patience) {
    this.#deadline ||= setTimeout(() => this.#lost(), patience);
  }

  /** A phone that slept may hold a socket that died long ago. */
  #wake() {
    if (document.hidden) return;
    if (this.live) this.#ping(PATIENCE_ON_WAKING);
    else if (!this.#socket) this.#connect();
  }

  /** @param {number} [code] */
  #lost(code = 0) {
    this.#hangUp();
    if (code >= 4400) {
      this.close();
      return this.#listener.refused(code);
    }
    const backoff = Math.min(300 * 2 ** this.#failures++, 6000) * (0.5 + Math.random() / 2);
    const spread = code === RESTARTING || code === OVERLOADED ? Math.random() * 5000 : 0;
    this.#timer = setTimeout(() => this.#connect(), Math.max(backoff, spread));
    this.#listener.changed();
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
