import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

const [listeners, shown] = [{}, new Set()];
/** Like Safari's, it replaces nothing by itself. */
const registration = {
  getNotifications: async () => [...shown],
  async showNotification(title, { tag, data }) {
    const notification = { title, tag, data, close: () => shown.delete(notification) };
    shown.add(notification);
  },
};
globalThis.self = { registration, addEventListener: (type, listener) => (listeners[type] = listener) };
await import("#notices/service-worker.js");

const push = (text) =>
  new Promise((waitUntil) => listeners.push({ data: { json: () => JSON.parse(text) }, waitUntil }));

beforeEach(() => shown.clear());

test("a push replaces its room's last", async () => {
  for (const title of ["a1", "b1", "a2"]) await push(JSON.stringify({ title, tag: title[0] }));
  assert.deepEqual([...shown].map(({ title }) => title), ["b1", "a2"]);
});

test("a push that can't be read is shown all the same", async () => {
  await push("not JSON");
  assert.deepEqual([...shown].map(({ title, data }) => [title, data.url]), [["Tablée", "/"]]);
});
