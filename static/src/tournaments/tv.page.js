// A tournament's shared screen. What doesn't fit takes turns, a page at a time.

import { api, byId, h, morph, pageData, t } from "#platform";
import { loadGame } from "#games/load.js";
import { byline, follow, keepInviting, poster, stayAwake } from "#rooms/tv/screen.js";
import { startPage } from "#site/start.js";
import { crowd, pairing, podium, progress, standings } from "./results.js";
import "#games/table.css";
import "./tournament.css";
import "#rooms/tv/tv.css";
import "./tv.css";

/** @import { Board, Wire } from "#games/types.js" */
/** @import { Link, View } from "./types.js" */

const BOARDS = 6;
/** In milliseconds: how long a page stays, and the wait between two looks at the boards. */
const [TURN, POLL] = [10_000, 2_000];

const [game] = await Promise.all([loadGame(pageData.game), startPage()]);
const path = `/tournaments/${pageData.tournament}`;
/** @type {View} */
let view;
/** @type {Link | undefined} */
let link;
/** @type {Record<string, Wire | undefined>} */
let states = {};
/** @type {Map<string, {element: HTMLElement, caption: HTMLElement, board: Board, state?: Wire}>} */
const minis = new Map();
const grid = h("div", { class: "minis" });

const turnOf = (/** @type {number} */ pages) => Math.floor(performance.now() / TURN) % pages;

/** @template T @param {T[]} all @param {number} most */
function pageOf(all, most) {
  const pages = Math.ceil(all.length / most) || 1;
  const [size, page] = [Math.ceil(all.length / pages), turnOf(pages)];
  return all.slice(page * size, (page + 1) * size);
}

/** Show as many whole lines of a list as its box holds, however long the names. @param {Element} box */
function turnPage(box) {
  const list = /** @type {HTMLElement} */ (box.querySelector("tbody, ul"));
  list.style.translate = "";
  const start = list.getBoundingClientRect().top;
  const height = box.getBoundingClientRect().bottom - start;
  const tops = [start];
  const pages = [...list.children].map((item) => {
    const { top, bottom } = item.getBoundingClientRect();
    if (bottom - tops[tops.length - 1] > height && top > tops[tops.length - 1]) tops.push(top);
    return tops.length - 1;
  });
  const page = turnOf(tops.length);
  list.style.translate = `0 ${start - tops[page]}px`;
  pages.forEach((its, index) => list.children[index].classList.toggle("turned", its !== page));
}

/** @param {string} room */
function miniOf(room) {
  const known = minis.get(room);
  if (known) return known;
  const [surface, caption] = [h("div", { class: "surface" }), h("div")];
  const element = h("section", { class: "card mini" }, surface, caption);
  minis.set(room, { element, caption, board: game.createBoard({ surface }) });
  return miniOf(room);
}

function drawBoards() {
  const tables = pageOf(view.tables, BOARDS);
  for (const [room, { board, element }] of minis) {
    if (tables.some((table) => table.room === room)) continue;
    board.destroy();
    element.remove();
    minis.delete(room);
  }
  grid.style.setProperty("--columns", String(Math.ceil(Math.sqrt(tables.length))));
  for (const table of tables) {
    const [mini, state] = [miniOf(table.room), states[table.room]];
    if (!mini.element.parentNode) grid.append(mini.element);
    morph(
      mini.caption,
      h("h2", t("club.table", { n: view.tables.indexOf(table) + 1 })),
      pairing(view, table),
    );
    if (state && state.ply !== mini.state?.ply) mini.board.show({ state, facing: view.order[0] });
    mini.state = state;
  }
  if (!grid.isConnected) byId("stage").replaceChildren(grid);
}

function draw() {
  if (!view) return;
  const waiting = view.status === "waiting";
  const columns = /** @type {("points" | "season")[]} */ (
    view.previous ? ["points", "season"] : ["points"]
  );
  byId("screen").dataset.mode = view.status;
  morph(byId("door"), waiting && poster(link));
  morph(
    byId("aside"),
    h("h1", { dir: "auto" }, view.title || t("club.untitled")),
    h("p", { class: "progress-line" }, progress(view)),
    h(
      "div",
      { class: "paged" },
      waiting ? crowd(view.standings.filter((row) => !row.withdrawn)) : standings(view.standings, columns),
    ),
    view.status === "playing" && view.round < view.rounds && byline(link),
  );
  if (view.status === "over") morph(byId("stage"), podium(view));
  else if (!waiting) drawBoards();
  turnPage(/** @type {Element} */ (document.querySelector(".paged")));
}

async function lookAtBoards() {
  if (view?.status === "playing")
    states = (await api(`${path}/boards`).catch(() => undefined))?.boards ?? states;
  draw();
}

const watchBoards = () => setTimeout(() => lookAtBoards().then(watchBoards), POLL);

follow("tournaments", pageData.tournament, (message) => {
  const round = view?.round;
  view = message.view ?? view;
  if (view?.next) return location.replace(`/t/${view.next}/tv`);
  draw();
  if (view?.round !== round) lookAtBoards();
});
keepInviting(path, (got) => ((link = got), draw()));
setInterval(() => view?.next_round && draw(), 1000);
addEventListener("resize", draw);
watchBoards();
stayAwake();
