// Dialogs that belong to one person, and finding out who holds a shared device.

import { askFirst, button, h, icon, openDialog, t, token } from "#platform";

/** @import { Room, Session } from "../types.js" */

/** @param {Session} session */
const sign = ({ view }) => (view.you ? token(view.you) : icon("eye"));

/**
 * What binds a dialog to a person: it names them on a shared device, and closes when they go, or
 * when their seat or the game is no longer what it was.
 * @param {Session} session @param {() => unknown} [stands] What else must stay true.
 */
export function boundTo(session, stands = () => true) {
  const place = () => `${session.view.number} ${session.view.status} ${session.view.you}`;
  const opened = place();
  return {
    lasts: () => !session.ended && place() === opened && Boolean(stands()),
    lead: () =>
      session.shared &&
      h("p", { key: "whose", class: "whose" }, sign(session), " ", t("room.whose", session)),
  };
}

/**
 * Ask a person before something that can't be taken back.
 * @param {Session} session @param {string} topic Its texts are `room.<topic>.title`, `why` and `yes`.
 * @param {() => unknown} proceed
 * @param {{why?: string, values?: object, stands?: () => unknown}} [more]
 */
export function confirm(session, topic, proceed, { why, values, stands } = {}) {
  const [title, yes] = [t(`room.${topic}.title`, values), t(`room.${topic}.yes`, values)];
  return askFirst(title, why ?? t(`room.${topic}.why`, values), yes, proceed, boundTo(session, stands));
}

/**
 * A button for each of some people, with which they say who they are.
 * @param {Session[]} people @param {(session: Session) => unknown} choose
 */
export const whoButtons = (people, choose) =>
  people.map((session) =>
    button([sign(session), t("room.who.me", session)], () => choose(session), {
      key: session.person,
    }),
  );

/**
 * Do something for the person who holds the device, asking first if it has several.
 * @param {Room} room @param {string} title @param {(session: Session) => unknown} act
 * @param {(session: Session) => unknown} [able] Whether a person can do it at all.
 */
export function forHolder(room, title, act, able = () => true) {
  if (room.people.length < 2 && !room.curtained) return void act(room.session);
  openDialog(
    title,
    (close) => [
      h("p", t("room.who.ask")),
      whoButtons(room.people.filter(able), (session) => (close(), act(session))),
    ],
    { lasts: () => room.people.some(able) },
  );
}
