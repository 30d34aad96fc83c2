// What the table needs from this viewer now, apart from the game.

import { h, iconButton, openDialog, t } from "#platform";
import { claimNotice, formerNotice } from "../people/claims.js";
import { forHolder } from "../people/identity.js";
import { whenLoaded, withDialogs, withTexts } from "../on-demand.js";
import { strip, yes } from "./notice-strip.js";
import { placingNotice } from "./placing.js";

/** @import { MoveLog, Offers, Panel, Room } from "../types.js" */

/** Another feature's own. The build takes those that exist. @param {string} feature */
const noticesOf = (feature) => import(`../../${feature}/room-notices.js`);

/** @param {Room} room */
function absence(room) {
  const { session, ownSeats } = room;
  const { you, seats, stalled, state } = room.view;
  const seat = state?.actor;
  if (!seat) return undefined;
  const replaced = room.at(ownSeats.find((own) => seats[own].standin));
  const name = room.nameOf(seat);
  const awaited = room.at(seat);
  if (replaced)
    return strip(
      `resume ${replaced.person}`,
      t(ownSeats.length > 1 ? "room.standin.plays_for" : "room.standin.plays", replaced),
      yes(t("room.standin.resume"), () => replaced.send("resume")),
    );
  if (awaited && awaited !== session && awaited.view.state?.ply === state.ply)
    return strip(
      "pass",
      t("room.standin.stalled", { name }),
      yes(t("room.menu.play_as", { name }), () => room.turnTo(awaited)),
    );
  if (!you || !stalled || ownSeats.includes(seat)) return undefined;
  return strip(
    "stalled",
    t("room.standin.stalled", { name }),
    yes(t("room.standin.call"), () => session.send("standin", { seat })),
  );
}

/** @param {Room} room @param {MoveLog} moves */
function missed(room, moves) {
  if (!moves.hasMissed()) return undefined;
  const dismiss = () => (moves.caughtUp(), room.refresh());
  const show = async () => {
    const lines = await moves.missed();
    if (!lines) return;
    const items = () => lines.map((line) => h("li", line));
    openDialog(t("room.moves.missed_title"), () =>
      h("ol", { class: "plain stack", tabindex: 0 }, items()),
    );
    dismiss();
  };
  return strip(
    "missed",
    t("room.moves.missed"),
    yes(t("room.moves.see"), show),
    iconButton("close", t("ui.close"), dismiss),
  );
}

/** An offer or a promise waits behind the curtain. @param {Room} room */
function hidden(room) {
  const { session, view } = room;
  if (!room.curtained || !(view.at_stake?.length || view.offers.some(({ to }) => to === view.you)))
    return undefined;
  return strip(
    `hidden ${session.person}`,
    t("room.curtain.waits", session),
    yes(t("room.who.me", session), () => room.uncover(session)),
  );
}

/** @param {Room} room @param {MoveLog} moves @param {Offers} offers @param {Panel} panel */
export function createNotices(room, moves, offers, panel) {
  let warned = false;
  const days = whenLoaded(() => withTexts(import("../slow/notices.js"), "days", "push"), room.refresh);
  const hosting = whenLoaded(
    () => withTexts(import("../hosting/notices.js"), "hosting"),
    room.refresh,
  );
  const standings = whenLoaded(() => withTexts(noticesOf("tournaments"), "hosting"), room.refresh);

  function cookies() {
    if (warned || !room.session.token) return undefined;
    const showLink = () =>
      withDialogs(({ openPrivateLink }) =>
        forHolder(room, t("room.device.title"), (session) => openPrivateLink(room, session)),
      );
    return strip(
      "cookies",
      t("room.cookies.blocked"),
      yes(t("room.cookies.link"), showLink),
      iconButton("close", t("ui.close"), () => ((warned = true), room.refresh())),
    );
  }

  // No request hides another, or the way onward. What merely informs waits until there is none.
  return () => {
    const offer = offers.received()[0];
    const { held, motion, tournament, pace, autoplay } = room.view;
    const requests = [
      ...(((held || motion) && hosting()?.notices(room)) || []),
      ...((tournament && standings()?.notices(room)) || []),
      ...formerNotice(room),
      claimNotice(room),
      absence(room),
      room.view.longer_clock && days()?.longerClock(room),
      !panel.reading() && (offer ? offers.card(offer, "div") : hidden(room)),
    ].filter(Boolean);
    const slow = pace === "slow" || autoplay?.roll ? days() : undefined;
    const onward = slow?.onward(room) || slow?.holidays(room);
    if (requests.length) return [...requests, onward];
    const [auto, away] = [placingNotice(room) ?? slow?.autoplayNotice(room), missed(room, moves)];
    // A phone has room for two.
    if (onward) return [away ?? auto ?? cookies() ?? slow?.pushOffer(room), onward];
    return [auto, away ?? cookies() ?? slow?.pushOffer(room)];
  };
}
