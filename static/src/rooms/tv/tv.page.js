// A room's shared screen. It has no name and no seat, so it is never sent a secret.

import {
  byId, gameName, h, icon, joined, morph, pageData, personName, plainList, t, token,
} from "#platform";
import { loadGame } from "#games/load.js";
import { causes, headline } from "#games/verdict.js";
import { startPage } from "#site/start.js";
import { words } from "../chat/messages.js";
import { createSpeech } from "../chat/speech.js";
import { nameTag } from "../people/name-tag.js";
import { allyAt, merge, nameAt } from "../view.js";
import {
  byline, countdown, follow, keepInviting, poster, reloadSoon, stayAwake,
} from "./screen.js";
import "#games/table.css";
import "./tv.css";

/** @import { Board } from "#games/types.js" */
/** @import { Game, Link, Message, Step, View, Wire } from "../types.js" */

const MESSAGES = 6;
const EVENTS = 40;

await startPage();

/** @type {View} */
let view;
/** @type {Message[]} */
let chat = [];
/** @type {Wire[]} */
let past = [];
/** @type {Link | undefined} */
let link;
/** @type {{name: string, game?: Game, board?: Board}} */
let shown = { name: "" };

const [surface, tray, about, talk] = ["surface", "tray", "about", "talk"].map((name) =>
  h("div", { class: name }),
);
const speech = createSpeech(drawWords);
byId("stage").append(surface);
byId("aside").append(about, tray, talk);

/** @param {string} seat */
const nameOf = (seat) => nameAt(view, seat);

/** @param {string} seat */
function player(seat) {
  const { seats, state, clock, status, held } = view;
  const ally = allyAt(view, seat);
  const score = state && shown.game?.score(state, seat);
  const acts = status === "playing" && state?.actor === seat;
  const { person, bot, online, standin } = seats[seat];
  const name = person && !bot ? nameTag(seats[seat], []) : nameOf(seat);
  const facts = [
    score && `${score.done}/${score.of}`,
    score?.extra,
    standin ? t("tv.standin") : online === false && t("tv.away"),
  ];
  return h(
    "li",
    { key: seat, "data-seat": seat, "aria-current": acts || undefined },
    token(seat),
    h("b", { class: !person && "free" }, person ? name : t("tv.free")),
    acts &&
      clock?.deadline &&
      !clock.paused &&
      !held &&
      h("span", { class: "time" }, countdown(clock.deadline)),
    h(
      "small",
      view.leaders?.includes(seat) && [h("span", { class: "leads" }, icon("lead"), " ", t("tv.leads")), " · "],
      joined(facts, " · "),
      ally && [" · ", icon("rings"), " ", t("tv.ally", { name: nameOf(ally) })],
    ),
    speech.at(seat, (said) => chat.includes(said)),
  );
}

function announcement() {
  const result = view.games?.find(({ number }) => number === view.number);
  if (view.held) return t("tv.paused");
  if (!result || !view.state || !shown.game) return undefined;
  return [h("b", headline(result)), " ", causes(result, view.state).join(" ")];
}

/** @param {Message} message */
const said = (message) =>
  h(
    "li",
    { key: message.seq, class: message.line && "line" },
    !message.line && [
      message.seat && token(message.seat),
      " ",
      h("b", personName(message, message.seat)),
      " ",
    ],
    h("bdi", words(message)),
  );

function drawWords() {
  if (!view) return;
  const waiting = !view.state;
  const news = announcement();
  byId("screen").dataset.mode = waiting ? "waiting" : "playing";
  morph(byId("door"), waiting && poster(link));
  morph(
    about,
    h("h1", { dir: "auto" }, view.title ?? gameName(view.game)),
    plainList(view.order.map(player), "players"),
    news && h("p", { class: "news" }, news),
  );
  const heard = chat.filter(({ to, wordless }) => to === "table" && !wordless).slice(-MESSAGES);
  morph(talk, h("ol", { class: "plain" }, heard.map(said)), !waiting && byline(link));
}

/** A rematch may be of another game. @param {string} name */
async function changeGame(name) {
  shown.board?.destroy();
  const mine = (shown = /** @type {typeof shown} */ ({ name }));
  const game = await loadGame(name).catch(reloadSoon);
  if (!game || shown !== mine) return;
  Object.assign(shown, { game, board: game.createBoard({ surface, tray }) });
  draw([]);
}

/** @param {Wire[]} events */
function draw(events) {
  if (shown.name !== view.game) changeGame(view.game);
  drawWords();
  const { state, number } = view;
  const marks = chat
    .filter((each) => each.marks && each.number === number && each.ply === state?.ply)
    .pop()?.marks;
  if (state) shown.board?.show({ state, events, past, marks, nameOf, facing: view.order[0] });
}

follow("rooms", pageData.room, (message) => {
  const { type, events = [] } = message;
  if (type === "snapshot") {
    ({ view, chat } = message);
    past = message.log.flatMap((/** @type {Step} */ step) => step.events);
  } else if (type === "update") view = merge(view, message.patch);
  else if (type === "chat") chat = [...chat.slice(-EVENTS), message.message];
  else return;
  speech.hear(message.message);
  past = view.state ? [...past, ...events].slice(-EVENTS) : [];
  draw(events);
});
keepInviting(`/rooms/${pageData.room}`, (got) => ((link = got), drawWords()));
setInterval(() => view?.clock?.deadline && drawWords(), 500);
stayAwake();
