// The notices of a tournament's table: who has yet to come, and the way back to the standings.

import { joined, language, listOf, t } from "#platform";
import { strip, yes } from "#rooms/play/notice-strip.js";
import { backToStandings } from "./back-to-standings.js";

/** @import { Room } from "#rooms/room.js" */

/** @param {Room} room */
function arrivals(room) {
  const { tournament, status, title, seats } = room.view;
  if (!tournament || status === "over") return undefined;
  const { expected = [], absent = [], grace, round, table } = tournament;
  const late = room.at(room.ownSeats.find((seat) => absent.includes(seat)));
  // While a stand-in plays, its own notice offers the seat back.
  if (late && !seats[late.view.you ?? ""].standin)
    return strip(
      "late",
      t("hosting.table.late"),
      yes(t("room.standin.resume"), () => late.send("resume")),
    );
  if (!expected.length) return undefined;
  const until = new Date(grace ?? 0).toLocaleString(language, {
    weekday: room.view.pace === "slow" ? "long" : undefined,
    hour: "numeric",
    minute: "2-digit",
  });
  const names = listOf(expected.map(room.nameOf));
  return strip(
    "expected",
    joined([
      t("hosting.table.where", { title, round, table }),
      t("hosting.table.expected", { names, n: expected.length }),
      grace && t("hosting.table.until", { until }),
    ]),
  );
}

/** @param {Room} room */
export const notices = (room) => [arrivals(room), backToStandings(room)];
