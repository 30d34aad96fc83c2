import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "#rooms/connection/session.js";
import { merge } from "#rooms/view.js";
import { fakeLine } from "./fakes.js";

const VIEW = { room: "abc", number: 1, you: "green", status: "playing", state: { ply: 0 } };
const snapshot = (view) => ({
  type: "snapshot", view: { ...VIEW, ...view }, chat: [], log: [], me: { person: "zoe" }, now: 0,
});

function open(t, sockets, view) {
  const session = new Session("abc", {}, { changed() {}, refused() {}, shared: () => false });
  t.after(() => session.socket.close());
  sockets.at(-1).say(snapshot(view));
  return session;
}

function reconnect(t, sockets, view) {
  sockets.at(-1).drop();
  t.mock.timers.tick(300);
  sockets.at(-1).say(snapshot(view));
}

test("a patch merges objects, replaces lists, removes by null and spares the old view", () => {
  const view = { state: { ply: 1, die: 4 }, legal: [1, 2], held: true, title: "Club" };
  const before = structuredClone(view);
  const patch = { state: { ply: 2, die: null }, legal: [3], held: null, title: { a: null, b: 0 } };
  assert.deepEqual(merge(view, patch), { state: { ply: 2 }, legal: [3], title: { b: 0 } });
  assert.deepEqual(view, before);
});

test("a command without an answer is sent again under its id", async (t) => {
  const sockets = fakeLine(t);
  const answer = open(t, sockets).attempt("resign");
  reconnect(t, sockets);
  assert.deepEqual(sockets[1].sent, sockets[0].sent);
  sockets[1].say({ type: "ack", id: sockets[0].sent[0].id });
  assert.equal(await answer, undefined);
});

for (const change of [{ number: 2 }, { you: "red" }, { status: "over" }])
  test(`a command is dropped once the room has ${JSON.stringify(change)}`, async (t) => {
    const sockets = fakeLine(t);
    const answer = open(t, sockets).attempt("resign");
    reconnect(t, sockets, change);
    assert.equal(await answer, "outdated");
    assert.deepEqual(sockets[1].sent, []);
  });

test("a command that waits is not sent twice, but the same words are", async (t) => {
  const sockets = fakeLine(t);
  const session = open(t, sockets);
  session.attempt("resign");
  assert.equal(await session.attempt("resign"), "repeated");
  session.attempt("chat", { text: "Hey" });
  session.attempt("chat", { text: "Hey" });
  assert.deepEqual(sockets[0].sent.map(({ type }) => type), ["resign", "chat", "chat"]);
});

test("what the database could not take is sent again after two seconds", (t) => {
  const sockets = fakeLine(t);
  open(t, sockets).attempt("resign");
  const [command] = sockets[0].sent;
  sockets[0].say({ type: "error", id: command.id, code: "unavailable" });
  t.mock.timers.tick(2000);
  assert.deepEqual(sockets[0].sent, [command, command]);
});

test("a refused whisper goes back to its box, for the same reader", async (t) => {
  const sockets = fakeLine(t);
  const session = open(t, sockets);
  const answer = session.attempt("chat", { text: "Psst", to: "red", person: "li" });
  sockets[0].say({ type: "error", id: sockets[0].sent[0].id, code: "gone" });
  assert.equal(await answer, "gone");
  assert.deepEqual(session.draft, { text: "Psst", marks: [], audience: "li" });
});

for (const [minutes, kept] of [[9, ["resign", "chat"]], [11, ["chat"]]])
  test(`a reload after ${minutes} minutes sends ${kept}`, (t) => {
    const sockets = fakeLine(t);
    const session = open(t, sockets);
    session.attempt("resign");
    session.attempt("chat", { text: "Sorry" });
    session.socket.close();
    t.mock.timers.tick(minutes * 60_000);
    open(t, sockets);
    assert.deepEqual(sockets[1].sent.map(({ type }) => type), kept);
  });

test("the chat keeps its last 400 messages, and knows where the others are", (t) => {
  const sockets = fakeLine(t);
  const session = open(t, sockets);
  for (let seq = 1; seq <= 402; seq++) sockets[0].say({ type: "chat", message: { seq } });
  assert.deepEqual([session.chat.length, session.earlier.chat], [400, 3]);
});
