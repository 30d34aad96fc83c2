// The game: hands the view to its board, and the board's actions to the server.

import { codeOf } from "../../api.js";
import { byId, h, morph } from "../../dom.js";
import { advice } from "../../kit/games.js";
import { confetti, proclaim } from "../../kit/motion.js";
import { prefers, recall, remember } from "../../memory.js";
import { pageData } from "../../page.js";
import { sound } from "../../sound.js";
import { errorText, gameName, t } from "../../texts.js";
import { announce, button, toast } from "../../widgets.js";
import { confirm } from "../people/identity.js";
import { ending } from "./ending.js";
import { seatStrip } from "./seats.js";

/** @import { Board, Game, Note, Wire } from "../../kit/types.js" */
/** @import { MoveLog } from "./move-log.js" */
/** @import { Room } from "../room.js" */
/** @import { Session } from "../connection/session.js" */
/** @import { News, View } from "../types.js" */
/**
 * What belongs to one decision of one person, and dies with it.
 * @typedef {{key: string, session: Session, ply?: number, note?: Note, hint?: Wire, hinting?: boolean}} Decision
 */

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

/** What a player should read before deciding. @param {View} view @returns {Note | undefined} */
const remark = ({ game, guide, undos_spent: spent }) =>
  spent ? { kind: "why", text: t("room.undos_spent") } : freshTip(game, guide?.tips ?? []);

/** @param {Room} room @param {MoveLog} moves */
export function createGameScreen(room, moves) {
  const [surface, tray, cover] = [byId("surface"), byId("tray"), byId("cover")];
  /** @type {{game: Game, board: Board} | undefined} */
  let shown;
  /** @type {Decision} */
  let decision = { key: "", session: room.session };

  const hasSecrets = () => pageData.games[room.view.game].secrets;
  const covered = () => hasSecrets() && room.view.status === "playing" && room.curtained;

  /** The move that has been made here, and that the server has yet to play. */
  function pending() {
    const { waiting, view } = decision.session;
    const sent = waiting.find((command) => command.type === "act");
    return sent?.ply === view.state?.ply ? sent?.action : undefined;
  }

  /** @param {Wire} action */
  function askToBetray(action) {
    const [asked, ally] = [decision, room.allyOf(room.view.you)];
    confirm(asked.session, "betray", () => send(action, true), {
      values: { name: room.nameOf(ally ?? "") },
      stands: () => asked === decision && ally === room.allyOf(room.view.you),
    });
  }

  /** @param {Wire} action @param {true} [betray] */
  async function send(action, betray) {
    const made = decision;
    if (pending()) return;
    moves.caughtUp();
    const code = await made.session.attempt("act", { ply: made.ply ?? 0, action, betray });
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
    if (asked.hinting) return;
    asked.hinting = true;
    room.refresh();
    try {
      const { ply, action, reason } = await asked.session.ask("hint");
      if (!shown || asked !== decision || ply !== asked.ply) return;
      const text = t("room.hint_is", { reason: advice(shown.game, action, reason, room.nameOf) });
      Object.assign(asked, { hint: action, note: { kind: "hint", text } });
      announce(text);
    } catch (error) {
      if (asked === decision) toast(errorText(codeOf(error)));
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
    const { session } = room;
    const { name } = session;
    const uncover = () => room.uncover(session);
    return h(
      "div",
      { key: `curtain ${session.person}`, class: "closing curtain" },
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
    const { view, session } = room;
    const { state, you } = view;
    if (!shown || !state) return morph(cover);
    const hidden = covered();
    const key = `${view.number} ${state.ply} ${session.person} ${you} ${hidden}`;
    if (key !== decision.key) {
      const deciding = view.legal.length && !hidden && !view.seats[you ?? ""].standin;
      const note = deciding ? remark(view) : undefined;
      decision = { key, session, ply: state.ply, note };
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
      past: session.log.slice(-24).flatMap((step) => step.events),
      seat: you,
      facing: hasSecrets() ? you : room.ownSeats[0],
      nameOf: room.nameOf,
      hint: decision.hint,
      pending: hidden ? undefined : pending(),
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
    hinting: () => Boolean(decision.hinting),
    canHint: () => Boolean(shown && room.view.hints && room.view.legal.length && !covered()),
    /** The position in words, unless it is another's to see. */
    reading: () =>
      shown && room.view.state && !covered()
        ? shown.game.read(room.view.state, room.nameOf)
        : undefined,
  };
}

/** @typedef {ReturnType<typeof createGameScreen>} GameScreen */
