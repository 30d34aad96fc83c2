// A tournament's tables, standings and podium, for a phone and for a shared screen.

import { h, icon, language, personName, plainList, t, token } from "#platform";
import { nameTag } from "#rooms/people/name-tag.js";
import { countdown } from "#rooms/tv/screen.js";

/** @import { Child } from "#platform" */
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
  return plainList(
    seats.map((seat) =>
      h(
        "li",
        places && [h("b", `${places[seat]}.`), " "],
        token(seat),
        " ",
        table.seats[seat]
          ? nameTag(rowOf(view, table.seats[seat]) ?? {}, [])
          : nameAt(view, table, seat),
        absent?.includes(seat) && h("small", " ", t("club.absent")),
      ),
    ),
    "pairing",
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
      h("td", row.rank ?? "–"),
      h(
        "th",
        { scope: "row" },
        label(row),
        row.withdrawn && !row.erased && h("small", " ", t("club.withdrawn")),
      ),
      columns.map((column) =>
        h("td", { class: column }, (row[column] ?? 0).toLocaleString(language)),
      ),
    );
  const heads = ["rank", "name", ...columns].map((name) =>
    h("th", { scope: "col" }, t(`club.column.${name}`)),
  );
  return h("table", { class: "standings" }, h("thead", h("tr", heads)), h("tbody", rows.map(line)));
}

/** Before the first round, there are only names. @param {Row[]} rows @param {(row: Row) => Child} [label] */
export const crowd = (rows, label = personName) =>
  plainList(
    rows.map((row) =>
      h(
        "li",
        { key: row.entrant },
        label(row),
        row.withdrawn && !row.erased && h("small", " ", t("club.withdrawn")),
      ),
    ),
    "row crowd",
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
          ? h("b", t("club.tied", { n: rows.length }))
          : rows.map((row) => h("b", personName(row))),
        h("span", rank),
      )
    );
  };
  return h("ol", { class: "plain top-three", "aria-label": t("club.podium") }, [1, 2, 3].map(step));
}
