import assert from "node:assert/strict";
import { test } from "node:test";
import { journey as walk } from "#games/groove/animations.js";
import { journey as leg } from "#games/loufok/animations.js";
import { choices, complete, movedOn, nearest } from "#games/scene.js";
import { towards } from "#games/stage.js";

const LEGAL = [{ type: "roll" }, { type: "move", pawn: "green1", to: "e3" }];

test("a pawn follows its preview's path, and flies until there is one", () => {
  const now = { scene: { state: { pawns: { green1: "e1" } } }, layout: { along: (_, path) => path } };
  const path = ["e1", "e2", "e3"];
  assert.deepEqual(walk(now, LEGAL[1], { path }), { piece: "green1", path, flies: false });
  assert.deepEqual(walk(now, LEGAL[1], {}), { piece: "green1", path: ["e1", "e3"], flies: true });
  assert.equal(walk(now, LEGAL[0], {}), undefined);
});

test("a Loufok steps on each square of its leg", () => {
  const spot = (name) => ({ a1: [0, 0], c3: [200, -200] })[name];
  const now = { scene: { state: { pieces: { south1: "a1" } } }, layout: { spot } };
  assert.deepEqual(leg(now, { piece: "south1", to: "c3" }).path, [[0, 0], [100, -100], [200, -200]]);
});

test("each action keeps its own preview, and none is offered while one waits", () => {
  const scene = { state: { ply: 0 }, legal: LEGAL, guide: { previews: [{}, { risk: 2 }] } };
  assert.deepEqual(choices(complete(scene), "move"), [{ action: LEGAL[1], preview: { risk: 2 } }]);
  assert.deepEqual(choices(complete({ ...scene, pending: LEGAL[0] }), "move"), []);
});

test("a move that was taken back leaves no trail", () => {
  const past = [{ type: "move" }, { type: "take_back" }, { type: "roll" }];
  assert.deepEqual(complete({ state: {}, past }).past, [{ type: "roll" }]);
});

test("a half-made choice outlives a note, and not a move", () => {
  const scene = { state: { ply: 1 }, legal: LEGAL };
  assert.ok(!movedOn({ ...scene, note: { text: "Hi" } }, scene));
  assert.ok(movedOn({ ...scene, state: { ply: 2 } }, scene));
});

test("a tap takes the nearest target within reach, and an arrow prefers its own line", () => {
  const [here, aslant, ahead] = [[0, 0], [100, 100], [200, 0]].map((at) => ({ at }));
  const all = [here, aslant, ahead];
  assert.equal(nearest(all, ({ at }) => at, [150, 20], 78), ahead);
  assert.equal(nearest(all, ({ at }) => at, [100, -50], 78), undefined);
  assert.equal(towards(all, here, [1, 0]), ahead);
  assert.equal(towards(all, here, [-1, 0]), undefined);
});
