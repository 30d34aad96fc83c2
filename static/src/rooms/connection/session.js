// One person in a room: all that the server has told them, and all that they have drafted or sent.
// Nothing acts but through a session, so whatever holds one can never act for someone else.

import { api, errorText, personName, randomWord, sameJson, toast } from "#platform";
import { allyAt, merge, nameAt } from "../view.js";
import { witness } from "./fairness.js";
import { keepUnanswered, occasionOf, takeUnanswered } from "./outbox.js";
import { restartText, Socket } from "./socket.js";

/** @import { Command, Commands, Draft, Me, Message, News, ServerMessage, Step, View } from "../types.js" */
/** @import { Ack } from "#wire.js" */
/** @import { Unanswered } from "./outbox.js" */

const MESSAGES_KEPT = 400;
const LAST_SEQ = 2 ** 31 - 1;
const WITH_NONCE = ["sit", "start", "ready"];

/** What a command asks, whichever copy it is. @param {Command} command */
const gist = (command) => JSON.stringify({ ...command, id: undefined, nonce: undefined });

export class Session {
  /** Set before the page is first drawn. */
  view = /** @type {View} */ (/** @type {unknown} */ (undefined));
  /** @type {Me | undefined} */
  me;
  /** @type {Message[]} */
  chat = [];
  /** @type {Step[]} */
  log = [];
  /**
   * Where to ask for what came before `chat` and `log`, if the server has more.
   * @type {{chat?: number, log?: number}}
   */
  earlier = {};
  /** The message being written. @type {Draft} */
  draft = { text: "", marks: [] };
  /**
   * Given only when the cookie has failed: a `revoke` keeps the credential in use, and no other.
   * @type {string | undefined}
   */
  token;
  /** The person has left, or is no longer this device's. */
  ended = false;

  #room;
  /** Without a name, this browser is not counted among the spectators. */
  #atDoor = true;
  #listener;
  /** @type {Map<string | undefined, Unanswered & {settle: (code?: string) => void}>} */
  #pending = new Map();
  /** The server's time, less the page's monotonic clock. */
  #epoch = 0;
  #messagesKept = MESSAGES_KEPT;
  /** The latest `read`, until it is answered. @type {{id: string, settle: (ack?: Ack) => void} | undefined} */
  #reading;

  /**
   * @param {string} room
   * @param {{person?: string, token?: string}} who By default, the cookie's latest person, or
   *   nobody.
   * @param {{changed: (news: News) => void, refused: (code: number) => void,
   *   shared: () => boolean}} listener
   */
  constructor(room, who, listener) {
    this.person = who.person;
    this.#room = room;
    this.#listener = listener;
    this.socket = this.#connect(who.token);
  }

  /** Someone else plays from this device, or may still be holding it. */
  get shared() {
    return this.#listener.shared();
  }

  /** @param {string} [spareToken] @returns {Socket} */
  #connect(spareToken) {
    return new Socket(this.#room, {
      hello: () => ({ door: this.#atDoor, person: this.person, token: this.token }),
      heard: (message, first) => this.#hear(message, first),
      dropped: (code) => this.#listener.changed({ dropped: code }),
      refused: (code) => {
        if (this.me || !spareToken) return this.#listener.refused(code);
        this.token = spareToken;
        this.socket = this.#connect();
      },
    });
  }

  /** Start from a snapshot that came by another way. Commands wait for the socket. @param {ServerMessage} snapshot */
  begin(snapshot) {
    this.#hear(snapshot, true);
  }

