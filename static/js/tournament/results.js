// A tournament's tables, standings and podium, for a phone and for a shared screen.

import { h } from "../dom.js";
import { language } from "../page.js";
import { nameTag } from "../room/people/name-tag.js";
import { personName, t } from "../texts.js";
import { countdown } from "../tv/screen.js";
import { icon, token } from "../widgets.js";

/** @import { Child } from "../dom.js" */
/** @import { Row, Table, View } from "./types.js" */

/** The most names on a step of the podium. A larger tie is read in the standings. */
const ON_A_STEP = 4;

/** @param {View} view @param {string} [entrant] */
export const rowOf = (view, entrant) => view.standings.find((row) => row.entrant === entrant);

/** A seat with no entrant is a bot's. @param {View} view @param {Table} table @param {string} seat */
export const nameAt = (view, table, seat) =>
  personName(rowOf(view, table.seats[seat]) ?? { bot: "bot" }, seat);

/** @param {number} time */
export const dateText = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** Where the tournament stands, in a line. @param {View} view */
export function progress({ status, standings, round, rounds, open, tables, next_round: next }) {
  if (status === "waiting")
    return t("club.waiting", { n: standings.filter((row) => !row.withdrawn).length });
  if (status === "over") return t("club.over");
  if (open)
    return t("club.playing", { round, rounds, n: tables.filter((table) => !table.places).length });
  return next
    ? t("club.next_in", { round: round + 1, time: countdown(next) })
    : t("club.between", { round, rounds });
}

/** Who sits at a table, with their places once it has ended. @param {View} view @param {Table} table */
export function pairing(view, table) {
  const { places, absent } = table;
  const seats = [...view.order].sort((a, b) => (places ? places[a] - places[b] : 0));
  return h(
    "ul",
    { class: "plain pairing" },
    seats.map((seat) =>
      h(
        "li",
        null,
        places && [h("b", null, `${places[seat]}.`), " "],
        token(seat),
        " ",
        table.seats[seat]
          ? nameTag(rowOf(view, table.seats[seat]) ?? {}, [])
          : nameAt(view, table, seat),
        absent?.includes(seat) && h("small", null, " ", t("club.absent")),
      ),
    ),
  );
}

/**
 * @param {Row[]} rows @param {("points" | "opposition" | "wins" | "season")[]} columns
 * @param {string[]} [own] @param {(row: Row) => Child} [label]
 */
export function standings(rows, columns, own = [], label = personName) {
  const line = (/** @type {Row} */ row) =>
    h(
      "tr",
      {
        key: row.entrant,
        class: [own.includes(row.entrant) && "own", row.withdrawn && "withdrawn"],
      },
      h("td", null, row.rank ?? "–"),
      h(
        "th",
        { scope: "row" },
        label(row),
        row.withdrawn && !row.erased && h("small", null, " ", t("club.withdrawn")),
      ),
      columns.map((column) =>
        h("td", { class: column }, (row[column] ?? 0).toLocaleString(language)),
      ),
    );
  const heads = ["rank", "name", ...columns].map((name) =>
    h("th", { scope: "col" }, t(`club.column.${name}`)),
  );
  return h(
    "table",
    { class: "standings" },
    h("thead", null, h("tr", null, heads)),
    h("tbody", null, rows.map(line)),
  );
}

/** Before the first round, there are only names. @param {Row[]} rows @param {(row: Row) => Child} [label] */
export const crowd = (rows, label = personName) =>
  h(
    "ul",
    { class: "plain row crowd" },
    rows.map((row) =>
      h(
        "li",
        { key: row.entrant },
        label(row),
        row.withdrawn && !row.erased && h("small", null, " ", t("club.withdrawn")),
      ),
    ),
  );

/** Those who share a rank share a step. @param {View} view */
export function podium(view) {
  const step = (/** @type {number} */ rank) => {
    const rows = view.standings.filter((row) => row.rank === rank && row.played);
    return (
      rows.length > 0 &&
      h(
        "li",
        { "data-rank": rank },
        rank === 1 && icon("crown"),
        rows.length > ON_A_STEP
          ? h("b", null, t("club.tied", { n: rows.length }))
          : rows.map((row) => h("b", null, personName(row))),
        h("span", null, rank),
      )
    );
  };
  return h("ol", { class: "plain top-three", "aria-label": t("club.podium") }, [1, 2, 3].map(step));
}
