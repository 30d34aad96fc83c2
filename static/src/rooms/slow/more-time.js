// The dialog that asks for more time in a game over days: a holiday, or a longer clock.

import { button, duration, h, openDialog, picker, t } from "#platform";
import { boundTo } from "../people/identity.js";

/** @import { Session } from "../types.js" */

const DAY = 86400;
const HOLIDAYS = [1, 2, 3, 5, 7, 10, 14, 21];
const CLOCKS = [1, 2, 3, 5, 7].map((days) => days * DAY);

/** @param {Session} session */
export const hasLeisure = ({ view }) => view.pace === "slow" && view.status === "playing" && view.you && !view.tournament;

/** @param {number[]} times In seconds. */
const listed = (times) => times.map((time) => [`${time}`, duration(time)]);

/** @param {Session} session */
export function openMoreTime(session) {
  const wanted = { away: 7 * DAY, clock: 0 };

  /** @param {() => void} close */
  function content(close) {
    const { holiday_days: left = 0, clock, seats, you = "" } = session.view;
    const aways = HOLIDAYS.filter((days) => days <= left).map((days) => days * DAY);
    const clocks = CLOCKS.filter((time) => clock && time > clock.seconds);
    if (!aways.includes(wanted.away)) wanted.away = aways.at(-1) ?? 0;
    if (!clocks.includes(wanted.clock)) wanted.clock = clocks[0];
    const take = () => (close(), session.send("holiday", { days: wanted.away / DAY }));
    const propose = () => (close(), session.send("longer_clock", { seconds: wanted.clock }));
    return [
      h("p", left ? t("days.holiday.why", { n: left }) : t("days.holiday.none")),
      left > 0 && [
        picker(t("days.holiday.length"), listed(aways), `${wanted.away}`, (time) => (wanted.away = Number(time))),
        button(t(seats[you].holiday ? "days.holiday.prolong" : "days.holiday.take"), take, { key: "holiday", class: "primary" }),
      ],
      clocks.length > 0 && [
        h("p", t("days.longer.why", { time: duration(clock?.seconds ?? 0) })),
        picker(t("days.longer.length"), listed(clocks), `${wanted.clock}`, (time) => (wanted.clock = Number(time))),
        button(t("days.longer.propose"), propose, { key: "longer" }),
      ],
    ];
  }

  openDialog(t("days.time.title"), content, boundTo(session, () => Boolean(hasLeisure(session))));
}
