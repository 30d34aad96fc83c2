// The puzzles' page: that of the day first, or the one that a link names, and then the next.

import {
  api, button, byId, canShare, copy, field, flexRow, gameName, h, hasText, morph, openDialog,
  pageData, recall, remember, seatName, share, t, toast, withRetry,
} from "#platform";
import { loadGame } from "#games/load.js";
import { startPage } from "#site/start.js";
import { createExercise } from "../coach/exercise.js";
import { syncLearnt } from "../progress.js";
import { dayOf, extendStreak, note, puzzles, streak } from "./progress.js";
import "#games/table.css";
import "../learning.css";
import "../coach/coach.css";

/** @import { Listed as Puzzle } from "#wire.js" */

const GRADES = [1, 2, 3];
const LOOK_EVERY = 5000;
const [game] = await Promise.all([loadGame(pageData.game), startPage(), syncLearnt()]);
const drill = createExercise(game, { nameOf: seatName, worse: "other" });

/** A day, with its puzzle and those to practise on, which are never a day's. @param {string} day */
async function offerOf(day) {
  /** @type {{daily: string, puzzles: Puzzle[]}} */
  const { daily, puzzles: listed } = await api(`/puzzles/${game.name}?day=${day}`);
  const [own] = listed.filter(({ id }) => id === daily);
  return { day, daily: own, all: listed.filter((puzzle) => puzzle !== own) };
}

/** @type {Awaited<ReturnType<typeof offerOf>>} */
let offer = await withRetry(byId("coach"), () => offerOf(dayOf()));
const { all } = offer;
/** @type {Puzzle} */
let shown;

const isDaily = (/** @type {Puzzle} */ { id }) => id === offer.daily.id && offer.day === dayOf();

/** After midnight, yesterday's puzzle gives way to today's, unless its own link opened it. */
async function followTheDay() {
  const before = offer;
  if (before.day === dayOf()) return;
  const fresh = await offerOf(dayOf()).catch(() => undefined); // The next look asks again.
  if (!fresh || offer !== before) return;
  offer = fresh;
  if (shown.id !== before.daily.id) return showBar(shown);
  if (pageData.puzzle) return open(shown);
  await open(offer.daily);
  toast(t("puzzles.new_day"));
}

const wantedGrade = () => GRADES.find((grade) => grade === recall("puzzles.grade", 1)) ?? 1;

/** The next of the wanted grade that is new, or else unsolved, or else any. @param {Puzzle} current */
function following(current) {
  const at = all.findIndex(({ id }) => id === current.id);
  const others = [...all.slice(at + 1), ...all.slice(0, Math.max(0, at))].filter(({ grade }) => grade === wantedGrade());
  const unsolved = others.filter(({ id }) => !puzzles(game.name, "solved").includes(id));
  return unsolved.find(({ id }) => !puzzles(game.name, "shown").includes(id)) ?? unsolved[0] ?? others[0];
}

/** @param {Puzzle} puzzle */
async function dare({ id }) {
  const [url, text] = [`${location.origin}/puzzles/${game.name}/${id}`, t("puzzles.dare", { game: gameName(game.name) })];
  if (canShare()) return share({ text, url });
  if (await copy(url)) return toast(t("puzzles.copied"));
  const box = { readonly: true, value: url, "aria-label": t("puzzles.link"), autofocus: true };
  return openDialog(t("puzzles.link"), () => h("input", box)).querySelector("input")?.select();
}

/** @param {Puzzle} puzzle */
function showBar(puzzle) {
  const { days } = streak();
  const onchange = (/** @type {Event} */ event) => {
    remember("puzzles.grade", Number(field(event).value));
    open(following(puzzle));
  };
  const solved = all.filter(({ id }) => puzzles(game.name, "solved").includes(id)).length;
  morph(
    byId("lessons"),
    h(
      "select",
      { key: "grade", "aria-label": t("puzzles.grade"), onchange },
      GRADES.map((value) =>
        h("option", { key: value, value, selected: value === puzzle.grade }, t(`puzzles.grade.${value}`)),
      ),
    ),
    h("span", { class: "muted" }, t("puzzles.solved", { n: solved, of: all.length })),
    days > 0 && h("b", { id: "streak" }, t("puzzles.streak", { n: days })),
  );
}

/** @param {Puzzle} puzzle @returns {Promise<void>} */
function open(puzzle) {
  const { id, theme } = puzzle;
  const asks = hasText(`puzzles.ask.${theme}`) ? `puzzles.ask.${theme}` : "puzzles.ask.best";
  // The day's keeps the plain address, so that a bookmark of it opens a new one each day.
  if (id !== offer.daily.id || pageData.puzzle) history.replaceState(null, "", `/puzzles/${game.name}/${id}`);
  shown = puzzle;
  showBar(puzzle);
  return drill({
    path: `/puzzles/${game.name}/${id}`,
    title: t(isDaily(puzzle) ? "puzzles.daily" : "puzzles.one"),
    question: ({ seat }) => t(asks, { name: seatName(seat) }),
    ended(right) {
      const today = dayOf();
      const unaided = right && recall(`puzzles.gave_up.${game.name}`, "") !== `${today} ${id}`;
      if (isDaily(puzzle) && !right) remember(`puzzles.gave_up.${game.name}`, `${today} ${id}`);
      if (isDaily(puzzle) && unaided) extendStreak(today);
      note(game.name, right ? "solved" : "shown", id);
      showBar(puzzle);
    },
    onward: () => [
      button(t("puzzles.next"), () => open(following(puzzle)), { key: "next", class: "primary large" }),
      flexRow(
        "",
        button(t("puzzles.share"), () => dare(puzzle), { key: "share", class: "quiet small", icon: "share" }),
        button(t("coach.once_more"), () => open(puzzle), { key: "again", class: "quiet small", icon: "undo" }),
      ),
    ],
  });
}

await open(pageData.puzzle || offer.daily);
setInterval(followTheDay, LOOK_EVERY);
document.addEventListener("visibilitychange", followTheDay);
