// This browser at a tournament: what it knows, who it is, and how it asks.

import { api, call, codeOf, pageData, recall, refusalText, remember, toast } from "#platform";

/** @import { View } from "./types.js" */

export class Session {
  /** @type {string} */
  id = pageData.tournament;
  path = `/tournaments/${this.id}`;
  /** Set before the page is first drawn. */
  view = /** @type {View} */ (/** @type {unknown} */ (undefined));
  /** @type {import("#wire.js").Entrants | undefined} */
  me;
  /** Only where cookies are blocked. The tab's history keeps it. @type {string | undefined} */
  token = history.state?.token;
  /** The requests under way. @type {Set<string>} */
  #asked = new Set();

  /** @param {() => void} refresh */
  constructor(refresh) {
    this.refresh = refresh;
  }

  /** @param {string} [fresh] A token that has just been given, in case the cookie was refused. */
  async identify(fresh) {
    for (const token of new Set([undefined, fresh ?? this.token])) {
      try {
        this.me = await api(`${this.path}/me`, undefined, token);
        this.token = token;
        history.replaceState({ token }, "");
        return this.refresh();
      } catch (error) {
        if (codeOf(error) !== "bad_token") return void setTimeout(() => this.identify(fresh), 3000);
      }
    }
    this.me = { entrants: [] };
    this.refresh();
  }

  /** Take up a private link, if the address is one. */
  async arrive() {
    const token = /^#key=([\w-]+)/.exec(location.hash)?.[1];
    const adopted = token && (await this.ask("/adopt", { token }));
    if (token) history.replaceState(history.state, "", location.pathname);
    // Once the cookie is known to work, the link ends: whoever made it may have kept it.
    if (adopted && (await api(`${this.path}/me`).catch(() => undefined)))
      await api(`${this.path}/adopt`, { token, exclusive: true }).catch(() => undefined);
    await this.identify(token);
  }

  /** Throws a `Refusal`. @param {string} path @param {object} body */
  call = (path, body, method = "POST") =>
    call(method, this.path + path, body, this.token).catch((error) => {
      if (codeOf(error) === "bad_token" && path !== "/adopt") this.identify();
      throw error;
    });

  /**
   * Gives nothing after a refusal, which it tells, or if the same request is under way.
   * @param {string} path @param {object} [body] @param {string} [method]
   * @param {(text: string) => void} [complain]
   */
  async ask(path, body = {}, method = "POST", complain = toast) {
    if (this.#asked.has(path)) return undefined;
    this.#asked.add(path);
    this.refresh();
    try {
      return await this.call(path, body, method);
    } catch (error) {
      complain(refusalText(error));
      return undefined;
    } finally {
      this.#asked.delete(path);
      this.refresh();
    }
  }

  /** @param {string} path */
  isAsking = (path) => this.#asked.has(path);

  /** The table where one of this browser's entrants still plays. */
  get table() {
    const { tables, standings } = this.view;
    const own = standings.filter(
      (row) => !row.withdrawn && this.me?.entrants.includes(row.entrant),
    );
    return tables.find(
      ({ places, seats }) =>
        !places && own.some((row) => Object.values(seats).includes(row.entrant)),
    );
  }

  /** @param {string} path */
  withKey = (path) => (this.token ? `${path}#key=${this.token}` : path);

  /**
   * Go to the table once a round, so that whoever comes back to the standings can stay. A hidden
   * tab waits, since arriving starts the player's clock.
   */
  async goToTable() {
    const [room, key] = [this.table?.room, `seated.${this.id}`];
    const busy = document.hidden || document.querySelector("dialog[open]");
    if (!room || busy || recall(key, "") === room) return;
    remember(key, room);
    // The standings may be a second behind a game that has just ended.
    const found = await api(`/rooms/${room}`).catch(() => undefined);
    if (found?.status !== "over") location.assign(this.withKey(`/r/${room}`));
  }
}
