// The game: hands the view to its board, and the board's actions to the server.

import {
  announce, button, byId, errorText, gameName, h, morph, muted, pageData, prefers, recall, remember,
  t, toast, toastRefusal,
} from "#platform";
import { confetti, proclaim } from "#games/animation.js";
import { advice } from "#games/load.js";
import { sound } from "#platform/sound.js";
import { onceUncovered } from "../chat/privacy.js";
import { ending, verdict } from "./ending.js";
import { faceToFace } from "./facing.js";
import { askToBetray, keeping, reminder, sparedMarks, treachery } from "./promises.js";
import { seatStrip } from "./seats.js";

/** @import { Board, Note } from "#games/types.js" */
/** @import { Game, MoveLog, News, Pointing, Room, Session, View, Wire } from "../types.js" */
/**
 * What belongs to one decision of one person, and dies with it.
 * @typedef {{key: string, session: Session, ply?: number, note?: Note, hint?: Wire, hinting?: boolean, reminded?: string}} Decision
 */

/**
 * The first of these tips that this browser has never shown.
 * @param {Game} game @param {View} view @param {Wire | undefined} guide @returns {Note | undefined}
 */
function freshTip(game, { state = {} }, guide) {
  const seen = recall("tips.seen", /** @type {string[]} */ ([]));
  const keyOf = (/** @type {string} */ code) => `${game.name}.tip.${code}`;
  const code = guide?.tips?.find((/** @type {string} */ tip) => !seen.includes(keyOf(tip)));
  if (!code || !prefers("tips")) return undefined;
  remember("tips.seen", [...seen, keyOf(code)]);
  return { kind: "tip", text: game.tip(code, state) };
}

/**
 * What a player should read before deciding.
 * @param {Game} game @param {View} view @param {Wire | undefined} guide @returns {Note | undefined}
 */
const remark = (game, view, guide) =>
  view.undos_spent ? { kind: "why", text: t("room.undos_spent") } : freshTip(game, view, guide);

