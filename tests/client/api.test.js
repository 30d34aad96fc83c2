import assert from "node:assert/strict";
import { test } from "node:test";
import { apiOnce, unanswered } from "#platform";

/** Each answer is a response, or none for a line that is down. Gives the keys that were sent. */
function answering(...answers) {
  const keys = [];
  globalThis.fetch = async (_, { headers }) => {
    keys.push(headers["Idempotency-Key"]);
    return answers.shift() ?? Promise.reject(new TypeError());
  };
  return keys;
}

test("a join is tried again under one key, even later, until it is answered", async () => {
  const keys = answering(undefined, undefined, Response.json({ seat: "red" }));
  await assert.rejects(apiOnce("/join", { name: "Li" }), { code: "offline" });
  assert.equal((await apiOnce("/join", { name: "Li" })).seat, "red");
  assert.deepEqual([keys.length, new Set(keys).size, unanswered("/join")], [3, 1, undefined]);
});

test("other wishes get another key", async () => {
  const keys = answering();
  for (const name of ["Li", "Noor"]) await assert.rejects(apiOnce("/watch", { name }));
  assert.equal(new Set(keys).size, 2);
});

test("a plain refusal is final", async () => {
  const keys = answering(Response.json({ code: "room_full" }, { status: 409 }));
  await assert.rejects(apiOnce("/full", { name: "Li" }), { code: "room_full" });
  assert.deepEqual([keys.length, unanswered("/full")], [1, undefined]);
});
