// A server's side of sockets and texts, and a clock that a test moves.

import { loadTexts } from "#platform";

/** Gives the list of the sockets that the page opens, and stops time. */
export function fakeLine({ mock }) {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  mock.method(performance, "now", () => Date.now());
  mock.method(Math, "random", () => 1);
  localStorage.clear();
  sessionStorage.clear();
  const sockets = [];
  globalThis.WebSocket = class {
    sent = [];
    constructor(url) {
      this.url = url;
      sockets.push(this);
    }
    send = (frame) => this.sent.push(JSON.parse(frame));
    close() {}
    say = (message) => this.onmessage({ data: JSON.stringify(message) });
    drop = (code = 1006) => this.onclose({ code });
  };
  return sockets;
}

/** @param {Record<string, string | string[]>} texts @param {(n: number) => number} plural */
export function useTexts(texts, plural = (n) => Number(n !== 1)) {
  const plurals = Array.from({ length: 200 }, (_, n) => plural(n)).join("");
  globalThis.fetch = async () => Response.json({ plurals, texts });
  return loadTexts("any");
}