/** @param {Room} room @param {MoveLog} moves @param {Pointing} pointing @param {import("./seats.js").Talk} talk */
export function createGameScreen(room, moves, pointing, talk) {
  const [surface, tray, cover] = [byId("surface"), byId("tray"), byId("cover")];
  /** @type {{game: Game, board: Board} | undefined} */
  let shown;
  /** @type {Decision} */
  let decision = { key: "", session: room.session };

  /** @type {{about: string, guide?: Wire}} */
  let guided = { about: "" };

  /** Worked out once for each position. @param {Game} game @param {View} view */
  function guideOf(game, { state, legal, you }) {
    const about = JSON.stringify([state, legal, you]);
    if (about !== guided.about) guided = { about, guide: state && you ? game.guide(state, legal, you) : undefined };
    return guided.guide;
  }

  const hasSecrets = () => pageData.games[room.view.game].secrets;
  const covered = () => hasSecrets() && room.view.status === "playing" && room.curtained;

  /** The move that has been made here, and that the server has yet to play. */
  function pending() {
    const { waiting, view } = decision.session;
    const sent = waiting.find((command) => command.type === "act");
    return sent?.ply === view.state?.ply ? sent?.action : undefined;
  }

  /** @param {Wire} action */
  function askFirst(action) {
    const asked = decision;
    askToBetray(
      room,
      action,
      () => send(action, true),
      () => asked === decision,
    );
  }

  /** @param {Wire} action @param {true} [betray] */
  async function send(action, betray) {
    const made = decision;
    if (pending()) return;
    moves.caughtUp();
    const code = await made.session.attempt("act", { ply: made.ply ?? 0, action, betray });
    if (code === "would_betray" && made === decision) askFirst(action);
    else if (code) toast(errorText(code));
  }

  const onAction = (/** @type {Wire} */ action) =>
    treachery(room.view, action) ? askFirst(action) : send(action);

  /** A hint may speak of a promise. */
  const promised = () => Boolean(room.view.terms?.strikes ?? room.view.promises);

  function hint() {
    const asked = decision;
    if (promised()) onceUncovered(room, fetchHint, () => asked === decision);
    else fetchHint();
  }

  async function fetchHint() {
    const asked = decision;
    if (asked.hinting) return;
    asked.hinting = true;
    room.refresh();
    try {
      const { ply, action, reason } = await asked.session.ask("hint");
      if (!shown || asked !== decision || ply !== asked.ply) return;
      if (promised() && room.curtained) return;
      const text = t("room.hint_is", { reason: advice(shown.game, action, reason, room.nameOf) });
      Object.assign(asked, { hint: action, note: { kind: "hint", text } });
      announce(text);
    } catch (error) {
      if (asked === decision) toastRefusal(error);
    } finally {
      asked.hinting = false;
      room.refresh();
    }
  }

  /** Give an event its banner, sound or word. @param {Wire} event */
  function mark({ type, seat, other, op }) {
    const names = () => ({ name: room.nameOf(seat), other: room.nameOf(other) });
    if (type === "betrayal") {
      proclaim(surface, t("room.betray.banner"), "gloom", t("table.event.betrayal", names()));
      sound("betrayal");
    } else if (type === "alliance" && op === "accept") sound("alliance");
    else if (type === "timeout" && room.ownSeats.includes(seat)) toast(t("room.timeout"));
    else if ((type === "over" || type === "resign") && room.view.status === "over") {
      const { winners, title: wins } = verdict(room);
      if (!winners.length) return;
      const lost = room.ownSeats.length > 0 && !room.ownSeats.some((own) => winners.includes(own));
      proclaim(surface, t(lost ? "room.end.banner_lost" : "room.end.banner"), "joy", wins);
      if (lost) return;
      confetti(surface);
      sound("win", 400);
    }
  }

  /** Between two turns on a shared device. */
  function curtain() {
    const { session } = room;
    const { name } = session;
    const facing = faceToFace(room);
    const uncover = () => room.uncover(session);
    return h(
      "div",
      { key: `curtain ${session.person}`, class: "closing curtain" },
      h("h2", { tabindex: -1 }, t(facing ? "room.bar.turn" : "room.curtain.title", { name })),
      facing && muted(t("room.curtain.shield")),
      button(t("room.curtain.show", { name }), uncover, { class: "primary", icon: "eye" }),
    );
  }

  function focus() {
    const heading = cover.querySelector("h2");
    if (heading) heading.focus({ preventScroll: true });
    else shown?.board.focus();
  }

  /** @param {Game | undefined} game None while no game is shown. @param {News} news */
  function update(game, { events = [] }) {
    if (shown?.game !== game) {
      shown?.board.destroy();
      shown = game && { game, board: game.createBoard({ surface, tray }, onAction) };
    }
    const { view, session } = room;
    const { state, you } = view;
    if (!shown || !state) return morph(cover);
    const hidden = covered();
    const guide = guideOf(shown.game, view);
    const key = `${view.number} ${state.ply} ${session.person} ${you} ${hidden}`;
    if (key !== decision.key) {
      const deciding = view.legal.length && !hidden && !view.seats[you ?? ""].standin;
      const note = deciding ? remark(shown.game, view, guide) : undefined;
      decision = { key, session, ply: state.ply, note };
      if (note) announce(note.text);
    }
    // A promise is as private as a whisper.
    if (room.curtained && promised() && decision.hint) decision.hint = decision.note = undefined;
    const due = room.curtained ? undefined : reminder(room, shown.game);
    if (due && due.text !== decision.reminded) announce((decision.reminded = due.text));
    const latest = moves.latest();
    const pointed = pointing.scene();
    const hadFocus = [surface, tray].some((part) => part.contains(document.activeElement));
    const wasCovered = cover.hasChildNodes();
    byId("game-title").textContent = view.title ?? gameName(view.game);
    morph(byId("seats"), seatStrip(room, shown.game, talk, latest));
    morph(cover, view.status === "over" ? ending(room) : hidden && curtain());
    tray.classList.toggle("covered", cover.hasChildNodes());
    shown.board.show({
      state,
      events: [...moves.takeUnseen(), ...events],
      ...(hidden
        ? { covered: true }
        : !view.held && { legal: view.legal, guide, keeps: due && keeping(view) }),
      ...pointed,
      marks: pointed.marks ?? (due && sparedMarks(view)),
      past: session.log.slice(-24).flatMap((step) => step.events),
      seat: you,
      facing: hasSecrets() && !faceToFace(room) ? you : room.ownSeats[0],
      nameOf: room.nameOf,
      hint: decision.hint,
      pending: hidden ? undefined : pending(),
      note: (decision.hint ? decision.note : (due ?? decision.note)) ?? {
        kind: "news",
        text: latest,
      },
      helps: prefers("helps"),
    });
    if (hadFocus && wasCovered !== cover.hasChildNodes()) focus();
    events.forEach(mark);
  }

  return {
    update,
    focus,
    focusBoard: () => shown?.board.focus(),
    hint,
    hinting: () => Boolean(decision.hinting),
    canHint: () => Boolean(shown && room.view.hints && room.view.legal.length && !room.view.held && !covered()),
    /** The position in words, unless it is another's to see. */
    reading: () =>
      shown && room.view.state && !covered()
        ? shown.game.read(room.view.state, room.nameOf)
        : undefined,
  };
}

/** @typedef {ReturnType<typeof createGameScreen>} GameScreen */
