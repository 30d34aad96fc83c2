import assert from "node:assert/strict";
import { test } from "node:test";
import { decisive } from "#replays/analysis.js";
import { points } from "#replays/cards.js";
import { usualRange } from "#replays/dice.js";
import { shares } from "#replays/players.js";

test("a loss is rounded as its cost is", () => {
  assert.deepEqual([0.125, -0.125, -0.001].map(points), ["+13", "−13", "0"]);
});

test("shares add up", () => {
  for (let n = 0; n <= 1000; n++) {
    const { south, north } = shares({ south: n / 1000, north: (1000 - n) / 1000 });
    assert.ok(Math.abs(south + north - 1) < 1e-9 && Math.abs(south - n / 1000) < 0.0051, `${n}`);
  }
});

test("a win is put down to the winner's larger edge", () => {
  const judged = [[0.4, 0.1], [-0.2, 0.5], [0.3, 0.2], [0.01, -0.3]].map(([luck, skill]) =>
    decisive({ a: { luck: luck / 2, skill: skill - 1 }, b: { luck: -luck / 2, skill: -1 } }, "a"),
  );
  assert.deepEqual(judged, ["luck", "skill", "both", "neither"]);
});

test("a face's usual range leaves one chance in forty on either side, by exact counting", () => {
  for (const rolls of [1n, 6n, 53n, 600n]) {
    const ways = [5n ** rolls];
    for (let n = 0n; n < rolls; n++) ways.push((ways.at(-1) * (rolls - n)) / (5n * (n + 1n)));
    const rare = (from, to) => 40n * ways.slice(from, to).reduce((a, b) => a + b, 0n) <= 6n ** rolls;
    const [low, high] = usualRange(Number(rolls));
    assert.ok(rare(0, low) && !rare(0, low + 1) && rare(high + 1) && !rare(high), `${rolls}`);
  }
});
