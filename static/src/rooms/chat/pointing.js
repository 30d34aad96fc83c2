// Pointing at the board: the marks of the message being written, and those of a message being read.

import { announce, byId, t, toast } from "#platform";
import { openOldPosition } from "./old-position.js";
import { inPrivate } from "./privacy.js";

/** @import { Mark, Scene } from "#games/types.js" */
/** @import { Game, Message, News, Room } from "../types.js" */

/** Milliseconds for which new marks stay, even if the game moves on under them. */
const GLANCE = 6000;
const MOST_MARKS = 4;

/** @param {Room} room @param {() => void} focusBoard */
export function createPointing(room, focusBoard) {
  /** @type {Game} */
  let game;
  /** The session whose writer has asked to point. @type {unknown} */
  let asked;
  /** The marks that have just come. @type {Message | undefined} */
  let fresh;
  /** A message that the reader has shown or hidden. @type {{seq: number, shown: boolean} | undefined} */
  let picked;
  /** @type {number | undefined} */
  let number;

  const possible = () => Boolean(room.me && room.view.state) && !room.curtained;
  const active = () => possible() && asked === room.session;

  /** @param {Message} message */
  const current = (message) =>
    message.number === room.view.number && message.ply === room.view.state?.ply;

  /** The message whose marks are on the board. */
  function shown() {
    const candidates = room.session.chat.filter(
      (message) =>
        message.marks &&
        (current(message) || message === fresh) &&
        !(room.curtained && message.recipient),
    );
    const chosen = candidates.find(({ seq }) => seq === picked?.seq);
    return chosen ? (picked?.shown ? chosen : undefined) : candidates.at(-1);
  }

  /** @param {Mark[]} marks */
  const say = (marks) => game.tellMarks(marks, room.view.state);

  function stop() {
    asked = undefined;
    room.refresh();
    byId("composer").querySelector("input")?.focus();
  }

  /** Add a mark to the draft, or take it back if it is there. @param {Mark} mark */
  function onMark(mark) {
    const { draft } = room.session;
    const others = draft.marks.filter(({ from, to }) => from !== mark.from || to !== mark.to);
    if (others.length === MOST_MARKS) return toast(t("chat.point.full", { n: MOST_MARKS }));
    draft.marks = others.length < draft.marks.length ? others : [...others, mark];
    announce(draft.marks.length ? say(draft.marks) : t("chat.point.how"));
    room.refresh();
  }

  byId("surface").addEventListener("keydown", ({ key }) => key === "Escape" && active() && stop());

  return {
    possible,
    asked: () => asked === room.session,
    shown,
    say,
    /** A message's marks in words, if they are of the game that is loaded. @param {Message} message */
    words: ({ marks, game: name, state }) =>
      marks && name === game.name ? game.tellMarks(marks, state) : undefined,

    /** @param {Game} loaded @param {News} news */
    update(loaded, { message }) {
      game = loaded;
      number ??= room.view.number;
      if (number !== room.view.number) {
        for (const { draft } of room.people) draft.marks = [];
        [number, asked, fresh] = [room.view.number, undefined, undefined];
      }
      if (!message?.marks) return;
      [fresh, picked] = [message, undefined];
      setTimeout(() => fresh === message && ((fresh = undefined), room.refresh()), GLANCE);
    },

    toggle() {
      if (asked === room.session) return stop();
      asked = room.session;
      room.refresh();
      focusBoard();
    },
    /** The message has gone, and the board is for playing again. */
    finish: () => void (asked = undefined),

    /** Show a message's marks: on the board, or on the position of their time. @param {Message} message */
    show(message) {
      const { session } = room;
      const stands = message.recipient ? inPrivate(room) : () => true;
      if (!current(message)) return openOldPosition(session, message, stands);
      picked = { seq: message.seq, shown: shown() !== message };
      return room.refresh();
    },

    /** @returns {Pick<Scene, "marks" | "onMark">} */
    scene() {
      const { marks } = room.session.draft;
      return {
        marks: possible() && marks.length ? marks : shown()?.marks,
        onMark: active() ? onMark : undefined,
      };
    },
  };
}

/** @typedef {ReturnType<typeof createPointing>} Pointing */
