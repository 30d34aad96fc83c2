// What a member sees: the tables, the results, the tournaments and the invitation.

import {
  api, button, copy, flexRow, h, icon, language, linkButton, listOf, muted, personName, plainList, t,
  titledCard, toast, toastRefusal,
} from "#platform";
import { roomItem, tournamentItem } from "#home/room-list.js";
import { pushSwitch } from "#notices/push.js";
import { openGame, openManaging, openMember } from "./dialogs.js";

/** @import { CircleView, Page, Standing } from "./types.js" */

/** @param {Page} page @param {CircleView} view */
function tablesCard(page, view) {
  const items = view.tables.flatMap((table) => {
    const { invited = [], you, status, seats } = table;
    const open = status === "waiting" && Object.values(seats).some(({ person }) => !person);
    const names = view.members.filter(({ member }) => invited.includes(member)).map((who) => personName(who));
    const decline = () => api(`${page.path}/tables/${table.room}/decline`, {}).then(page.look, toastRefusal);
    if (open && !you && invited.includes(view.you))
      return [
        roomItem(table, false, t("home.challenge"), true),
        h("li", { key: `no ${table.room}` }, button(t("circle.decline"), decline, { class: "quiet small" })),
      ];
    const note = open && names.length > 0 ? t("circle.awaits", { names: listOf(names) }) : undefined;
    return roomItem(table, Boolean(you), note);
  });
  return titledCard(
    { key: "tables" },
    t("circle.tables"),
    items.length ? plainList(items, "rooms") : muted(t("circle.no_table")),
    button(t("circle.open_game"), () => openGame(view), { key: "open", class: "primary large", icon: "play" }),
    h("div", { key: "notices" }, pushSwitch()),
  );
}

/** @param {Page} page @param {CircleView} view */
function membersCard(page, view) {
  /** @type {("points" | "played" | "won")[]} */
  const columns = view.members.some(({ points }) => points !== undefined)
    ? ["points", "played", "won"]
    : ["played", "won"];
  /** @param {Standing} who */
  const row = (who) =>
    h(
      "tr",
      { key: who.member, class: who.member === view.you && "own" },
      h(
        "th",
        { scope: "row" },
        button([h("bdi", personName(who)), who.organiser && h("small", t("circle.organiser"))], () => openMember(page, who.member), {
          class: "quiet",
        }),
      ),
      columns.map((column) => h("td", (who[column] ?? 0).toLocaleString(language))),
    );
  const heads = ["name", ...columns].map((column) => h("th", { scope: "col" }, t(`circle.column.${column}`)));
  return titledCard(
    { key: "members" },
    t("circle.members", { n: view.members.length }),
    h("table", h("thead", h("tr", heads)), h("tbody", view.members.map(row))),
    view.members.length > 1 && muted(t("circle.tap_name")),
  );
}

/** @param {Page} page @param {CircleView} view */
function invitationCard({ link }, { closed }) {
  if (!link || closed) return undefined;
  const { url, qr } = link.network ?? link;
  /** @param {Event} event */
  async function copyLink({ target }) {
    /** @type {Element} */ (target).closest("section")?.querySelector("input")?.select();
    toast(t((await copy(url)) || document.execCommand("copy") ? "circle.copied" : "circle.copy_by_hand"));
  }
  return titledCard(
    { key: "invite" },
    t("circle.invite"),
    h("input", { readonly: true, value: url, "aria-label": t("circle.link") }),
    h(
      "div",
      { class: "invitation" },
      h("img", { src: qr, alt: t("circle.qr"), width: 120, height: 120 }),
      h(
        "div",
        { class: "stack" },
        h("p", t("circle.code"), " ", h("b", { translate: "no" }, link.code?.replace(/^.{3}/, "$& "))),
        button(t("circle.copy"), copyLink, { icon: "copy" }),
      ),
    ),
    link.loopback && !link.network && muted(t("circle.loopback")),
  );
}

/** @param {Page} page @param {CircleView} view */
export function cards(page, view) {
  const { tournaments = [], members, you } = view;
  const alone = members.length < 2;
  const organises = members.some(({ member, organiser }) => member === you && organiser);
  const season = titledCard(
    { key: "tournaments" },
    t("circle.tournaments"),
    tournaments.length > 0 && plainList(tournaments.map(tournamentItem), "rooms"),
    linkButton(`/t/new?circle=${page.id}`, "", icon("crown"), t("circle.new_tournament")),
  );
  return [
    h(
      "div",
      { key: "columns", class: "columns" },
      h("div", { class: "stack" }, alone && invitationCard(page, view), tablesCard(page, view)),
      h("div", { class: "stack" }, membersCard(page, view), season, !alone && invitationCard(page, view)),
    ),
    flexRow(
      "",
      organises && button(t("circle.manage"), () => openManaging(page), { class: "quiet small", icon: "sliders" }),
      linkButton("/me", "quiet small", t("circle.by_mail")),
      linkButton(`/c/${page.id}/report`, "quiet small", t("ui.report")),
    ),
  ];
}
