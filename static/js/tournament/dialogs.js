// The dialogs of a tournament: links, an entrant, and a correction.

import { field, h } from "../dom.js";
import { copyBox } from "../sharing.js";
import { personName, t } from "../texts.js";
import { askFirst, button, openDialog, picker, refreshDialogs } from "../widgets.js";
import { nameAt, rowOf } from "./results.js";

/** @import { Link } from "../tv/screen.js" */
/** @import { Table } from "./types.js" */
/** @import { Visit } from "./visit.js" */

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
      link.code && h("p", null, t("club.code"), " ", h("b", { class: "code" }, link.code)),
      h("input", { readonly: true, value: url, "aria-label": t("club.link") }),
      button(t("club.copy"), copy, { icon: "copy" }),
    ),
    h("p", { class: "muted", role: "status" }, link.loopback && !link.network && t("tv.loopback")),
  );
}

/** @param {string} name @param {Link} link */
const showPrivateLink = (name, link) =>
  openDialog(t("club.private.title", { name }), () => [
    h("p", null, t("club.private.why")),
    linkBox(link),
  ]);

/**
 * @param {string} title @param {string} value
 * @param {(name: string, complain: (text: string) => void) => Promise<unknown>} save Gives nothing if refused.
 */
function askName(title, value, save) {
  let problem = "";
  openDialog(title, (close) => {
    const onsubmit = async (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const name = String(
        new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get("name"),
      ).trim();
      if (await save(name, (text) => (problem = text))) close();
    };
    return h(
      "form",
      { class: "stack", onsubmit },
      h(
        "label",
        { class: "field" },
        t("club.column.name"),
        h("input", { name: "name", value, autofocus: true, autocomplete: "off", dir: "auto" }),
      ),
      h("p", { class: "problem", role: "alert" }, problem),
      h("button", { class: "primary" }, t("ui.save")),
    );
  });
}

/** @param {Visit} visit */
export const addEntrant = (visit) =>
  askName(t("club.add"), "", async (name, complain) => {
    const link = await visit.ask("/entrants", { name }, "POST", complain);
    if (link) showPrivateLink(name, link);
    return link;
  });

/** Withdraw an entrant, or bring them back. @param {Visit} visit @param {string} entrant */
export function toggleWithdrawn(visit, entrant) {
  const row = rowOf(visit.view, entrant);
  const send = () => visit.ask(`/entrants/${entrant}`, { withdrawn: !row?.withdrawn }, "PATCH");
  if (!row || row.withdrawn) return send();
  return askFirst(personName(row), t("club.withdraw_why"), t("club.withdraw"), send);
}

/** What the organiser can do for one entrant. @param {Visit} visit @param {string} entrant */
export function openEntrant(visit, entrant) {
  const [row, path] = [rowOf(visit.view, entrant), `/entrants/${entrant}`];
  if (!row) return;
  const name = personName(row);
  const rename = () =>
    askName(t("club.rename"), row.name, (name, complain) =>
      visit.ask(path, { name }, "PATCH", complain),
    );
  const giveBack = () =>
    askFirst(name, t("club.give_back_why"), t("club.give_back"), async () => {
      const link = await visit.ask(`${path}/link`);
      if (link) showPrivateLink(name, link);
    });
  openDialog(name, (close) => {
    /** @param {string} key @param {string} icon @param {() => unknown} act */
    const item = (key, icon, act) =>
      button(t(key), () => (close(), act()), { icon, class: "quiet" });
    const out = rowOf(visit.view, entrant)?.withdrawn;
    return h(
      "div",
      { class: "menu" },
      item("club.rename", "pencil", rename),
      item("club.give_back", "device", giveBack),
      visit.view.status !== "over" &&
        item(out ? "club.bring_back" : "club.withdraw", "exit", () =>
          toggleWithdrawn(visit, entrant),
        ),
    );
  });
}

/** @param {Visit} visit @param {Table} table */
export function correct(visit, table) {
  const [{ order }, places] = [visit.view, { ...table.places }];
  const options = order.map(
    (_, index) => /** @type {[string, string]} */ ([`${index + 1}`, `${index + 1}`]),
  );
  let problem = "";
  const place = (/** @type {string} */ seat) =>
    picker(nameAt(visit.view, table, seat), options, String(places[seat]), (value) => {
      places[seat] = Number(value);
      refreshDialogs();
    });
  const save = () =>
    visit.ask(`/tables/${table.room}`, { places }, "PUT", (text) => (problem = text));
  openDialog(t("club.correct"), (close) => [
    h("p", null, t("club.correct_why")),
    h("div", null, order.map(place)),
    h("p", { class: "problem", role: "alert" }, problem),
    button(t("ui.save"), async () => (await save()) && close(), { class: "primary" }),
  ]);
}
