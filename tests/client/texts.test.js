import assert from "node:assert/strict";
import { test } from "node:test";
import { clockText, duration, errorText, personName, t } from "#platform";
import { useTexts } from "./fakes.js";

test("the plural form follows the language's rule, past its table too", async () => {
  const polish = (n) => (n === 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 12 || n % 100 > 14) ? 1 : 2);
  await useTexts({ cards: ["{n} karta", "{n} karty", "{n} kart"] }, polish);
  const said = [1, 2, 5, 201, 1012, 1022].map((n) => t("cards", { n }));
  assert.deepEqual(said, ["1 karta", "2 karty", "5 kart", "201 kart", "1012 kart", "1022 karty"]);
});

test("a value is never read as a placeholder or a pattern", async () => {
  await useTexts({ says: "{name}: {text}" });
  assert.equal(t("says", { name: "{text}", text: "$& <b>" }), "{text}: $& <b>");
});

test("a refusal that has no words gets the general ones", async () => {
  await useTexts({ "error.unknown": "Something went wrong." });
  assert.equal(errorText("brand_new"), "Something went wrong.");
});

test("a name can't spill over its sentence, and namesakes are told apart", async () => {
  await useTexts({ "ui.erased": "Anonymous", "ui.bot_name": "{colour} bot",
  "ui.bot_named": "{name} (bot)", "ui.seat.red": "Red" });
  assert.equal(personName({ name: "Li", tag: 2 }), "Li (2)");
  assert.equal(personName({ name: "ليلى" }), "\u2068ليلى\u2069");
  assert.equal(personName({ name: `e${"\u0301".repeat(30)}` }), `e${"\u0301".repeat(5)}`);
  assert.equal(personName({ name: "Li", erased: true }), "Anonymous");
  assert.equal(personName({ name: "Hal", bot: "easy" }, "red"), "Red bot");
  assert.equal(personName({ name: "Margot", bot: "easy", temper: "loyal" }, "red"), "Margot (bot)");
});

test("a duration takes its largest unit", () => {
  const said = [59, 60, 5400, 172800].map((seconds) => duration(seconds));
  assert.deepEqual(said, ["59 seconds", "1 minute", "1.5 hours", "2 days"]);
});

test("a clock shows its hours only if it has some", () => {
  assert.deepEqual([0, 65, 600, 3600, 93845].map(clockText), ["0:00", "1:05", "10:00", "1:00:00", "26:04:05"]);
});
