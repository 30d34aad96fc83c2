import assert from "node:assert/strict";
import { test } from "node:test";
import { h, morph } from "#platform";

const items = (...keys) => keys.map((key) => h("li", { key }, key));

test("a string is text, zero is shown, and gaps are not", () => {
  const line = h("p", { class: ["a", false, "b"] }, "<i>", [0, [false, undefined]]);
  assert.deepEqual([line.className, line.textContent, line.children.length], ["a b", "<i>0", 0]);
});

test("an update keeps the elements that stay, by their keys", () => {
  const list = h("ul", null, items("a", "b", "c"));
  const [a, , c] = list.children;
  morph(list, items("c", "d", "a"));
  assert.equal(list.textContent, "cda");
  assert.ok(list.firstChild === c && list.lastChild === a);
});

test("a button that looks the same takes its new listener, however deep it lies", () => {
  const [before, after] = [() => 1, () => 2];
  const row = (onclick) => h("p", null, h("button", { onclick }, "Go"));
  const box = h("div", null, row(before));
  morph(box, row(after));
  assert.equal(box.querySelector("button").onclick, after);
});
