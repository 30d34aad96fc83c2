// The dialogs that ask for a name.

import { codeOf, Refusal } from "../../api.js";
import { field, h } from "../../dom.js";
import { remember } from "../../memory.js";
import { errorText, t } from "../../texts.js";
import { nameField, openDialog, refreshDialogs } from "../../widgets.js";

/** @import { Room } from "../room.js" */

/**
 * @param {{title: string, why?: string, value: string, yes: string}} words
 * @param {(name: string) => Promise<void>} save Throws a `Refusal`.
 */
function askName({ title, why, value, yes }, save) {
  let [problem, busy] = ["", false];

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await save(field(event).querySelector("input")?.value.trim() ?? "");
      dialog.close();
    } catch (error) {
      [problem, busy] = [errorText(codeOf(error)), false];
      refreshDialogs();
    }
  }

  const dialog = openDialog(title, () =>
    h(
      "form",
      { class: "stack", onsubmit },
      why && h("p", null, why),
      nameField({ value, autofocus: true, "aria-invalid": Boolean(problem) }),
      h("p", { class: "problem", role: "alert" }, problem),
      h("button", { class: "primary" }, yes),
    ),
  );
}

/** @param {Room} room @param {string} [seat] One of this device's; by default, the person shown. */
export function openRename(room, seat) {
  const value = (seat ? room.view.seats[seat] : room.me)?.name ?? "";
  askName({ title: t("room.rename"), value, yes: t("ui.save") }, async (name) => {
    const code = await room.attempt("rename", { name }, seat);
    if (code) throw new Refusal(code);
    remember("name", name);
  });
}

/** @param {Room} room @param {string} seat */
export function openSecondPlayer(room, seat) {
  const words = {
    title: t("room.lobby.second_player"),
    why: t("room.lobby.second_player_why"),
    value: "",
    yes: t("room.take_seat"),
  };
  askName(words, (name) => room.enter("join", name, seat));
}
