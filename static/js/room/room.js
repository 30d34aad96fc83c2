// A room as this device sees it. Several people may share the device: each has a connection, so
// that all are shown as present, and the page is that of the one whom the table waits for.

import { api, randomWord } from "../api.js";
import { errorText, personName, seatName } from "../texts.js";
import { toast } from "../widgets.js";
import { keepNonce, witness } from "./connection/fairness.js";
import { Session } from "./connection/session.js";

/** @import { Wire } from "../kit/types.js" */
/** @import { News, View } from "./types.js" */

const CREDENTIAL_ENDED = 4401;
const CLOSED = 4403;
const WITH_NONCE = ["sit", "start", "ready"];

export class Room {
  /** Why this browser is outside: `ended` or `closed`. @type {string | undefined} */
  barred;
  /** @type {Session[]} */
  #sessions = [];
  #active;
  /** The person whom the table last waited for. @type {string | undefined} */
  #awaited;
  #render;

  /**
   * @param {string} id @param {(news: News) => void} render
   * @param {{person?: string, token?: string}} [who]
   */
  constructor(id, render, who = {}) {
    this.id = id;
    this.#render = render;
    this.#active = this.#open(who);
  }

  /** Set before the first `render`. */
  get view() {
    return /** @type {View} */ (this.#active.view);
  }
  get me() {
    return this.#active.me;
  }
  /** This browser has a person here, even if their snapshot is still to come. */
  get named() {
    return Boolean(this.#active.person);
  }
  get chat() {
    return this.#active.chat;
  }
  get log() {
    return this.#active.log;
  }
  get live() {
    return this.#active.line.live;
  }
  get waiting() {
    return this.#active.line.pending.size > 0;
  }
  /** The texts of the messages that wait for the line to come back. @returns {string[]} */
  get unsent() {
    const commands = this.live ? [] : [...this.#active.line.pending.values()];
    return commands.map(({ command }) => command.text).filter(Boolean);
  }
  get hosting() {
    return Boolean(this.view.you) && this.view.you === this.view.host;
  }
  /** The server's time. */
  get now() {
    return Date.now() + this.#active.skew;
  }
  /** The seats that people hold, not bots, in playing order. */
  get humanSeats() {
    const { order, seats } = this.view;
    return order.filter((seat) => seats[seat].person && !seats[seat].bot);
  }
  /** The seats played from this device, in playing order. */
  get ownSeats() {
    return this.view.order.filter((seat) =>
      this.me?.device.some(({ person }) => person === this.view.seats[seat].person),
    );
  }

  /** Who sits there, or else the seat's colour. @param {string} seat */
  nameOf = (seat) =>
    this.view.seats[seat]?.person ? personName(this.view.seats[seat], seat) : seatName(seat);

  /** @param {string | undefined} seat */
  allyOf = (seat) =>
    this.view.alliances
      .find((pair) => seat && pair.includes(seat))
      ?.find((other) => other !== seat);

  /** Draw the page again. */
  refresh = () => this.view && this.#render({});

  /**
   * Gives the code of the refusal, if there is one.
   * @param {string} type @param {Wire} [fields] @param {string} [seat] Another of `ownSeats`.
   */
  async attempt(type, fields = {}, seat) {
    const session = this.#at(seat) ?? this.#active;
    const { view } = session;
    const nonce = WITH_NONCE.includes(type) ? randomWord() : undefined;
    if (view && nonce) keepNonce(view);
    const code = await session.line.send({ type, ...fields, nonce });
    if (view && nonce && !code) keepNonce(view, { seat: fields.seat ?? view.you, nonce });
    return code;
  }

  /**
   * Send a command, and tell the player if it is refused. True once it is stored.
   * @param {string} type @param {Wire} [fields] @param {string} [seat]
   */
  async send(type, fields, seat) {
    const code = await this.attempt(type, fields, seat);
    if (code) toast(errorText(code));
    return !code;
  }

  /**
   * One of the room's HTTP routes, as the person shown.
   * @param {string} route
   * @param {object} [body]
   */
  ask(route, body) {
    const { person, token } = this.#active;
    return api(`/rooms/${this.id}/${route}${person ? `?person=${person}` : ""}`, body, token);
  }

  /**
   * Bring a new person in. Throws a `Refusal`.
   * @param {"join" | "watch"} how
   * @param {string} name
   * @param {string} [seat]
   */
  async enter(how, name, seat) {
    const [view, nonce] = [this.view, randomWord()];
    const answer = await api(`/rooms/${this.id}/${how}`, { name, seat, nonce });
    if (answer.seat) keepNonce(view, { seat: answer.seat, nonce });
    if (this.me) return;
    const stranger = this.#active;
    this.#drop(stranger);
    this.#active = Object.assign(this.#open(answer), { view: stranger.view });
  }

  /** Show the page of another of `ownSeats`. @param {string} seat */
  playAs(seat) {
    this.#active = this.#at(seat) ?? this.#active;
    this.refresh();
  }

  /** @param {string} [seat] */
  #at(seat) {
    return seat ? this.#sessions.find(({ view }) => view?.you === seat) : undefined;
  }

  /** @param {{person?: string, token?: string}} who */
  #open(who) {
    /** @type {Session} */
    const session = new Session(this.id, who, {
      changed: (news) => this.#changed(session, news),
      refused: (code) => this.#refused(session, code),
    });
    this.#sessions.push(session);
    return session;
  }

  /** @param {Session} session */
  #drop(session) {
    session.line.close();
    this.#sessions = this.#sessions.filter((other) => other !== session);
  }

  /** @param {Session} session @param {News} news */
  #changed(session, news) {
    if (news.refusal) toast(errorText(news.refusal));
    if (!this.view) return;
    if (session === this.#active) {
      if (this.me) this.barred = undefined;
      witness(this.view, this.me && this.ownSeats);
      this.#render(news);
    }
    for (const seat of this.ownSeats) {
      const { person } = this.view.seats[seat];
      if (!this.#sessions.some((other) => other.person === person)) this.#open({ person });
    }
    this.#follow();
  }

  /** Turn to the person whom the table waits for, once their connection has caught up. */
  #follow() {
    const { status, state, host, proposers, you, number } = this.view;
    const own = this.ownSeats;
    const wanted =
      status === "playing" ? [state?.actor] : status === "waiting" ? [host] : (proposers ?? []);
    const session = this.#at(
      own.find((seat) => wanted.includes(seat)) ?? (you ? undefined : own[0]),
    );
    if (!session) this.#awaited = undefined;
    if (!session || session.person === this.#awaited) return;
    if (session.view?.number !== number || session.view.state?.ply !== state?.ply) return;
    this.#awaited = session.person;
    if (session === this.#active) return;
    this.#active = session;
    this.refresh();
  }

  /** @param {Session} session @param {number} code */
  async #refused(session, code) {
    this.#drop(session);
    if (session !== this.#active) return;
    const other = this.#sessions.find(({ me }) => me);
    if (other) {
      this.#active = other;
      return this.refresh();
    }
    const { person } = session;
    session.me = session.person = undefined;
    if (code === CREDENTIAL_ENDED && person) {
      this.barred = "ended";
      this.#active = Object.assign(this.#open({}), { view: session.view });
      return;
    }
    // A closed room may still have a seat to offer.
    session.view = await api(`/rooms/${this.id}`).catch(() => undefined);
    this.barred = code === CLOSED ? "closed" : "ended";
    if (session.view) this.refresh();
    else location.reload();
  }
}