  /** Tell the server whether a visitor who has no name is watching. @param {boolean} watching */
  setWatching(watching) {
    if (this.person || this.ended || this.#atDoor !== watching) return;
    this.#atDoor = !watching;
    this.socket.renew();
  }

  end() {
    this.ended = true;
    this.socket.close();
    for (const id of this.#pending.keys()) this.#settle(id, "outdated");
  }

  get name() {
    return personName(this.me ?? {});
  }
  get hosting() {
    const { you, host, organiser } = this.view;
    return organiser ? organiser.person === this.person : Boolean(you) && you === host;
  }
  /** The host, and not for a while only: a temporary one can just keep the game going. */
  get ruling() {
    return this.hosting && !this.view.temporary_host;
  }
  /** The host's name, whether or not they have a seat. */
  get hostName() {
    const { host, organiser } = this.view;
    return organiser ? personName(organiser) : host && this.nameOf(host);
  }
  /** The server's time. Setting the device's clock does not move it. */
  get now() {
    return this.#epoch + performance.now();
  }
  /** The commands that have had no answer yet. */
  get waiting() {
    return [...this.#pending.values()].map(({ command }) => command);
  }

  /** @param {string} seat */
  nameOf = (seat) => nameAt(this.view, seat);

  /** @param {string | undefined} seat */
  allyOf = (seat) => allyAt(this.view, seat);

  /**
   * Gives the code of the refusal, if there is one. Asked again while it waits, it is sent once.
   * @template {keyof Commands} T
   * @param {T} type @param {Commands[T]} [fields] @returns {Promise<string | undefined>}
   */
  async attempt(type, fields) {
    const { view } = this;
    const nonce = WITH_NONCE.includes(type) ? randomWord() : undefined;
    const command = /** @type {Command} */ ({ type, ...fields, nonce, id: randomWord() });
    const typed = command.type === "chat" && command.text;
    if (!typed && this.waiting.map(gist).at(-1) === gist(command)) return "repeated";
    const code = await this.#queue({ command, occasion: occasionOf(command, view) });
    if (nonce && !code) witness(view, nonce);
    return code;
  }

  /**
   * Send a command, and tell the player if it is refused. True once it is stored.
   * @template {keyof Commands} T
   * @param {T} type @param {Commands[T]} [fields]
   */
  async send(type, fields) {
    const code = await this.attempt(type, fields);
    this.#complain(code);
    return !code;
  }

  /** What a line would mean if it were sent. @param {string} text @param {string} to @returns {Promise<Ack | undefined>} */
  read(text, to) {
    return new Promise((settle) => {
      this.#reading = { id: randomWord(), settle };
      if (this.socket.live) this.socket.send({ type: "read", id: this.#reading.id, text, to });
      else settle(undefined);
    });
  }

  /**
   * One of the room's HTTP routes, as this person.
   * @param {string} route @param {{body?: object, before?: number}} [request]
   */
  ask(route, { body, before } = {}) {
    const query = Object.entries({ person: this.person, before })
      .filter(([, value]) => value !== undefined)
      .map((pair) => pair.join("="));
    return api(`/rooms/${this.#room}/${route}?${query.join("&")}`, body, this.token);
  }

  /** Add a page of what came before the first message or step. @param {"chat" | "log"} list */
  async loadEarlier(list) {
    const [before, held] = [this.earlier[list], this[list][0]];
    const page = await this.ask(list, { before });
    if (this.earlier[list] !== before || this[list][0] !== held) return;
    if (list === "chat") {
      this.chat = [...page.chat, ...this.chat];
      this.#messagesKept += page.chat.length;
    } else this.log = [...page.log, ...this.log];
    this.earlier[list] = page.earlier && (page.before ?? page.log[0].ply);
    this.#listener.changed({});
  }

  /** @param {string} [code] */
  #complain(code) {
    if (code && code !== "repeated" && !this.ended) toast(errorText(code));
  }

  /** @param {Unanswered} unanswered @returns {Promise<string | undefined>} */
  #queue(unanswered) {
    return new Promise((settle) => {
      if (this.ended) return settle("outdated");
      this.#pending.set(unanswered.command.id, { ...unanswered, settle });
      this.#keep();
      this.#transmit(unanswered.command.id);
      this.#listener.changed({});
    });
  }

  /** @param {string | undefined} id */
  #transmit(id) {
    const waiting = this.#pending.get(id);
    if (!waiting || !this.socket.live) return;
    const { command, occasion } = waiting;
    if (occasion === occasionOf(command, this.view)) this.socket.send(command);
    else this.#settle(id, "outdated");
  }

  /** @param {string | undefined} id @param {string} [code] */
  #settle(id, code) {
    const waiting = this.#pending.get(id);
    if (!waiting) return;
    const { command, settle } = waiting;
    this.#pending.delete(id);
    this.#keep();
    // A message that was refused goes back to its box, for the same audience.
    if (
      code &&
      command.type === "chat" &&
      !command.phrase &&
      !this.draft.text &&
      !this.draft.marks.length
    ) {
      const { text = "", marks = [], person, to } = command;
      this.draft = { text, marks, audience: person ?? to };
    }
    settle(code);
  }

  #keep() {
    if (this.me) keepUnanswered(this.#room, this.me.person, [...this.#pending.values()]);
  }

  /** A move's own update comes just before its ack, which leaves nothing to draw. @param {string} id */
  #isShown(id) {
    const command = this.#pending.get(id)?.command;
    return command?.type === "act" && command.ply !== this.view.state?.ply;
  }

  /** @param {ServerMessage} message @param {boolean} arrived */
  #hear(message, arrived) {
    if (message.type === "pong") return;
    if (message.type === "restart") return toast(restartText(message.at));
    if ("id" in message && this.#reading && message.id === this.#reading.id)
      return this.#reading.settle(message.type === "ack" ? message : undefined);
    if (message.type === "ack" && !this.#pending.has(message.id)) return;
    if (message.type === "ack" && this.#isShown(message.id)) return this.#settle(message.id);
    const known = this.me;
    const news = this.#learn(message);
    if (arrived) for (const id of [...this.#pending.keys()]) this.#transmit(id);
    const left = !known && this.me ? takeUnanswered(this.#room, this.me.person) : [];
    this.#listener.changed({ ...news, arrived });
    for (const each of left) this.#queue(each).then((code) => this.#complain(code));
  }

  /** @param {ServerMessage} message @returns {News} */
  #learn(message) {
    switch (message.type) {
      case "snapshot":
        ({ view: this.view, me: this.me, chat: this.chat, log: this.log } = message);
        this.earlier = {
          chat: message.earlier_chat ? (this.chat[0]?.seq ?? LAST_SEQ) : undefined,
          log: message.log_from,
        };
        this.person = this.me?.person;
        this.#epoch = message.now - performance.now();
        break;
      case "chat":
        this.chat = [...this.chat, message.message];
        if (this.chat.length > this.#messagesKept) {
          this.chat = this.chat.slice(1);
          this.earlier.chat = this.chat[0].seq;
        }
        return { message: message.message };
      case "update": {
        const { patch, events = [] } = message;
        this.view = merge(this.view, patch);
        const step = { ply: this.view.state?.ply, events };
        if (!this.view.state) [this.log, this.earlier.log] = [[], undefined];
        else if (events.length && !sameJson(this.log.at(-1), step))
          this.log = [...this.log, step];
        return { events };
      }
      case "ack":
        this.#settle(message.id);
        break;
      case "error":
        // It may have been stored after all. Under the same id, it counts once.
        if (message.code === "unavailable") setTimeout(() => this.#transmit(message.id), 2000);
        else this.#settle(message.id, message.code);
    }
    return {};
  }
}
