import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { recall } from "#platform";
import { createDrafts } from "#rooms/chat/drafts.js";

const DRAFT = { text: "Between us", marks: [{ to: "f6" }], audience: "li" };

function page(person = "zoe", number = 1) {
  const session = { person, me: {}, view: { number } };
  const room = { id: "abc", people: [session] };
  const keep = createDrafts(room);
  keep();
  return { room, session, keep, write: (draft) => ((session.draft = draft), keep()) };
}

beforeEach(() => localStorage.clear());

test("a draft comes back to its writer alone, and its marks only in their game", () => {
  page().write(DRAFT);
  assert.deepEqual(page().session.draft, DRAFT);
  assert.deepEqual(page("zoe", 2).session.draft, { ...DRAFT, marks: [] });
  assert.equal(page("li").session.draft.text, "");
});

test("an idle tab leaves another's draft alone", () => {
  const idle = page();
  page().write(DRAFT);
  idle.keep();
  assert.equal(page().session.draft.text, DRAFT.text);
});

for (const [way, go] of Object.entries({
  "is erased": ({ session }) => (session.me.erased = true),
  leaves: ({ room, session }) => ([session.ended, room.people] = [true, []]),
}))
  test(`a draft is forgotten when its writer ${way}`, () => {
    const own = page();
    own.write(DRAFT);
    go(own);
    own.keep();
    assert.equal(recall("draft.abc.zoe", null), null);
  });
