// The dialogs that ask for a name.

import {
  h, nameField, openDialog, problemLine, recall, refreshDialogs, Refusal, refusalText, remember, t,
  typed,
} from "#platform";
import { boundTo } from "./identity.js";

/** @import { Binding } from "#platform" */
/** @import { Room, Session } from "../types.js" */

/**
 * @param {{title: string, why?: string, value: string, yes: string, box?: typeof nameField}} words
 * @param {(name: string) => Promise<unknown>} save Throws a `Refusal`.
 * @param {Binding} [binding]
 */
export function askName({ title, why, value, yes, box = nameField }, save, binding) {
  let [problem, busy] = ["", false];

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const name = typed(event);
    busy = true;
    refreshDialogs();
    try {
      await save(name);
      dialog.close();
    } catch (error) {
      [problem, busy] = [refusalText(error), false];
      refreshDialogs();
    }
  }

  const form = () =>
    h(
      "form",
      { class: "stack", onsubmit },
      why && h("p", why),
      box({ value, autofocus: true, "aria-invalid": Boolean(problem) }),
      problemLine(problem),
      h("button", { class: "primary", "aria-busy": busy }, yes),
    );
  const dialog = openDialog(title, form, binding);
}

/** @param {Session} session */
export function openRename(session) {
  /** @param {string} name */
  async function save(name) {
    const own = session.me?.name === recall("name", ""); // Or else a guest's, on this device.
    const code = await session.attempt("rename", { name });
    if (code) throw new Refusal(code);
    if (own || session.me?.device.length === 1) remember("name", name);
  }
  const words = { title: t("room.rename"), value: session.me?.name ?? "", yes: t("ui.save") };
  askName(words, save, boundTo(session));
}

/** @param {Room} room @param {string} seat */
export function openSecondPlayer(room, seat) {
  const words = {
    title: t("room.lobby.second_player"),
    why: t("room.lobby.second_player_why"),
    value: "",
    yes: t("room.take_seat"),
  };
  const lasts = () => Boolean(room.me) && room.view.status === "waiting";
  askName(words, (name) => room.enter("join", name, seat), { lasts });
}
