// The invitation: one name box, for a seat or to chat. Watching takes no name.

import {
  asset, button, codeOf, errorText, field, gameName, h, icon, linkButton, nameField,
  plainList, remember, t, toast, token, unanswered,
} from "#platform";
import { signInLink } from "#site/sign-in-link.js";
import { deserted } from "../people/claims.js";
import { takenSeats } from "../view.js";

/** @import { Child, Room } from "../types.js" */

/**
 * The ways to learn a game. They open apart, so that the seat stays taken.
 * @param {string} game @param {string} look
 */
export const teachingLinks = (game, look) => [
  h("a", { class: look, href: `/learn/${game}`, target: "_blank" }, icon("learn"), t("ui.learn")),
  h("a", { class: look, href: `/rules/${game}`, target: "_blank" }, icon("book"), t("ui.rules")),
];

/** @param {string} game */
const cover = (game) =>
  h("img", {
    class: "cover",
    src: asset(`img/${game}/door.webp`),
    alt: "",
    width: 480,
    height: 252,
  });

/**
 * @param {Room} room
 * @param {(claiming: boolean) => void} onEnter Told whether the visitor comes to ask for a seat.
 */
export function createDoor(room, onEnter) {
  let problem = "";
  /** The way in that is being tried. */
  let busy = "";
  /** The visitor means to watch with no name, once there is a game. */
  let expectant = false;
  /** Enter was about to take a seat when the last one went. */
  let [wasOpen, justFilled] = [false, false];

  /** @param {string} wish @param {string} name */
  async function enter(wish, name) {
    const how = wish === "join" ? "join" : "watch";
    onEnter(wish === "claim");
    busy = wish;
    room.refresh();
    try {
      if (await room.enter(how, name)) remember("name", name);
      else toast(t("room.door.already_here"));
    } catch (error) {
      const code = codeOf(error);
      problem = how === "join" && code === "room_full" ? t("room.door.too_late") : errorText(code);
    }
    [busy, justFilled] = ["", false];
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy || room.session.person) return;
    const input = /** @type {HTMLInputElement} */ (field(event).querySelector("input"));
    const name = input.value.trim();
    const wish = /** @type {HTMLButtonElement | null} */ (event.submitter)?.value ?? "join";
    expectant = !name && wish === "watch" && room.view.status === "waiting";
    problem = name || expectant ? "" : t("ui.name_needed");
    if (name && justFilled && document.activeElement === input)
      [problem, justFilled] = [t("room.door.watch_instead"), false];
    else if (name) await enter(wish, name);
    if (problem) input.focus();
    room.refresh();
  }

  /** @param {string} value @param {boolean} primary @param {Child[]} label */
  const way = (value, primary, ...label) =>
    h(
      "button",
      { key: value, value, class: primary && "primary", "aria-busy": busy === value },
      ...label,
    );

  const draw = () => {
    const { view, barred, obstacle } = room;
    if (barred === "removed" || view.barred === "removed")
      return h(
        "div",
        { key: "removed", class: "door card" },
        cover(view.game),
        h(
          "div",
          { class: "stack" },
          h("h1", t("room.door.removed_title")),
          h("p", { role: "status" }, t("room.door.removed")),
          linkButton("/", "", icon("home"), t("ui.home")),
        ),
      );
    const taken = takenSeats(view);
    // A seat that looks taken may be this visitor's own, if the answer to their request was lost.
    const doubt = unanswered(`/rooms/${room.id}/join`);
    const open = Boolean(doubt) || (view.status === "waiting" && taken.length < view.order.length);
    if (wasOpen !== open) justFilled = wasOpen && !problem && !room.session.person;
    wasOpen = open;
    const values = { name: room.session.hostName, game: gameName(view.game) };
    const welcome = values.name ? "invites" : "title";
    const shut = view.closed ? "closed_title" : "watch_title";
    const title = t(`room.door.${open ? welcome : shut}`, values);
    const before = open ? "room.door.expectant" : "room.door.full";
    const why = view.closed ? "room.door.closed" : view.status === "waiting" ? before : "room.door.name_why";
    return h(
      "div",
      { key: "door", class: "door card" },
      cover(view.game),
      h(
        "form",
        { class: "stack", onsubmit },
        view.title && h("p", { key: "title", class: "whose" }, view.title),
        h("h1", title),
        barred === "ended" && h("p", { key: "ended", class: "problem" }, t("room.door.ended")),
        h("p", { class: "muted", role: "status" }, t(open && !expectant ? `ui.pitch.${view.game}` : why)),
        // The title already names a host who waits alone.
        !(open && String(taken) === view.host && !view.organiser) &&
          plainList(taken.map((seat) => h("li", token(seat), " ", room.nameOf(seat))), "row guests"),
        (open || !view.closed) &&
          nameField({
            ...(doubt && { value: doubt.wishes.name }),
            "aria-describedby": "door-problem",
            "aria-invalid": Boolean(problem),
          }),
        h(
          "p",
          { key: "problem", id: "door-problem", class: "problem", role: "alert" },
          problem || (justFilled && t("room.door.too_late")) || (obstacle && errorText(obstacle)),
        ),
        h(
          "div",
          { key: "ways", class: "row even" },
          open && way("join", true, t("room.take_seat")),
          !view.closed && (open ? way("watch", false, icon("eye"), t("room.watch")) : way("watch", true, icon("chat"), t("room.door.chat"))),
          room.mayWatch && room.introducing && button(t("room.door.back"), () => room.introduce(false), { key: "back" }),
        ),
        !open &&
          !view.closed &&
          deserted(view).length > 0 &&
          way("claim", false, icon("undo"), t("room.claim.menu")),
        h(
          "div",
          { key: "teach", class: "row even" },
          teachingLinks(view.game, "button quiet small"),
        ),
        // Whoever waits alone is not looking for their own seat at this door.
        (!open || taken.length > 1) && signInLink(),
      ),
    );
  };

  return { draw, sit: (/** @type {string} */ name) => enter("join", name).then(room.refresh) };
}
