// Creating something on a server that wants its password for that.

import { codeOf } from "./api.js";
import { h } from "./dom.js";
import { recall, remember } from "./storage.js";
import { errorText, t } from "./texts.js";
import { openDialog } from "./widgets.js";

/** @param {boolean} wrong @returns {Promise<string>} Empty if the question is closed. */
function ask(wrong) {
  return new Promise((resolve) => {
    const dialog = openDialog(t("ui.password.title"), (close) => {
      /** @param {SubmitEvent} event */
      const onsubmit = (event) => {
        event.preventDefault();
        resolve(dialog.querySelector("input")?.value ?? "");
        close();
      };
      const box = h("input", { type: "password", required: true, autocomplete: "off" });
      return h(
        "form",
        { class: "stack", onsubmit },
        h("label", { class: "stack" }, wrong ? t("ui.password.wrong") : errorText("bad_password"), box),
        h("button", { class: "primary" }, t("ui.password.go")),
      );
    });
    dialog.querySelector("input")?.focus();
    dialog.addEventListener("close", () => resolve(""));
  });
}

/**
 * It asks only if the server does, and this browser then remembers. Throws a `Refusal`.
 * @param {(password: string | undefined) => Promise<any>} create
 */
export async function withPassword(create) {
  let password = recall("password", "");
  for (let typed = false; ; typed = true) {
    try {
      const made = await create(password || undefined);
      if (typed) remember("password", password);
      return made;
    } catch (error) {
      password = codeOf(error) === "bad_password" ? await ask(typed) : "";
      if (!password) throw error;
    }
  }
}
