// As much of a browser as the client's logic needs. Node runs this before each file of tests.

import { parseHTML } from "linkedom";

const { document, Node, Element, HTMLSelectElement } = parseHTML(
  `<html lang="${process.env.PAGE_LANGUAGE ?? "en"}"><body>
    <script id="page-data"></script><div id="toasts"></div><div id="announcer"></div>
  </body></html>`,
);
const seatings = [["south", "north"]];
const usual = { static: "", game: "loufok", games: { loufok: { seatings } }, players: { south: {}, north: {} } };
document.getElementById("page-data").textContent = process.env.PAGE_DATA ?? JSON.stringify(usual);
document.hidden = false;

function storage() {
  const items = new Map();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
    clear: () => items.clear(),
  };
}

const events = new EventTarget();
Object.assign(globalThis, {
  document,
  Node,
  Element,
  HTMLSelectElement,
  location: new URL("http://127.0.0.1/"),
  localStorage: storage(),
  sessionStorage: storage(),
  addEventListener: events.addEventListener.bind(events),
  dispatchEvent: events.dispatchEvent.bind(events),
  matchMedia: () => ({ matches: true }),
});
