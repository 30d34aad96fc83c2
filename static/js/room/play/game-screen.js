// The game: hands the view to its board, and the board's actions to the server.

import { codeOf } from "../../api.js";
import { byId, h, morph } from "../../dom.js";
import { advice } from "../../kit/games.js";
import { confetti, proclaim } from "../../kit/motion.js";
import { prefers, recall, remember } from "../../memory.js";
import { pageData } from "../../page.js";
import { sound } from "../../sound.js";
import { errorText, gameName, t } from "../../texts.js";
import { announce, askFirst, button, toast } from "../../widgets.js";
import { ending } from "./ending.js";
import { seatStrip } from "./seats.js";

/** @import { Board, Game, Note, Wire } from "../../kit/types.js" */
/** @import { MoveLog } from "./move-log.js" */
/** @import { Room } from "../room.js" */
/** @import { News } from "../types.js" */

/**
 * The first of these tips that this browser has never shown.
 * @param {string} game
 * @param {string[]} codes
 * @returns {Note | undefined}
 */
function freshTip(game, codes) {
  const seen = recall("tips.seen", /** @type {string[]} */ ([]));
  const key = codes.map((code) => `${game}.tip.${code}`).find((tip) => !seen.includes(tip));
  if (!key || !prefers("tips")) return undefined;
  remember("tips.seen", [...seen, key]);
  return { kind: "tip", text: t(key) };
}

/** @param {Room} room @param {MoveLog} moves */
export function createGameScreen(room, moves) {
  const [surface, tray, cover] = [byId("surface"), byId("tray"), byId("cover")];
  /** @type {{game: Game, board: Board} | undefined} */
  let shown;
  /**
   * What belongs to one decision of one player.
   * @type {{key: string, note?: Note, hint?: Wire, sent?: boolean, asking?: HTMLDialogElement}}
   */
  let decision = { key: "" };
  /** On a shared device, the seat whose secrets are face up. @type {string | undefined} */
  let uncovered;

  const hasSecrets = () => pageData.games[room.view.game].secrets;
  const covered = () =>
    hasSecrets() &&
    room.ownSeats.length > 1 &&
    room.view.status === "playing" &&
    uncovered !== room.view.you;

  /** @param {Wire} action */
  function askToBetray(action) {
    const name = room.nameOf(room.allyOf(room.view.you) ?? "");
    const asked = decision;
    const proceed = () => asked === decision && send(action, true);
    decision.asking = askFirst(
      t("room.betray.title", { name }),
      t("room.betray.why", { name }),
      t("room.betray.yes", { name }),
      proceed,
    );
  }

  /** @param {Wire} action @param {true} [betray] */
  async function send(action, betray) {
    const made = decision;
    if (made.sent) return;
    made.sent = true;
    moves.caughtUp();
    const code = await room.attempt("act", { ply: room.view.state?.ply, action, betray });
    made.sent = false;
    if (code === "would_betray" && made === decision) askToBetray(action);
    else if (code) toast(errorText(code));
  }

  /** @param {Wire} action @param {Wire} preview */
  function onAction(action, preview) {
    if (preview.harms?.includes(room.allyOf(room.view.you))) askToBetray(action);
    else send(action);
  }

  async function hint() {
    const asked = decision;
    try {
      const { ply, action, reason } = await room.ask("hint");
      if (!shown || asked !== decision || ply !== room.view.state?.ply) return;
      const text = t("room.hint_is", { reason: advice(shown.game, action, reason, room.nameOf) });
      Object.assign(decision, { hint: action, note: { kind: "hint", text } });
      announce(text);
      room.refresh();
    } catch (error) {
      toast(errorText(codeOf(error)));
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
      const winner = room.view.state?.winner;
      if (winner === "draw") return;
      const lost = room.ownSeats.length > 0 && !room.ownSeats.includes(winner);
      const title = t(lost ? "room.end.banner_lost" : "room.end.banner");
      proclaim(surface, title, "joy", t("room.end.wins", { name: room.nameOf(winner) }));
      if (lost) return;
      confetti(surface);
      sound("win", 400);
    }
  }

  /** Between two turns on a shared device. */
  function curtain() {
    const name = room.nameOf(room.view.you ?? "");
    const uncover = () => ((uncovered = room.view.you), room.refresh());
    return h(
      "div",
      { key: "curtain", class: "closing" },
      h("h2", { tabindex: -1 }, t("room.curtain.title", { name })),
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
    const { view } = room;
    const { state, you } = view;
    if (!shown || !state) return morph(cover);
    if (uncovered !== you) uncovered = undefined;
    const hidden = covered();
    const key = `${view.number} ${state.ply} ${you} ${hidden}`;
    if (key !== decision.key) {
      decision.asking?.close();
      const note =
        view.legal.length && !hidden && !view.seats[you ?? ""].standin
          ? freshTip(view.game, view.guide?.tips ?? [])
          : undefined;
      decision = { key, note };
      if (note) announce(note.text);
    }
    const hadFocus = [surface, tray].some((part) => part.contains(document.activeElement));
    const wasCovered = cover.hasChildNodes();
    byId("game-title").textContent = gameName(view.game);
    morph(byId("seats"), seatStrip(room, shown.game));
    morph(cover, view.status === "over" ? ending(room) : hidden && curtain());
    tray.classList.toggle("covered", cover.hasChildNodes());
    shown.board.show({
      state,
      events,
      ...(hidden ? { covered: true } : { legal: view.legal, guide: view.guide }),
      past: room.log.slice(-24).flatMap((step) => step.events),
      seat: you,
      facing: hasSecrets() ? you : room.ownSeats[0],
      nameOf: room.nameOf,
      hint: decision.hint,
      note: decision.note ?? { kind: "news", text: moves.latest() },
      helps: prefers("helps"),
    });
    if (hadFocus && wasCovered !== cover.hasChildNodes()) focus();
    events.forEach(mark);
  }

  return {
    update,
    focus,
    hint,
    canHint: () => Boolean(shown && room.view.hints && room.view.legal.length && !covered()),
    /** The position in words, unless it is another's to see. */
    reading: () =>
      shown && room.view.state && !covered()
        ? shown.game.read(room.view.state, room.nameOf)
        : undefined,
  };
}

/** @typedef {ReturnType<typeof createGameScreen>} GameScreen */
