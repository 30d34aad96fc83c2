import assert from "node:assert/strict";
import { test } from "node:test";
import { Socket } from "#rooms/connection/socket.js";
import { fakeLine } from "./fakes.js";

function connect(t, hello = {}) {
  const [sockets, refusals] = [fakeLine(t), []];
  const listener = { hello: () => hello, heard() {}, dropped() {}, refused: (code) => refusals.push(code) };
  const socket = new Socket("abc", listener);
  t.after(() => socket.close());
  return { socket, sockets, refusals, wait: (time) => t.mock.timers.tick(time) };
}

test("each failure doubles the wait, up to six seconds, and an answer starts over", (t) => {
  const { sockets, wait } = connect(t);
  function waitsFor(time) {
    const opened = sockets.length;
    sockets.at(-1).drop();
    wait(time - 1);
    assert.equal(sockets.length, opened);
    wait(1);
    assert.equal(sockets.length, opened + 1);
  }
  [300, 600, 1200, 2400, 4800, 6000, 6000].forEach(waitsFor);
  sockets.at(-1).say({ type: "snapshot" });
  waitsFor(300);
});

test("a quiet line is pinged, and given up only if no answer comes", (t) => {
  const { socket, sockets, wait } = connect(t);
  sockets[0].say({ type: "snapshot" });
  wait(15_000);
  assert.deepEqual(sockets[0].sent, [{ type: "ping" }]);
  sockets[0].say({ type: "pong" });
  wait(15_000);
  wait(7_999);
  assert.ok(socket.live);
  wait(1);
  assert.ok(!socket.live);
  wait(300);
  assert.equal(sockets.length, 2);
});

test("pages do not all come back at once to a server that restarts", (t) => {
  const { sockets, wait } = connect(t);
  sockets[0].drop(1012);
  wait(4_999);
  assert.equal(sockets.length, 1);
  wait(1);
  assert.equal(sockets.length, 2);
});

test("a refusal is not tried again", (t) => {
  const { sockets, refusals, wait } = connect(t);
  sockets[0].drop(4401);
  wait(60_000);
  dispatchEvent(new Event("online"));
  assert.deepEqual([sockets.length, refusals], [1, [4401]]);
});

test("the network's return ends the wait", (t) => {
  const { sockets } = connect(t);
  sockets[0].drop();
  dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 2);
});

test("a token never goes in the address", (t) => {
  const { sockets } = connect(t, { token: "secret" });
  assert.equal(sockets[0].url, "ws://127.0.0.1/ws/rooms/abc");
  sockets[0].onopen();
  assert.deepEqual(sockets[0].sent, [{ type: "hello", token: "secret" }]);
});
