// One choice to make on a board, with the coach beside it: a puzzle, or a mistake tried again.
// The server judges each move, and keeps nothing.

import { announce, api, button, byId, h, icon, morph, t, toastRefusal, withRetry } from "#platform";
import { readingButton } from "#games/read-position.js";
import { sound } from "#platform/sound.js";
import { legend, why } from "./explain.js";

/** @import { Child, Game, Wire } from "#games/types.js" */
/** @import { Exercise } from "./types.js" */
/**
 * @typedef {object} Task
 * @property {string} path Its route.
 * @property {string} title
 * @property {(start: Exercise) => string} question
 * @property {(solved: boolean) => void} ended It was solved, or its answer was shown.
 * @property {() => Child} onward What then takes the tray's place.
 */
/**
 * @typedef {object} Attempt
 * @property {Task} task
 * @property {Exercise} start
 * @property {Exercise} now
 * @property {Exercise} [miss] The latest wrong move.
 * @property {boolean} [comparing] The board shows both moves on the first position.
 * @property {boolean} [waiting]
 */

/** @param {Game} game @param {import("./explain.js").Voice} voice */
export function createExercise(game, voice) {
  const { nameOf } = voice;
  const board = game.createBoard({ surface: byId("surface"), tray: byId("tray") }, play);
  /** @type {Attempt | undefined} */
  let attempt;
  /** @type {Task | undefined} */
  let wanted;

  const isOver = (/** @type {Attempt} */ { now }) => Boolean(now.right || now.solution);

  /** @param {Attempt} attempt */
  function speech({ task, start, now, miss }) {
    const reasons = now.solution ? why(now.solution, voice) : "";
    if (now.right) return [t(now.cost ? "coach.as_good" : "coach.right"), reasons];
    if (now.solution) return ["", reasons];
    if (!miss) return ["", task.question(start)];
    const n = Math.max(1, Math.round((miss.cost ?? 0) * 100));
    return [t("coach.wrong"), miss.cost ? t("coach.costs", { n }) : task.question(start)];
  }

  /** @param {Wire[]} [events] */
  function draw(events) {
    if (!attempt) return;
    const { task, start, now, miss, comparing } = attempt;
    const [over, [verdict, text]] = [isOver(attempt), speech(attempt)];
    const { state, legal, guide, seat, keeps } = comparing ? start : now;
    const aid = { key: "aid", class: "quiet", icon: over ? "eye" : "bulb" };
    morph(
      byId("coach"),
      h(
        "div",
        { class: ["card", now.right && "done", miss && !over && "missed"] },
        h("h2", { tabindex: -1 }, now.right && icon("check"), task.title),
        h(
          "div",
          { class: "aids" },
          !over && button(t("coach.reveal"), reveal, aid),
          now.right && now.solution && button(t("coach.compare"), flip, { ...aid, "aria-pressed": !!comparing }),
          readingButton(() => game.read(state, nameOf)),
        ),
        h("p", verdict && h("b", `${verdict} `), text),
        now.solution && legend(now.solution, voice.worse),
      ),
    );
    morph(byId("cover"), over && task.onward());
    const marks = comparing ? now.solution?.marks : [];
    const past = comparing ? [] : now.events;
    board.show({ state, seat, nameOf, events, past, marks, ...(!over && { legal, guide, keeps }) });
  }

  /** A board keeps a half-made choice while its scene stays the same. @param {Attempt} attempt */
  function startOver({ start: { state, seat } }) {
    const hadFocus = document.activeElement?.closest("#surface, #tray");
    board.show({ state, seat });
    draw();
    if (hadFocus) board.focus();
  }

  function flip() {
    if (attempt) attempt.comparing = !attempt.comparing;
    draw();
  }

  /** An answer that comes after another exercise was opened is dropped. @param {Wire} body */
  async function send(body) {
    const made = attempt;
    if (!made || made.waiting) return;
    made.waiting = true;
    /** @type {Exercise | void} */
    const answer = await api(made.task.path, body).catch(toastRefusal);
    made.waiting = false;
    if (!answer || made !== attempt) return;
    const missed = answer.right === false && !answer.solution;
    Object.assign(made, missed ? { now: made.start, miss: answer } : { now: answer });
    made.comparing = body.reveal;
    const told = missed || body.reveal ? [] : answer.events;
    if (isOver(made)) made.task.ended(Boolean(answer.right));
    if (missed) startOver(made);
    else draw(told);
    const moves = byId("coach").querySelector(".lines")?.textContent;
    const said = missed || isOver(made) ? [...speech(made), moves] : [];
    announce([...told.map((event) => game.tell(event, nameOf)), ...said].join(" ").trim());
    if (answer.right) sound("win", 200);
    if (isOver(made)) byId("cover").querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {Wire} action */
  function play(action) {
    send({ actions: [...(attempt?.now.actions ?? []), action] });
  }

  function reveal() {
    send({ actions: attempt?.miss?.actions ?? [], reveal: true });
  }

  /** @param {Task} task */
  return async function open(task) {
    wanted = task;
    const start = await withRetry(byId("coach"), () => api(task.path, {}));
    if (task !== wanted) return;
    const asked = document.activeElement !== document.body;
    attempt = { task, start, now: start };
    draw();
    if (asked) byId("coach").querySelector("h2")?.focus();
    announce(task.question(start));
  };
}
