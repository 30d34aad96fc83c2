// A tournament's page, for an entrant, its organiser, or anyone who has the link.

import {
  announce, api, button, byId, duration, gameName, h, language, linkButton, morph, muted,
  personName, picker, plainList, refreshDialogs, t, toastRefusal,
} from "#platform";
import { boardFigure } from "#games/board-choice.js";
import { differences } from "#games/house-rules.js";
import { follow, keepInviting } from "#rooms/tv/screen.js";
import { startPage } from "#site/start.js";
import { card, joinCard, organiserCard, ownCard, takesEntries } from "./cards.js";
import { correct, linkBox, openEntrant } from "./dialogs.js";
import { crowd, dateText, pairing, podium, progress, rowOf, standings } from "./results.js";
import { Session } from "./session.js";
import "#games/woods.css";
import "#games/board-choice.css";
import "./tournament.css";

/** @import { Link, Row, Table, View } from "./types.js" */

await startPage();

const session = new Session(draw);
/** @type {Link | undefined} */
let link;
/** An earlier round that is being looked at. @type {{round: number, tables: Table[]} | undefined} */
let earlier;

/** @param {number} round */
async function lookAt(round) {
  try {
    earlier =
      round === session.view.round
        ? undefined
        : { round, ...(await api(`${session.path}/rounds/${round}`)) };
  } catch (error) {
    toastRefusal(error);
  }
  draw();
}

/** @param {string} href @param {string} text */
const linkTo = (href, text) => h("a", { key: href, class: "button small", href }, text);

/** @param {Table} table @param {number} index */
function tableItem(table, index) {
  const { view, me } = session;
  const note = table.corrected
    ? t("club.corrected")
    : table.called
      ? t("club.called")
      : !table.places && t("club.in_play");
  return h(
    "li",
    { key: table.room, class: "stack" },
    h(
      "p",
      h("a", { href: `/r/${table.room}` }, t("club.table", { n: index + 1 })),
      " ",
      note && h("small", { class: "muted" }, note),
    ),
    pairing(view, table),
    me?.organiser &&
      table.places &&
      button(t("club.correct"), () => correct(session, table), { class: "small" }),
  );
}

function tablesCard() {
  const { round, tables, ends } = { ...session.view, ...earlier };
  const rounds = Array.from(
    { length: session.view.round },
    (_, index) => [`${index + 1}`, `${index + 1}`],
  );
  return card(
    "tables",
    t("club.tables", { round }),
    rounds.length > 1 &&
      picker(t("club.round"), rounds, String(round), (value) => lookAt(Number(value))),
    plainList(tables.map(tableItem), "tables"),
    ends && !earlier && muted(t("club.ends", { time: dateText(ends) })),
  );
}

function standingsCard() {
  const { view, me } = session;
  const label = (/** @type {Row} */ row) =>
    me?.organiser && !row.erased
      ? button(personName(row), () => openEntrant(session, row.entrant), { class: "quiet name" })
      : personName(row);
  if (view.status === "waiting")
    return card(
      "standings",
      t("club.entrants"),
      view.standings.length
        ? crowd(view.standings, label)
        : muted(t("club.nobody")),
    );
  const season = /** @type {"season"[]} */ (view.previous ? ["season"] : []);
  return card(
    "standings",
    t("club.standings"),
    standings(view.standings, ["points", "opposition", "wins", ...season], me?.entrants, label),
    muted(t("club.scoring")),
    h("p", linkTo(`/api${session.path}/standings.csv?lang=${language}`, t("club.csv"))),
  );
}

function actsCard() {
  const { view } = session;
  const lines = [...(view.acts ?? [])]
    .reverse()
    .map(({ at, act, entrant, round, table }) =>
      h(
        "li",
        t(`club.act.${act}`, { name: personName(rowOf(view, entrant) ?? {}), round, table }),
        " ",
        h("small", { class: "muted" }, dateText(at)),
      ),
    );
  return lines.length > 0 && card("acts", t("club.acts"), plainList(lines, "stack"));
}

function aboutCard() {
  const { game, order, rounds, clock, rules, organiser, previous, edition } = session.view;
  const house = differences(game, rules).join(" ");
  return card(
    "about",
    gameName(game),
    h(
      "p",
      t("club.about", { name: personName(organiser), n: rounds, seats: order.length }),
      " ",
      clock && t("club.clock", { time: duration(clock) }),
    ),
    house && muted(house),
    boardFigure(game, rules, draw),
    previous && h("p", t("club.edition", { n: edition })),
    h(
      "p",
      { class: "row" },
      linkTo(`/t/${session.id}/tv`, t("tv.title")),
      linkTo(`/learn/${game}`, t("ui.learn")),
      previous && linkTo(session.withKey(`/t/${previous}`), t("club.previous")),
      linkTo(`/t/${session.id}/report`, t("ui.report")),
    ),
  );
}

function draw() {
  const { view, me } = session;
  if (!view) return;
  const title = /** @type {Element} */ (document.querySelector("h1"));
  title.textContent = view.title || t("club.untitled");
  const invitation = link && takesEntries(session) && card("invite", t("club.invite"), linkBox(link));
  const inviting = me?.organiser && view.status === "waiting";
  morph(
    byId("page"),
    h("p", { class: "progress-line" }, progress(view)),
    view.next &&
      linkButton(session.withKey(`/t/${view.next}`), "primary large", t("club.next")),
    me?.circle && h("p", { key: "circle" }, linkTo(`/c/${me.circle}`, t("club.circle"))),
    view.status === "over" && podium(view),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        me?.organiser && !view.next && organiserCard(session),
        inviting && invitation,
        joinCard(session),
        me?.entrants.slice(0, 1).map((entrant) => ownCard(session, entrant)),
        !inviting && standingsCard(),
      ),
      h(
        "div",
        { class: "stack" },
        view.round > 0 && tablesCard(),
        inviting ? standingsCard() : invitation,
        actsCard(),
        aboutCard(),
      ),
    ),
  );
  refreshDialogs();
  session.goToTable();
}

/** @param {View} view */
function take(view) {
  const before = /** @type {View | undefined} */ (session.view);
  session.view = view;
  if (before && view.next && !before.next) return location.assign(session.withKey(`/t/${view.next}`));
  if (before && (before.round !== view.round || before.open !== view.open))
    announce(progress(view));
  const act = view.acts?.at(-1);
  if (before && act && act.at !== before.acts?.at(-1)?.at) {
    if (earlier) lookAt(earlier.round);
    if (session.me?.entrants.includes(act.entrant ?? "")) session.identify();
  }
  draw();
}

follow("tournaments", session.id, (message) => message.view && take(message.view));
keepInviting(session.path, (got) => ((link = got), draw()));
setInterval(() => session.view?.next_round && draw(), 1000);
addEventListener("hashchange", () => session.arrive());
document.addEventListener("close", () => setTimeout(draw), true);
document.addEventListener("visibilitychange", draw);
addEventListener("tablee:settings", draw);
session.arrive();
