// What a host can do at any time: name the room, pause, and set the bots' speed.

import { button, field, h, openDialog, picker, t, toast } from "#platform";
import { boundTo } from "../people/identity.js";

/** @import { Session } from "../types.js" */

const SPEEDS = ["slow", "normal", "fast"];

/** @param {Session} host */
export const canPause = ({ hosting, view }) =>
  hosting && view.status === "playing" && view.pace === "live" && !view.held;

/**
 * A box and its button.
 * @param {string} topic Its texts are `hosting.<topic>.label`, `yes` and `done`.
 * @param {import("#platform").Props} props
 * @param {(box: HTMLInputElement) => Promise<unknown>} save Gives whether it was done.
 */
function line(topic, props, save) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const form = field(event);
    const saving = save(/** @type {HTMLInputElement} */ (form.querySelector("input")));
    if (!(await saving)) return;
    form.closest("dialog")?.close();
    toast(t(`hosting.${topic}.done`));
  }
  return h(
    "form",
    { key: topic, class: "host-line", onsubmit },
    h(
      "label",
      { class: "field" },
      h("span", t(`hosting.${topic}.label`)),
      h("input", { autocomplete: "off", dir: "auto", ...props }),
    ),
    h("button", t(`hosting.${topic}.yes`)),
  );
}

/** @param {Session} host */
export function openControls(host) {
  /** @param {HTMLInputElement} box */
  async function announce(box) {
    const text = box.value.trim();
    if (!text) return false;
    box.value = "";
    const sent = await host.send("chat", { text, to: "table", announce: true });
    if (!sent) box.value ||= text;
    return sent;
  }

  /** @param {() => void} close */
  function content(close) {
    const { title = "", bot_speed: speed = "normal", status, you } = host.view;
    return [
      line("name", { value: title, maxlength: 60 }, (box) =>
        host.send("configure", { title: box.value.trim() }),
      ),
      line("announce", { maxlength: 1000 }, announce),
      picker(
        t("hosting.speed"),
        SPEEDS.map((each) => [each, t(`hosting.speed.${each}`)]),
        speed,
        (chosen) => host.send("configure", { bot_speed: chosen }),
      ),
      status === "waiting" &&
        you &&
        button(t("hosting.stand"), () => (close(), host.send("stand", { keep_host: true })), {
          icon: "eye",
        }),
    ];
  }

  openDialog(
    t("room.hosting"),
    content,
    boundTo(host, () => host.hosting),
  );
}
