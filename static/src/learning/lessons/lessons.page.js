// The lessons' page: hands each lesson to the game's board, and the board's actions to the server.

import {
  announce, askFirst, button, byId, h, morph, pageData, problemLine, recall, refusalText, seatName,
  t, toastRefusal,
} from "#platform";
import { clearBanner, confetti, proclaim } from "#games/animation.js";
import { loadGame } from "#games/load.js";
import { sound } from "#platform/sound.js";
import { openRoom } from "#rooms/create.js";
import { startPage } from "#site/start.js";
import { syncLearnt } from "../progress.js";
import { coach, cover, lessonBar, speech } from "./coach.js";
import { Course } from "./course.js";
import "#games/table.css";
import "../learning.css";

/** @import { Wire } from "#games/types.js" */

const [game] = await Promise.all([loadGame(pageData.game), startPage(), syncLearnt()]);
const [surface, tray] = [byId("surface"), byId("tray")];
const course = new Course(game.name, pageData.lessons);
const board = game.createBoard({ surface, tray }, onAction);
/** The answer is shown on the board, after a miss or on request. */
let hinting = false;
/** This lesson's events so far. @type {Wire[]} */
let past = [];
let leaving = false;

/** @type {import("./coach.js").Hooks} */
const hooks = {
  open,
  play,
  playBot,
  showHint() {
    pointOut();
    focusPlay();
  },
  read: () => (course.standing ? game.read(course.standing.state) : []),
};

/** @param {Wire[]} [events] */
function draw(events) {
  if (!course.standing) return;
  const { state, legal, guide, seat, keeps } = course.standing;
  const hint = hinting ? course.standing.hint : undefined;
  morph(byId("lessons"), lessonBar(course, hooks));
  morph(byId("coach"), coach(course, hooks));
  morph(byId("cover"), cover(course, hint, hooks));
  board.show({ state, legal, guide, seat, events, past, hint, keeps });
}

/** Ring the answer. The board picks its piece up only when a hint is new, so the old one goes. */
function pointOut() {
  if (hinting) {
    hinting = false;
    draw();
  }
  hinting = true;
  draw();
}

function focusPlay() {
  const instead = byId("cover").querySelector("button");
  if (instead) instead.focus({ preventScroll: true });
  else board.focus();
}

/** @param {string} lesson @returns {Promise<void>} */
async function open(lesson) {
  try {
    if (!(await course.open(lesson))) return;
  } catch (error) {
    if (course.standing) return toastRefusal(error);
    return morph(
      byId("coach"),
      h(
        "div",
        { class: "stack" },
        problemLine(refusalText(error)),
        button(t("ui.retry"), () => open(lesson), { class: "primary" }),
      ),
    );
  }
  const asked = document.activeElement !== document.body;
  [hinting, past] = [false, []];
  clearBanner(surface);
  draw();
  if (asked) byId("coach").querySelector("h2")?.focus();
  announce(speech(course));
}

/** @param {Wire} event */
function celebrate(event) {
  if (event.type === "alliance") sound("alliance");
  else if (event.type === "betrayal") {
    proclaim(surface, t("room.betray.banner"), "gloom", game.tell(event));
    sound("betrayal");
  } else if (event.type === "over") {
    confetti(surface);
    sound("win", 400);
  }
}

/** @param {Wire} action */
async function play(action) {
  const wasCovered = byId("cover").hasChildNodes();
  try {
    if (!(await course.play(action)) || !course.standing) return;
  } catch (error) {
    return toastRefusal(error);
  }
  const { events, missed, done } = course.standing;
  hinting &&= Boolean(missed);
  past = [...past, ...events];
  const told = events.map((event) => game.tell(event));
  announce([...told, missed ? t("learn.not_quite") : "", speech(course)].join(" ").trim());
  if (missed) pointOut();
  else draw(events);
  events.forEach(celebrate);
  if (done || wasCovered) focusPlay();
}

/** As in a real game, a betrayal asks first. @param {Wire} action @param {Wire} preview */
function onAction(action, preview) {
  const ally = course.standing?.ally;
  if (!ally || !preview.harms?.includes(ally)) return play(action);
  const name = seatName(ally);
  return askFirst(
    t("room.betray.title", { name }),
    t("room.betray.why", { name }),
    t("room.betray.yes", { name }),
    () => play(action),
  );
}

async function playBot() {
  if (leaving) return;
  leaving = true;
  try {
    const name = recall("name", "");
    await openRoom({ game: game.name, name: name || t("home.guest"), bots: "easy" });
  } catch (error) {
    leaving = false;
    toastRefusal(error);
  }
}

addEventListener("pageshow", () => (leaving = false));
await open(course.next ?? course.lessons[0]);
