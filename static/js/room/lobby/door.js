// The invitation: one name box, and a seat or a place to watch from.

import { codeOf } from "../../api.js";
import { field, h } from "../../dom.js";
import { remember } from "../../memory.js";
import { asset } from "../../page.js";
import { errorText, gameName, t } from "../../texts.js";
import { icon, nameField, token } from "../../widgets.js";
import { claimable } from "../people/claims.js";

/** @import { Room } from "../room.js" */

/**
 * The ways to learn a game. They open apart, so that the seat stays taken.
 * @param {string} game
 * @param {string} look
 */
export const teachingLinks = (game, look) => [
  h("a", { class: look, href: `/learn/${game}`, target: "_blank" }, icon("learn"), t("ui.learn")),
  h("a", { class: look, href: `/rules/${game}`, target: "_blank" }, icon("book"), t("ui.rules")),
];

/** @param {string} game */
export const cover = (game) =>
  h("img", {
    class: "cover",
    src: asset(`js/boards/${game}/cover.webp`),
    alt: "",
    width: 720,
    height: 378,
  });

/**
 * @param {Room} room
 * @param {(claiming: boolean) => void} onEnter Told whether the visitor comes to ask for a seat.
 */
export function createDoor(room, onEnter) {
  let problem = "";
  let busy = false;

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy || room.named) return;
    const input = /** @type {HTMLInputElement} */ (field(event).querySelector("input"));
    const name = input.value.trim();
    const wish = /** @type {HTMLButtonElement | null} */ (event.submitter)?.value ?? "join";
    const how = wish === "join" ? "join" : "watch";
    problem = name ? "" : t("ui.name_needed");
    if (name) {
      busy = true;
      onEnter(wish === "claim");
      try {
        await room.enter(how, name);
        remember("name", name);
      } catch (error) {
        const code = codeOf(error);
        problem =
          how === "join" && code === "room_full" ? t("room.door.too_late") : errorText(code);
      }
      busy = false;
    }
    if (problem) input.focus();
    room.refresh();
  }

  return () => {
    const { view, barred } = room;
    const taken = view.order.filter((seat) => view.seats[seat].person);
    const open = view.status === "waiting" && taken.length < view.order.length;
    const values = { name: view.host && room.nameOf(view.host), game: gameName(view.game) };
    const welcome = view.host ? "invites" : "title";
    const shut = view.closed ? "closed_title" : "watch_title";
    const title = t(`room.door.${open ? welcome : shut}`, values);
    const why =
      view.status === "waiting"
        ? "room.door.full"
        : view.status === "over"
          ? "room.door.over"
          : "room.door.started";
    return h(
      "div",
      { key: "door", class: "door card" },
      cover(view.game),
      h(
        "form",
        { class: "stack", onsubmit },
        h("h1", null, title),
        barred === "ended" && h("p", { key: "ended", class: "problem" }, t("room.door.ended")),
        h(
          "p",
          { class: "muted" },
          open ? t(`ui.pitch.${view.game}`) : t(view.closed ? "room.door.closed" : why),
        ),
        h(
          "ul",
          { class: "plain row guests" },
          taken.map((seat) => h("li", null, token(seat), " ", room.nameOf(seat))),
        ),
        (open || !view.closed) &&
          nameField({ "aria-describedby": "door-problem", "aria-invalid": Boolean(problem) }),
        h("p", { key: "problem", id: "door-problem", class: "problem", role: "alert" }, problem),
        h(
          "div",
          { key: "ways", class: "row even" },
          open &&
            h("button", { key: "join", class: "primary", value: "join" }, t("room.take_seat")),
          !view.closed &&
            h(
              "button",
              { key: "watch", class: !open && "primary", value: "watch" },
              icon("eye"),
              t("room.watch"),
            ),
        ),
        !open &&
          !view.closed &&
          claimable(room).length > 0 &&
          h("button", { key: "claim", value: "claim" }, icon("undo"), t("room.claim.menu")),
        h(
          "div",
          { key: "teach", class: "row even" },
          teachingLinks(view.game, "button quiet small"),
        ),
      ),
    );
  };
}
