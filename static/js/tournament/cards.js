// What one person can do at a tournament: join it, go to their table, or run it.

import { apiOnce, codeOf } from "../api.js";
import { h } from "../dom.js";
import { remember } from "../memory.js";
import { pushSwitch } from "../push.js";
import { signInLink } from "../signing-in.js";
import { keepSubscribed } from "../site.js";
import { errorText, personName, t } from "../texts.js";
import { askFirst, button, icon, nameField } from "../widgets.js";
import { addEntrant, toggleWithdrawn } from "./dialogs.js";
import { rowOf } from "./results.js";

/** @import { Child } from "../dom.js" */
/** @import { Visit } from "./visit.js" */

/** @param {string} key @param {string} title @param {Child[]} content */
export const card = (key, title, ...content) =>
  h("section", { key, id: key, class: "card stack" }, h("h2", null, title), ...content);

/** Entries end when the last round begins. @param {Visit} visit */
export const takesEntries = ({ view }) => view.round < view.rounds && view.status !== "over";

let [problem, joining] = ["", false];

/** @param {Visit} visit @param {SubmitEvent} event */
async function join(visit, event) {
  event.preventDefault();
  if (joining) return;
  const name = String(
    new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)).get("name"),
  ).trim();
  [problem, joining] = [name ? "" : t("ui.name_needed"), Boolean(name)];
  visit.refresh();
  if (!name) return;
  try {
    const { token } = await apiOnce(`${visit.path}/join`, {
      name,
      autoplay: true,
      unless_here: true,
    });
    remember("name", name);
    keepSubscribed();
    await visit.identify(token);
  } catch (error) {
    if (codeOf(error) === "already_here") await visit.identify();
    else problem = errorText(codeOf(error));
  }
  joining = false;
  visit.refresh();
  document.getElementById("own")?.focus();
}

/** @param {Visit} visit */
export function joinCard(visit) {
  if (!visit.me || visit.me.entrants.length) return undefined;
  const { organiser } = visit.me;
  const signIn = !organiser && visit.view.standings.length > 0 && signInLink();
  if (!takesEntries(visit)) return signIn;
  return card(
    "join",
    t(organiser ? "club.join.too" : "club.join.title"),
    h(
      "form",
      { class: "stack", onsubmit: (/** @type {SubmitEvent} */ event) => join(visit, event) },
      visit.view.round > 0 && h("p", { class: "muted" }, t("club.join.late")),
      nameField(),
      h("p", { class: "problem", role: "alert" }, problem),
      h(
        "button",
        { class: !organiser && "primary large", "aria-busy": joining },
        t("club.join.button"),
      ),
      signIn,
    ),
  );
}

/** @param {Visit} visit @param {string} entrant */
export function ownCard(visit, entrant) {
  const [{ view, table }, row] = [visit, rowOf(visit.view, entrant)];
  if (!row) return undefined;
  const more = view.round < view.rounds;
  const decided = view.acts?.filter(
    (each) => each.entrant === entrant && ["withdraw", "return"].includes(each.act),
  );
  const barred = row.withdrawn && !visit.me?.organiser && decided?.at(-1)?.act === "withdraw";
  const erase = () =>
    askFirst(personName(row), t("club.erase_why"), t("club.erase"), async () => {
      if (await visit.ask(`/entrants/${entrant}`, {}, "DELETE")) visit.identify();
    });
  const made = card(
    "own",
    personName(row),
    row.played > 0 &&
      h("p", null, t("club.own.rank", { rank: row.rank, of: view.standings.filter(({ rank }) => rank).length })),
    table
      ? h(
          "a",
          { class: "button primary large", href: visit.withKey(`/r/${table.room}`) },
          t("club.own.table", { n: view.tables.indexOf(table) + 1 }),
        )
      : more &&
          h(
            "p",
            null,
            t(barred ? "club.own.barred" : row.withdrawn ? "club.own.withdrawn" : "club.own.wait"),
          ),
    more && !row.withdrawn && pushSwitch(),
    h(
      "div",
      { class: "row" },
      (more || table) &&
        !barred &&
        button(
          t(row.withdrawn ? "club.come_back" : "club.leave"),
          () => toggleWithdrawn(visit, entrant),
          {
            key: row.withdrawn ? "back" : "leave",
            class: row.withdrawn ? "primary" : "quiet small",
          },
        ),
      button(t("club.erase"), erase, { key: "erase", class: "quiet small" }),
    ),
  );
  made.tabIndex = -1;
  return made;
}

/** @param {Visit} visit */
export function organiserCard(visit) {
  const { status, open, round, rounds, next, standings } = visit.view;
  const starting = `/rounds?round=${round + 1}`;
  const enough = standings.filter((row) => !row.withdrawn).length > 1;
  /** @param {string} name @param {string} path @param {string} [look] */
  const grave = (name, path, look) =>
    button(
      t(`club.${name}`),
      () =>
        askFirst(t(`club.${name}`), t(`club.${name}_why`), t(`club.${name}`), () =>
          visit.ask(path),
        ),
      { key: name, class: look },
    );
  const between = status !== "over" && !open;
  return card(
    "organiser",
    t("club.organise"),
    between &&
      button(t("club.start", { round: round + 1 }), () => visit.ask(starting), {
        key: "start",
        icon: "play",
        class: "primary large",
        disabled: !enough,
        "aria-busy": visit.isAsking(starting),
      }),
    between && !enough && h("p", { class: "muted" }, t("club.too_few")),
    status === "over" &&
      !next &&
      grave("again", "/again", "primary large"),
    h(
      "div",
      { class: "row even" },
      open && grave("call", `/call?round=${round}`),
      takesEntries(visit) && button(t("club.add"), () => addEntrant(visit), { key: "add" }),
      status === "playing" && round < rounds && grave("finish", "/finish"),
    ),
    standings.length > 0 && h("p", { class: "muted" }, icon("pencil"), " ", t("club.tap_name")),
  );
}
