// A room as this device sees it. Several people may share the device: each has a session, and the
// page is that of the one whom the table waits for. Their secrets stay behind a curtain until they
// say that they hold the device; chat/privacy.js lowers it again.

import { api, apiOnce, clearToast, codeOf, forget, recall, remember, t, toast, unanswered } from "#platform";
import { renewPush } from "#notices/push.js";
import { witness } from "./connection/fairness.js";
import { Session } from "./connection/session.js";
import { keepInTab, tabState } from "./connection/tab-state.js";

/** @import { News, ServerMessage, View } from "./types.js" */

const CREDENTIAL_ENDED = 4401;
const OVERLOADED = 1013;
/** Milliseconds between two looks at a door that is shut. */
const KNOCK_EVERY = 5000;

export class Room {
  /** Why this browser is outside. @type {"ended" | "closed" | "removed" | undefined} */
  barred;
  /** The code of what has kept the first snapshot from coming. @type {string | undefined} */
  obstacle;
  /** A visitor who was watching has gone to the door, to give a name. */
  introducing = false;
  /** The session of the person whom the page shows. */
  session;
  /** @type {Session[]} */
  #sessions = [];
  /** The person whom the table last waited for. @type {string | undefined} */
  #awaited;
  /** The `#sitting` in which the person shown said that they held the device. */
  #confirmed = "";
  /** A socket has had an answer. */
  #reached = false;
  #render;

  /**
   * @param {string} id @param {(news: News) => void} render
   * @param {{person: string, token: string}[]} adopted Those whose keys came in the address.
   * @param {View} [outside] The page's own copy of the view, for a browser that has nobody here.
   */
  constructor(id, render, adopted, outside) {
    this.id = id;
    this.#render = render;
    const earlier = (tabState().keys ?? []).filter(({ person }) => !adopted.some((who) => who.person === person));
    const kept = [...earlier, ...adopted];
    this.session = this.#open(kept.pop() ?? {});
    if (outside && !this.session.person) this.session.view = outside;
    for (const other of kept) this.#open(other);
    setInterval(() => this.session.ended && this.#knock(), KNOCK_EVERY);
    document.addEventListener("visibilitychange", () => this.#knock());
  }

  get view() {
    return this.session.view;
  }
  get me() {
    return this.session.me;
  }
  /** This visitor has no name, and may see the game all the same. */
  get mayWatch() {
    const { me, view, barred } = this;
    return !me && !barred && !view.barred && !view.closed && view.status !== "waiting";
  }
  /** The page shows the table, and not the door. A request for a seat may have been granted unheard. */
  get inside() {
    return Boolean(this.me) || (this.mayWatch && !this.introducing && !unanswered(`/rooms/${this.id}/join`));
  }
  /** The sessions of this device's people. */
  get people() {
    return this.#sessions.filter(({ me }) => me);
  }
  /** The seats that people hold, not bots, in playing order. */
  get humanSeats() {
    const { order, seats } = this.view;
    return order.filter((seat) => seats[seat].person && !seats[seat].bot);
  }
  /** The seats played from this device, in playing order. */
  get ownSeats() {
    const own = [...(this.me?.device ?? []), ...this.people].map(({ person }) => person);
    return this.humanSeats.filter((seat) => own.includes(this.view.seats[seat].person));
  }
  /** The offers that the page shows: none behind the curtain, and none from someone muted. */
  get offers() {
    const { offers, seats } = this.view;
    const muted = (this.me?.muted ?? []).map(({ person }) => person);
    return this.curtained ? [] : offers.filter(({ from }) => !muted.includes(seats[from].person ?? ""));
  }
  /** Someone else may be holding the device: hands, whispers, offers and drafts are not shown. */
  get curtained() {
    return this.#shared && this.#confirmed !== this.#sitting;
  }
  /** The device is shared, and shows the secrets of the person who said that they held it. */
  get uncovered() {
    return this.#shared && this.#confirmed === this.#sitting;
  }
  get #shared() {
    return Boolean(this.me) && recall(this.#sharedKey, false);
  }
  get #sharedKey() {
    return `shared.${this.id}`;
  }
  /** When this changes, the device may have changed hands. */
  get #sitting() {
    return `${this.session.person} ${this.view.number} ${this.view.status} ${this.people.length}`;
  }

  /** @param {string} seat */
  nameOf = (seat) => this.session.nameOf(seat);

  /** @param {string | undefined} seat */
  allyOf = (seat) => this.session.allyOf(seat);

  /** The session that plays a seat from this device. @param {string | undefined} seat */
  at = (seat) => (seat ? this.people.find(({ view }) => view.you === seat) : undefined);

  /**
   * Show the snapshot that came with the page, without waiting for the socket's. It is for the
   * cookie's latest person, whom a private link or a token in this tab overrules.
   * @param {ServerMessage} snapshot
   */
  begin(snapshot) {
    if (!this.session.person) this.session.begin(snapshot);
  }

  /** Draw the page again. */
  refresh = () => this.#render({});

  /** Go to the door to give a name, or come back without one. @param {boolean} introducing */
  introduce(introducing) {
    this.introducing = introducing;
    this.refresh();
  }

