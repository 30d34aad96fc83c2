// A tournament's page, for an entrant, its organiser, or anyone who has the link.

import { api, codeOf } from "../api.js";
import { byId, h, morph } from "../dom.js";
import { differences } from "../kit/house.js";
import { language } from "../page.js";
import { startPage } from "../site.js";
import { duration, errorText, gameName, personName, t } from "../texts.js";
import { follow, keepInviting } from "../tv/screen.js";
import { announce, button, picker, refreshDialogs, toast } from "../widgets.js";
import { card, joinCard, organiserCard, ownCard, takesEntries } from "./cards.js";
import { correct, linkBox, openEntrant } from "./dialogs.js";
import { crowd, dateText, pairing, podium, progress, rowOf, standings } from "./results.js";
import { Visit } from "./visit.js";

/** @import { Link } from "../tv/screen.js" */
/** @import { Row, Table, View } from "./types.js" */

await startPage();

const visit = new Visit(draw);
/** @type {Link | undefined} */
let link;
/** An earlier round that is being looked at. @type {{round: number, tables: Table[]} | undefined} */
let earlier;

/** @param {number} round */
async function lookAt(round) {
  try {
    earlier =
      round === visit.view.round
        ? undefined
        : { round, ...(await api(`${visit.path}/rounds/${round}`)) };
  } catch (error) {
    toast(errorText(codeOf(error)));
  }
  draw();
}

/** @param {string} href @param {string} text */
const linkTo = (href, text) => h("a", { key: href, class: "button small", href }, text);

/** @param {Table} table @param {number} index */
function tableItem(table, index) {
  const { view, me } = visit;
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
      null,
      h("a", { href: `/r/${table.room}` }, t("club.table", { n: index + 1 })),
      " ",
      note && h("small", { class: "muted" }, note),
    ),
    pairing(view, table),
    me?.organiser &&
      table.places &&
      button(t("club.correct"), () => correct(visit, table), { class: "small" }),
  );
}

function tablesCard() {
  const { round, tables, ends } = { ...visit.view, ...earlier };
  const rounds = Array.from(
    { length: visit.view.round },
    (_, index) => /** @type {[string, string]} */ ([`${index + 1}`, `${index + 1}`]),
  );
  return card(
    "tables",
    t("club.tables", { round }),
    rounds.length > 1 &&
      picker(t("club.round"), rounds, String(round), (value) => lookAt(Number(value))),
    h("ul", { class: "plain tables" }, tables.map(tableItem)),
    ends && !earlier && h("p", { class: "muted" }, t("club.ends", { time: dateText(ends) })),
  );
}

function standingsCard() {
  const { view, me } = visit;
  const label = (/** @type {Row} */ row) =>
    me?.organiser && !row.erased
      ? button(personName(row), () => openEntrant(visit, row.entrant), { class: "quiet name" })
      : personName(row);
  if (view.status === "waiting")
    return card(
      "standings",
      t("club.entrants"),
      view.standings.length
        ? crowd(view.standings, label)
        : h("p", { class: "muted" }, t("club.nobody")),
    );
  const season = /** @type {"season"[]} */ (view.previous ? ["season"] : []);
  return card(
    "standings",
    t("club.standings"),
    standings(view.standings, ["points", "opposition", "wins", ...season], me?.entrants, label),
    h("p", { class: "muted" }, t("club.scoring")),
    h("p", null, linkTo(`/api${visit.path}/standings.csv?lang=${language}`, t("club.csv"))),
  );
}

function actsCard() {
  const { view } = visit;
  const lines = [...(view.acts ?? [])]
    .reverse()
    .map(({ at, act, entrant, round, table }) =>
      h(
        "li",
        null,
        t(`club.act.${act}`, { name: personName(rowOf(view, entrant) ?? {}), round, table }),
        " ",
        h("small", { class: "muted" }, dateText(at)),
      ),
    );
  return lines.length > 0 && card("acts", t("club.acts"), h("ul", { class: "plain stack" }, lines));
}

function aboutCard() {
  const { game, order, rounds, clock, rules, organiser, previous, edition } = visit.view;
  const house = differences(game, rules).join(" ");
  return card(
    "about",
    gameName(game),
    h(
      "p",
      null,
      t("club.about", { name: personName(organiser), n: rounds, seats: order.length }),
      " ",
      clock && t("club.clock", { time: duration(clock) }),
    ),
    house && h("p", { class: "muted" }, house),
    previous && h("p", null, t("club.edition", { n: edition })),
    h(
      "p",
      { class: "row" },
      linkTo(`/t/${visit.id}/tv`, t("tv.title")),
      linkTo(`/learn/${game}`, t("ui.learn")),
      previous && linkTo(visit.withKey(`/t/${previous}`), t("club.previous")),
      linkTo(`/t/${visit.id}/report`, t("ui.report")),
    ),
  );
}

function draw() {
  const { view, me } = visit;
  if (!view) return;
  const title = /** @type {Element} */ (document.querySelector("h1"));
  title.textContent = view.title || t("club.untitled");
  const invitation = link && takesEntries(visit) && card("invite", t("club.invite"), linkBox(link));
  const inviting = me?.organiser && view.status === "waiting";
  morph(
    byId("page"),
    h("p", { class: "progress-line" }, progress(view)),
    view.next &&
      h(
        "a",
        { class: "button primary large", href: visit.withKey(`/t/${view.next}`) },
        t("club.next"),
      ),
    view.status === "over" && podium(view),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        { class: "stack" },
        me?.organiser && !view.next && organiserCard(visit),
        inviting && invitation,
        joinCard(visit),
        me?.entrants.slice(0, 1).map((entrant) => ownCard(visit, entrant)),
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
  visit.goToTable();
}

/** @param {View} view */
function take(view) {
  const before = /** @type {View | undefined} */ (visit.view);
  visit.view = view;
  if (before && view.next && !before.next) return location.assign(visit.withKey(`/t/${view.next}`));
  if (before && (before.round !== view.round || before.open !== view.open))
    announce(progress(view));
  const act = view.acts?.at(-1);
  if (before && act && act.at !== before.acts?.at(-1)?.at) {
    if (earlier) lookAt(earlier.round);
    if (visit.me?.entrants.includes(act.entrant ?? "")) visit.identify();
  }
  draw();
}

follow("tournaments", visit.id, (message) => message.view && take(message.view));
keepInviting(visit.path, (got) => ((link = got), draw()));
setInterval(() => visit.view?.next_round && draw(), 1000);
addEventListener("hashchange", () => visit.arrive());
document.addEventListener("close", () => setTimeout(draw), true);
document.addEventListener("visibilitychange", draw);
addEventListener("tablee:settings", draw);
visit.arrive();
