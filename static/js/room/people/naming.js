// The dialogs that ask for a name.

import { codeOf, Refusal } from "../../api.js";
import { field, h } from "../../dom.js";
import { recall, remember } from "../../memory.js";
import { errorText, t } from "../../texts.js";
import { nameField, openDialog, refreshDialogs } from "../../widgets.js";
import { boundTo } from "./identity.js";

/** @import { Binding } from "../../widgets.js" */
/** @import { Session } from "../connection/session.js" */
/** @import { Room } from "../room.js" */

/**
 * @param {{title: string, why?: string, value: string, yes: string}} words
 * @param {(name: string) => Promise<unknown>} save Throws a `Refusal`.
 * @param {Binding} binding
 */
function askName({ title, why, value, yes }, save, binding) {
  let [problem, busy] = ["", false];

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    const name = field(event).querySelector("input")?.value.trim() ?? "";
    busy = true;
    refreshDialogs();
    try {
      await save(name);
      dialog.close();
    } catch (error) {
      [problem, busy] = [errorText(codeOf(error)), false];
      refreshDialogs();
    }
  }

  const form = () =>
    h(
      "form",
      { class: "stack", onsubmit },
      why && h("p", null, why),
      nameField({ value, autofocus: true, "aria-invalid": Boolean(problem) }),
      h("p", { class: "problem", role: "alert" }, problem),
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
