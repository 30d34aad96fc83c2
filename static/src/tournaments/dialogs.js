// The dialogs of a tournament: links, an entrant, and a correction.

import {
  askFirst, button, copyBox, field, h, openDialog, personName, picker, problemLine, refreshDialogs,
  t,
} from "#platform";
import { askName } from "#rooms/people/naming.js";
import { nameAt, rowOf } from "./results.js";

/** @import { Props } from "#platform" */
/** @import { Link, Session, Table } from "./types.js" */

/** @param {Event} event */
async function copy(event) {
  const box = /** @type {Element} */ (field(event).closest(".invitation"));
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const done = await copyBox(input);
  /** @type {Element} */ (box.querySelector("[role=status]")).textContent = done
    ? t("club.copied")
    : "";
}

/** @param {Link} link */
export function linkBox(link) {
  const { url, qr } = link.network ?? link;
  return h(
    "div",
    { class: "invitation" },
    h("img", { src: qr, alt: t("tv.qr"), width: 132, height: 132 }),
    h(
      "div",
      { class: "stack" },
      link.code && h("p", t("club.code"), " ", h("b", { class: "code" }, link.code)),
      h("input", { readonly: true, value: url, "aria-label": t("club.link") }),
      button(t("club.copy"), copy, { icon: "copy" }),
    ),
    h("p", { class: "muted", role: "status" }, link.loopback && !link.network && t("tv.loopback")),
  );
}

/** @param {string} name @param {Link} link */
const showPrivateLink = (name, link) =>
  openDialog(t("club.private.title", { name }), () => [
    h("p", t("club.private.why")),
    linkBox(link),
  ]);

/** The organiser types another's name. @param {Props} [props] */
const box = (props) =>
  h("label", { class: "field" }, t("club.column.name"), h("input", { name: "name", autocomplete: "off", dir: "auto", ...props }));

/** @param {Session} session */
export const addEntrant = (session) =>
  askName({ title: t("club.add"), value: "", yes: t("ui.save"), box }, async (name) =>
    showPrivateLink(name, await session.call("/entrants", { name })),
  );

/** Withdraw an entrant, or bring them back. @param {Session} session @param {string} entrant */
export function toggleWithdrawn(session, entrant) {
  const row = rowOf(session.view, entrant);
  const send = () => session.ask(`/entrants/${entrant}`, { withdrawn: !row?.withdrawn }, "PATCH");
  if (!row || row.withdrawn) return send();
  return askFirst(personName(row), t("club.withdraw_why"), t("club.withdraw"), send);
}

/** What the organiser can do for one entrant. @param {Session} session @param {string} entrant */
export function openEntrant(session, entrant) {
  const [row, path] = [rowOf(session.view, entrant), `/entrants/${entrant}`];
  if (!row) return;
  const name = personName(row);
  const rename = () =>
    askName({ title: t("club.rename"), value: row.name, yes: t("ui.save"), box }, (name) =>
      session.call(path, { name }, "PATCH"),
    );
  const giveBack = () =>
    askFirst(name, t("club.give_back_why"), t("club.give_back"), async () => {
      const link = await session.ask(`${path}/link`);
      if (link) showPrivateLink(name, link);
    });
  openDialog(name, (close) => {
    /** @param {string} key @param {string} icon @param {() => unknown} act */
    const item = (key, icon, act) =>
      button(t(key), () => (close(), act()), { icon, class: "quiet" });
    const out = rowOf(session.view, entrant)?.withdrawn;
    return h(
      "div",
      { class: "menu" },
      item("club.rename", "pencil", rename),
      item("club.give_back", "device", giveBack),
      session.view.status !== "over" &&
        item(out ? "club.bring_back" : "club.withdraw", "exit", () =>
          toggleWithdrawn(session, entrant),
        ),
    );
  });
}

/** @param {Session} session @param {Table} table */
export function correct(session, table) {
  const [{ order }, places] = [session.view, { ...table.places }];
  const options = order.map(
    (_, index) => [`${index + 1}`, `${index + 1}`],
  );
  let problem = "";
  const place = (/** @type {string} */ seat) =>
    picker(nameAt(session.view, table, seat), options, String(places[seat]), (value) => {
      places[seat] = Number(value);
      refreshDialogs();
    });
  const save = () =>
    session.ask(`/tables/${table.room}`, { places }, "PUT", (text) => (problem = text));
  openDialog(t("club.correct"), (close) => [
    h("p", t("club.correct_why")),
    h("div", order.map(place)),
    problemLine(problem),
    button(t("ui.save"), async () => (await save()) && close(), { class: "primary" }),
  ]);
}
