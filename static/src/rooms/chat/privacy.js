// On a shared device, a person's secrets show from when they ask until they are done.

import { byId, clearToast, h, openDialog, t } from "#platform";
import { whoButtons } from "../people/identity.js";

/** @import { Room } from "../types.js" */

/** Milliseconds after a tap or a key during which the device is surely in the same hands. */
const IN_HAND = 5000;

/** Gives a test of whether the person shown now is still shown, with their secrets. @param {Room} room */
export function inPrivate(room) {
  const { session } = room;
  return () => room.session === session && !room.curtained;
}

/**
 * Do something that shows a secret of the person shown, once they say that they hold the device.
 * @param {Room} room @param {() => unknown} act @param {() => boolean} stands
 */
export function onceUncovered(room, act, stands) {
  const { session } = room;
  if (!room.curtained) return void act();
  openDialog(
    t("room.curtain.waits", session),
    (close) => [
      h("p", t("room.who.ask")),
      whoButtons([session], () => (close(), room.uncover(session), act())),
    ],
    { lasts: stands },
  );
}

/**
 * Lowers the curtain when the page is put away or the turn moves on. Gives what to call before the
 * page is drawn.
 * @param {Room} room
 */
export function createCurtain(room) {
  /** Whose secrets were last drawn, and during whose turn. @type {{session: unknown, actor?: string} | undefined} */
  let lifted;
  /** The timer that runs while the device is in hand. */
  let inHand = 0;
  /** The turn has moved on while the device was in hand. */
  let overdue = false;

  function putAway() {
    if (!room.uncovered) return;
    room.cover();
    room.refresh();
  }

  function letGo() {
    inHand = 0;
    if (overdue) putAway();
  }

  function touched() {
    clearTimeout(inHand);
    inHand = setTimeout(letGo, IN_HAND);
  }

  for (const type of ["pointerdown", "keydown", "input", "wheel"])
    addEventListener(type, touched, { capture: true, passive: true });
  document.addEventListener("visibilitychange", () => document.hidden && putAway());

  /** Moves made elsewhere don't cut off someone who is writing. @param {string | undefined} before */
  function turnMoved(before) {
    const { state, you } = room.view;
    const passed = room.ownSeats.some(
      (seat) => seat === before || (seat === state?.actor && seat !== you),
    );
    if (passed || !inHand) room.cover();
    else overdue = state?.actor !== you;
  }

  return () => {
    const { session } = room;
    const actor = room.view.state?.actor;
    if (lifted?.session === session && lifted.actor !== actor) turnMoved(lifted.actor);
    if (lifted && (!room.uncovered || lifted.session !== session)) {
      overdue = false;
      clearToast();
      byId("announcer").replaceChildren();
    }
    lifted = room.uncovered ? { session, actor } : undefined;
  };
}
