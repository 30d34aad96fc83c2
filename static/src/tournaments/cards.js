// What one person can do at a tournament: join it, go to their table, or run it.

import {
  apiOnce, askFirst, button, codeOf, flexRow, h, icon, linkButton, muted, nameField, personName,
  problemLine, refusalText, remember, t, titledCard, typed,
} from "#platform";
import { pushSwitch, renewPush } from "#notices/push.js";
import { signInLink } from "#site/sign-in-link.js";
import { addEntrant, toggleWithdrawn } from "./dialogs.js";
import { rowOf } from "./results.js";

/** @import { Child } from "#platform" */
/** @import { Session } from "./types.js" */

/** @param {string} key @param {string} title @param {Child[]} content */
export const card = (key, title, ...content) => titledCard({ key, id: key }, title, ...content);

/** Entries end when the last round begins. @param {Session} session */
export const takesEntries = ({ view }) => view.round < view.rounds && view.status !== "over";

let [problem, joining] = ["", false];

/** @param {Session} session @param {SubmitEvent} event */
async function join(session, event) {
  event.preventDefault();
  if (joining) return;
  const name = typed(event);
  [problem, joining] = [name ? "" : t("ui.name_needed"), Boolean(name)];
  session.refresh();
  if (!name) return;
  try {
    const { token } = await apiOnce(`${session.path}/join`, {
      name,
     
      unless_here: true,
    });
    remember("name", name);
    renewPush();
    await session.identify(token);
  } catch (error) {
    if (codeOf(error) === "already_here") await session.identify();
    else problem = refusalText(error);
  }
  joining = false;
  session.refresh();
  document.getElementById("own")?.focus();
}

/** @param {Session} session */
export function joinCard(session) {
  if (!session.me || session.me.entrants.length) return undefined;
  const { organiser } = session.me;
  const signIn = !organiser && session.view.standings.length > 0 && signInLink();
  if (!takesEntries(session)) return signIn;
  return card(
    "join",
    t(organiser ? "club.join.too" : "club.join.title"),
    h(
      "form",
      { class: "stack", onsubmit: (/** @type {SubmitEvent} */ event) => join(session, event) },
      session.view.round > 0 && muted(t("club.join.late")),
      nameField(),
      problemLine(problem),
      h(
        "button",
        { class: !organiser && "primary large", "aria-busy": joining },
        t("club.join.button"),
      ),
      signIn,
    ),
  );
}

/** @param {Session} session @param {string} entrant */
export function ownCard(session, entrant) {
  const [{ view, table }, row] = [session, rowOf(session.view, entrant)];
  if (!row) return undefined;
  const more = view.round < view.rounds;
  const decided = view.acts?.filter(
    (each) => each.entrant === entrant && ["withdraw", "return"].includes(each.act),
  );
  const barred = row.withdrawn && !session.me?.organiser && decided?.at(-1)?.act === "withdraw";
  const erase = () =>
    askFirst(personName(row), t("club.erase_why"), t("club.erase"), async () => {
      if (await session.ask(`/entrants/${entrant}`, {}, "DELETE")) session.identify();
    });
  const made = card(
    "own",
    personName(row),
    row.played > 0 &&
      h("p", t("club.own.rank", { rank: row.rank, of: view.standings.filter(({ rank }) => rank).length })),
    table
      ? linkButton(
          session.withKey(`/r/${table.room}`),
          "primary large",
          t("club.own.table", { n: view.tables.indexOf(table) + 1 }),
        )
      : more &&
          h(
            "p",
            t(barred ? "club.own.barred" : row.withdrawn ? "club.own.withdrawn" : "club.own.wait"),
          ),
    more && !row.withdrawn && pushSwitch(),
    flexRow(
      "",
      (more || table) &&
        !barred &&
        button(
          t(row.withdrawn ? "club.come_back" : "club.leave"),
          () => toggleWithdrawn(session, entrant),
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

/** @param {Session} session */
export function organiserCard(session) {
  const { status, open, round, rounds, next, standings } = session.view;
  const starting = `/rounds?round=${round + 1}`;
  const enough = standings.filter((row) => !row.withdrawn).length > 1;
  /** @param {string} name @param {string} path @param {string} [look] */
  const grave = (name, path, look) =>
    button(
      t(`club.${name}`),
      () =>
        askFirst(t(`club.${name}`), t(`club.${name}_why`), t(`club.${name}`), () =>
          session.ask(path),
        ),
      { key: name, class: look },
    );
  const between = status !== "over" && !open;
  return card(
    "organiser",
    t("club.organise"),
    between &&
      button(t("club.start", { round: round + 1 }), () => session.ask(starting), {
        key: "start",
        icon: "play",
        class: "primary large",
        disabled: !enough,
        "aria-busy": session.isAsking(starting),
      }),
    between && !enough && muted(t("club.too_few")),
    status === "over" &&
      !next &&
      grave("again", "/again", "primary large"),
    flexRow(
      "even",
      open && grave("call", `/call?round=${round}`),
      takesEntries(session) && button(t("club.add"), () => addEntrant(session), { key: "add" }),
      status === "playing" && round < rounds && grave("finish", "/finish"),
    ),
    standings.length > 0 && muted(icon("pencil"), " ", t("club.tap_name")),
  );
}