  /** Show the page of one of `people`, behind its curtain. @param {Session} session */
  turnTo(session) {
    if (session !== this.session) {
      [this.session, this.#confirmed] = [session, ""];
      clearToast();
    }
    this.refresh();
  }

  /** One of `people` says that they hold the device. @param {Session} session */
  uncover(session) {
    if (session.ended) return;
    this.session = session;
    this.#confirmed = this.#sitting;
    if (this.people.length < 2) forget(this.#sharedKey);
    clearToast();
    this.refresh();
  }

  /** Whoever held the device is done. */
  cover() {
    this.#confirmed = "";
  }

  /**
   * Bring a new person in. False if another tab had already done so: the page then shows that one.
   * Throws a `Refusal`.
   * @param {"join" | "watch"} how @param {string} name @param {string} [seat]
   */
  async enter(how, name, seat) {
    const { view } = this;
    const wishes = { name, seat, [this.me ? "guest" : "unless_here"]: true };
    let answer;
    try {
      answer = await apiOnce(`/rooms/${this.id}/${how}`, wishes, how === "join");
    } catch (error) {
      if (codeOf(error) !== "already_here") throw error;
      this.#start(await api(`/rooms/${this.id}/me`));
      return false;
    }
    if (answer.seat) witness(view, answer.nonce);
    renewPush();
    if (!this.me) this.#start(answer);
    else if (!this.#has(answer.person)) this.#open(answer);
    return true;
  }

  /** @param {string} person */
  #has = (person) => this.#sessions.some((session) => session.person === person);

  /** @param {{person?: string, token?: string}} who */
  #open(who) {
    /** @type {Session} */
    const session = new Session(this.id, who, {
      changed: (news) => this.#changed(session, news),
      refused: (code) => this.#refused(session, code),
      shared: () => this.people.length > 1 || recall(this.#sharedKey, false),
    });
    this.#sessions.push(session);
    return session;
  }

  /** Put a new session in place of the one shown. @param {{person?: string, token?: string}} who */
  #start(who) {
    const { view } = this;
    this.#drop(this.session);
    this.session = Object.assign(this.#open(who), { view });
  }

  /** @param {Session} session */
  #drop(session) {
    session.end();
    this.#sessions = this.#sessions.filter((other) => other !== session);
    const { keys } = tabState();
    if (keys) keepInTab({ keys: keys.filter(({ person }) => person !== session.person) });
  }

  /** @param {Session} session @param {News} news */
  #changed(session, news) {
    if (session.socket.live) [this.#reached, this.obstacle] = [true, undefined];
    if (!this.#reached && session === this.session && "dropped" in news) this.#diagnose(news.dropped);
    if (!this.view) return;
    const { person, token } = session;
    const { keys = [] } = tabState();
    if (person && token && !keys.some((key) => key.token === token))
      keepInTab({ keys: [...keys, { person, token }] });
    if (this.ownSeats.length > 1 && !recall(this.#sharedKey, false))
      remember(this.#sharedKey, true);
    if (session === this.session) {
      if (this.me || (news.arrived && this.barred !== "ended")) this.barred = undefined;
      witness(this.view);
    } else if (
      person &&
      news.message?.recipient?.person === person &&
      news.message?.person !== this.session.person
    )
      toast(t("chat.private_for", session));
    this.#render(session === this.session ? news : {});
    for (const other of this.me?.device ?? []) if (!this.#has(other.person)) this.#open(other);
    this.#follow();
  }

  /** Turn to the person whom the table waits for, once their session has caught up. */
  #follow() {
    if (!this.me) return;
    const { status, state, host, proposers, you, number } = this.view;
    const own = this.ownSeats;
    const wanted =
      status === "playing" ? [state?.actor] : status === "waiting" ? [host] : (proposers ?? []);
    const session = this.at(
      own.find((seat) => wanted.includes(seat)) ?? (you ? undefined : own[0]),
    );
    if (!session) this.#awaited = undefined;
    if (!session || session.person === this.#awaited) return;
    if (session.view.number !== number || session.view.state?.ply !== state?.ply) return;
    this.#awaited = session.person;
    if (session !== this.session) this.turnTo(session);
  }

  /** No socket has opened yet: find out whether plain requests get through. @param {number} [code] */
  async #diagnose(code) {
    if (this.session.socket.failures < 2) return;
    const obstacle =
      code === OVERLOADED
        ? "unavailable"
        : await api(`/rooms/${this.id}/door`).then(() => "no_websocket", codeOf);
    if (!this.#reached) this.obstacle = obstacle;
    this.refresh();
  }

  /** From outside, look whether another tab has come in, or the door has opened. */
  async #knock() {
    const { session } = this;
    if (document.hidden || !this.view || session.person) return;
    const me = await api(`/rooms/${this.id}/me`).catch(codeOf);
    const view = session.ended && (await api(`/rooms/${this.id}/door`).catch(() => undefined));
    if (session !== this.session) return;
    if (me.person) return this.#start(me);
    if (!view) return;
    session.view = view;
    if (me === "bad_token" && !view.closed) this.#start({});
    else if (me === "bad_token") this.barred = "closed";
    this.refresh();
  }

  /** @param {Session} session @param {number} code */
  async #refused(session, code) {
    const { person } = session;
    [this.#reached, this.obstacle] = [true, undefined];
    this.#drop(session);
    if (session !== this.session) return this.refresh();
    if (this.people.length) return this.turnTo(this.people[0]);
    session.me = session.person = undefined;
    const [me, view] = await Promise.all([
      api(`/rooms/${this.id}/me`).catch(codeOf),
      // A closed room may still have a seat to offer.
      api(`/rooms/${this.id}/door`).catch(codeOf),
    ]);
    if (["no_such_room", "blocked"].includes(view) || !(view.room || session.view))
      return location.reload();
    if (view.room) session.view = view;
    const lost = code === CREDENTIAL_ENDED && person;
    this.barred = me === "removed" ? me : lost ? "ended" : "closed";
    if (lost && me !== "removed") this.#start({});
    this.refresh();
  }
}
